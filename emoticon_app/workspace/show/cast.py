"""The characters on stage. They follow the show's rigs, which are opened before the show changes.

A cue may put a guest in the lead's place, which leaves the show as it is.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from psygnal import Signal

from emoticon_app.channels.events import SetDesk
from emoticon_app.errors import EmoticonError
from emoticon_app.facs.expressions import ExpressionTable
from emoticon_app.facs.recipe import Recipe
from emoticon_app.formats.rigs.character import RIG_SUFFIXES, Character
from emoticon_app.formats.rigs.names import DEFAULT_RIG
from emoticon_app.live.guests import Guest, present
from emoticon_app.live.ipc.messages import DismissGuest
from emoticon_app.live.show import Show, read_show
from emoticon_app.offline.actor import Actor, open_actor
from emoticon_app.partner.settings import Partner
from emoticon_app.rig.mapping import OwnMapping
from emoticon_app.rig.staging import View
from emoticon_app.workspace.base.jobs import Job
from emoticon_app.workspace.base.services import Services
from emoticon_app.workspace.show.drafts import Drafts
from emoticon_app.workspace.show.open_show import OpenShow
from emoticon_app.workspace.show.trust import ask_to_trust

RIGS = f"Rigs (*{' *'.join(RIG_SUFFIXES)})"


class Cast:
    changed = Signal()

    def __init__(self, services: Services, show: OpenShow) -> None:
        self._services, self._show = services, show
        self.starting: list[Actor] = []  # the show's own
        self.guests: dict[str, Actor] = {}
        self.guest_tables: dict[str, Guest] = {}
        self._guest = ""  # who is on
        self.mappings: Drafts[OwnMapping] = Drafts(services)
        self.expressions: Drafts[ExpressionTable] = Drafts(services)
        self._opening: Job | None = None
        self._opening_for_a_show: Job | None = None
        self._turning: Job | None = None
        self._rigs = show.now.rigs
        show.changed.connect(self._follow)
        self.mappings.changed.connect(self._remap)
        self.expressions.saved.connect(self._read_tables)

    @property
    def actors(self) -> list[Actor]:
        """Those on stage now."""
        return [self.guests[self._guest], *self.starting[1:]] if self._guest in self.guests else self.starting

    @property
    def possible(self) -> list[list[Actor]]:
        """Each cast that a cue can bring on."""
        return [[lead, *self.starting[1:]] for lead in (*self.starting[:1], *self.guests.values())]

    @property
    def recipe(self) -> Recipe:
        return (self.guest_tables.get(self._guest) or self._services.engine.setup).recipe

    @property
    def characters(self) -> list[Character]:
        return [actor.character for actor in self.actors]

    @property
    def partner(self) -> Partner | None:
        return self._show.now.partner

    @property
    def view(self) -> View:
        return self.partner.view if self.partner else "facing"

    @property
    def awaits_a_show(self) -> bool:
        return self._opening_for_a_show in self._services.jobs.running

    def use(self, actors: Sequence[Actor]) -> None:
        self.starting = list(actors)
        self._remap()

    def opened(self, source: str) -> Actor | None:
        return self.guests.get(source) or self._known().get(source)

    def receive_guest(self, source: str, ready: tuple[Actor, Guest] | None) -> None:
        """None lets it go, unless it is on."""
        if ready:
            self.guests[source], self.guest_tables[source] = ready
        elif source != self._guest and source in self.guests:
            del self.guests[source], self.guest_tables[source]
        else:
            return
        self._remap()

    def follow(self, guest: str) -> None:
        if guest != self._guest:
            self._guest = guest
            self.changed.emit()

    def open_lead(self, source: str, title: str | None, then: Callable[[], object] = lambda: None) -> None:
        def commit(actors: list[Actor]) -> None:
            self._guest = ""
            with self._services.history.together(title or ""):
                self._change(actors, title, rig=actors[0].character.source)
                self._services.engine.send(DismissGuest())
                then()

        self._open([source, *map(present, self._show.now.rigs[1:])], commit, asking=bool(title))

    def change_partner(self, title: str | None = "Change the partner", **changes: Any) -> None:
        def commit(actors: list[Actor]) -> None:
            joins, engine = self.partner is None, self._services.engine
            partner = (self.partner or Partner()).changed(**changes | {"rig": actors[1].character.source})
            self._change(actors, title, partner=partner)
            if joins:
                engine.send(SetDesk("partner.idle", engine.snapshot().level("idle")))

        if title:
            self._check_not_opening()
        self._open(
            [present(self._show.now.rig), (self.partner or Partner()).changed(**changes).rig],
            commit,
            asking=bool(title),
        )

    def remove_partner(self) -> None:
        self._check_not_opening()
        self._open(
            [present(self._show.now.rig)], lambda actors: self._change(actors, "Remove the partner", partner=None)
        )

    def open_show(self, path: Path) -> None:
        ask_to_trust(self._services.user, show := read_show(path), path)

        def commit(actors: list[Actor]) -> None:
            self._with_actors(actors, show.rigs, lambda: self._show.open(show, path))
            self._services.engine.send(DismissGuest())
            self._services.user.tell(f"Opened {path.name}. Changes to the show are saved there as you make them.")

        self._opening_for_a_show = self._open([*map(present, show.rigs)], commit)

    def open_cast_of(self, show: Show, use_show: Callable[[], None]) -> None:
        rigs = [*map(present, show.rigs)]
        self._open(rigs, lambda actors: self._with_actors(actors, show.rigs, use_show), asking=False)

    def settle(self) -> None:
        self.mappings.settle()
        self.expressions.settle()

    def _check_not_opening(self) -> None:
        if self._opening in self._services.jobs.running:
            raise EmoticonError("Wait for the rig that is opening, or cancel it in the status bar.")

    def _read_tables(self) -> None:
        with self._services.user.reporting():
            self._show.read_tables()

    def _open(
        self, rigs: Sequence[str | None], commit: Callable[[list[Actor]], None], *, asking: bool = True
    ) -> Job | None:
        """Nothing changes unless every rig opens. Returns the job, if it needs one."""
        sources = [rig or DEFAULT_RIG for rig in rigs]
        if asking and {each.character.source for each in self.starting} - set(sources):
            self.settle()
        known = self._known()
        if self._opening:
            self._opening.cancel()
        if known.keys() >= set(sources):
            commit([known[each] for each in sources])
            return None
        self._opening = self._services.jobs.start(
            "Opening the rig", lambda _: [known.get(each) or open_actor(each) for each in sources], commit
        )
        return self._opening

    def _known(self) -> dict[str, Actor]:
        return {actor.character.source: actor for actor in (*self.guests.values(), *self.starting)}

    def _change(self, actors: list[Actor], title: str | None, **changes: Any) -> None:
        self._with_actors(actors, self._show.now.changed(**changes).rigs, lambda: self._show.change(title, **changes))

    def _with_actors(self, actors: list[Actor], rigs: list[str | None], change_show: Callable[[], None]) -> None:
        before, self._rigs = self._rigs, rigs
        try:
            change_show()
        finally:
            # The show may have changed though it could not be saved.
            if self._show.now.rigs == rigs:
                self.use(actors)
            else:
                self._rigs = before

    def _follow(self) -> None:
        """Undo changes the show first."""
        if (rigs := self._show.now.rigs) != self._rigs:
            self._rigs = rigs
            self._open([*map(present, rigs)], self.use, asking=False)

    def _tell_who_sways(self) -> None:
        casts = zip(["", *self.guests][not self.starting :], self.possible, strict=True)
        swaying = frozenset(guest for guest, cast in casts if any(each.character.mapping.sways for each in cast))
        if swaying != self._services.engine.setup.swaying:
            self._services.engine.change_setup(swaying=swaying)

    def _remap(self) -> None:
        def commit(actors: list[Actor]) -> None:
            self.starting, self.guests = actors[:roles], dict(zip(guests, actors[roles:], strict=True))
            self._tell_who_sways()
            self.changed.emit()

        def mapped(_: object = None) -> list[Actor]:
            return [actor if own is actor.character.own else actor.mapped(own) for actor, own in wanted]

        roles, guests, everyone = len(self.starting), list(self.guests), (*self.starting, *self.guests.values())
        wanted = [(each, self.mappings.of(each.character.mapping_path, each.character.own)) for each in everyone]
        if self._turning:
            self._turning.cancel()
        if any(actor.character.needs_survey(own) for actor, own in wanted):
            self._turning = self._services.jobs.start("", mapped, commit)
            self.changed.emit()
        else:
            commit(mapped())
