"""Changes to the show and its cast: rigs, their mappings and their expression tables."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from emoticon_app.channels.events import SetDesk
from emoticon_app.channels.names import INDEX
from emoticon_app.facs.expressions import ExpressionTable
from emoticon_app.facs.recipe import table_path
from emoticon_app.formats.character import DEFAULT_RIG, RIG_SUFFIXES
from emoticon_app.live.show import SHOW_SUFFIX, Show, read_show
from emoticon_app.offline.actor import Actor, open_actor
from emoticon_app.partner.settings import Partner
from emoticon_app.rig.mapping import OwnMapping
from emoticon_app.rig.report import coverage
from emoticon_app.tables import write_table
from emoticon_app.ui.dialogs import Button, CancelledError, ask, choose_file, in_background

if TYPE_CHECKING:
    from emoticon_app.ui.main_window import MainWindow

RIGS = f"Rigs (*{' *'.join(RIG_SUFFIXES)})"
_SHOWS = f"Shows (*{SHOW_SUFFIX})"
_POOR_COVERAGE = 0.6


class CastCommands:
    def __init__(self, window: "MainWindow") -> None:
        self._window, self._owner = window, window.owner
        self._unsaved_mappings: set[str] = set()

    @property
    def mapping_unsaved(self) -> bool:
        return self._window.character.source in self._unsaved_mappings

    def open_rig(self, source: str | None = None) -> None:
        """For the character that the controls are on."""
        window, show = self._window, self._owner.show
        source = source or str(choose_file(window, "Open a rig", RIGS))
        partner = show.partner.changed(rig=source) if show.partner and window.role else None
        self._stage(show.changed(partner=partner) if partner else show.changed(rig=source))
        if min(coverage(window.character.mapping, window.recipe.table).values()) < _POOR_COVERAGE:
            window.status.tell("This rig cannot make every emotion well. Panels > Rig says what it lacks.")

    def change_partner(self, **changes: Any) -> None:
        show = self._owner.show
        self._stage(show.changed(partner=(show.partner or Partner()).changed(**changes)))
        if not show.partner:
            self._owner.send(SetDesk("partner.idle", float(self._owner.snapshot().desk[INDEX["idle"]])))

    def remove_partner(self) -> None:
        self._stage(self._owner.show.changed(partner=None))

    def open_show(self, path: Path | None = None) -> None:
        path = path or choose_file(self._window, "Open a show", _SHOWS)
        self._stage(read_show(path), path)
        self._window.status.tell(f"Opened {path.name}. Changes to the show are saved there as you make them.")

    def save_show(self) -> None:
        path = choose_file(self._window, "Save the show", _SHOWS, f"show{SHOW_SUFFIX}")
        self._owner.use_show(self._owner.show, path)
        self._owner.change_show()
        self._window.status.tell(f"Saved {path}. Changes to the show are saved there as you make them.")

    def use_mapping(self, own: OwnMapping) -> None:
        face, role = self._window.face, self._window.role
        face.actors[role] = face.actors[role].mapped(own)
        self._unsaved_mappings.add(face.characters[role].source)
        self._window.redraw(setup=True)

    def save_mapping(self, role: int | None = None) -> None:
        character = self._window.face.characters[self._window.role if role is None else role]
        write_table(character.own, character.mapping_path)
        self._unsaved_mappings.discard(character.source)
        self._window.status.tell(f"Saved {character.mapping_path}")
        self._window.redraw(setup=True)

    def save_table(self, character: str, table: ExpressionTable) -> None:
        write_table(table, path := table_path(character))
        self._owner.use_show(self._owner.show, self._owner.show_path)
        self._window.status.tell(f"Saved {path}")

    def settle(self) -> None:
        """Raises CancelledError if the user would rather go on editing."""
        for role, character in enumerate(self._window.face.characters):
            if character.source in self._unsaved_mappings and self._should_save(f"mapping of {character.name}"):
                self.save_mapping(role)
        editor: Any = self._window.panels.built.get("Expressions")
        for name, table in editor.take_drafts(self._should_save) if editor else ():
            self.save_table(name, table)

    def _should_save(self, what: str) -> bool:
        answer = ask(self._window, f"Save the edited {what}?", Button.Save | Button.Discard | Button.Cancel)
        if answer == Button.Cancel:
            raise CancelledError
        return answer == Button.Save

    def _stage(self, show: Show, opened_from: Path | None = None) -> None:
        """Nothing changes unless every rig opens."""
        window, sources = self._window, [rig or DEFAULT_RIG for rig in show.rigs]
        known = {actor.character.source: actor for actor in window.face.actors}
        if known.keys() - set(sources):
            self.settle()
        actors: list[Actor] = in_background(
            window, "Opening the rig", lambda _: [known.get(each) or open_actor(each) for each in sources]
        )
        partner = show.partner and show.partner.changed(rig=actors[-1].character.source)
        self._owner.use_show(
            show.changed(rig=actors[0].character.source, partner=partner), opened_from or self._owner.show_path
        )
        self._unsaved_mappings &= {actor.character.source for actor in actors}
        window.face.show_actors(actors)
        window.redraw(setup=True)
        if not opened_from:
            self._owner.change_show()
