"""The warning about a rig that can show little. It follows the mapping, and goes when that is mended."""

from psygnal import Signal

from emoticon_app.channels.events import Action
from emoticon_app.offline.rig_warning import warning_of
from emoticon_app.workspace.console import Console


class RigNotice:
    changed = Signal()

    def __init__(self, console: Console) -> None:
        self._console, self._dismissed = console, set[str]()
        for signal in (console.switched, console.cast.changed):
            signal.connect(self.changed)

    @property
    def text(self) -> str:
        """Of the character that the controls are on, which the Rig panel shows, or else of the other."""
        return next(iter(self._warnings().values()), "")

    def turn_to_it(self) -> None:
        """Puts the controls on the character that it is about."""
        if (about := next(iter(self._warnings()), None)) and about != self._console.character.source:
            self._console.play(Action("switch"))

    def dismiss(self) -> None:
        self._dismissed.update(list(self._warnings())[:1])
        self.changed.emit()

    def _warnings(self) -> dict[str, str]:
        cast = self._console.cast.characters
        heeded = (each for each in (*cast[self._console.role :], *cast) if each.source not in self._dismissed)
        return {each.source: warning for each in heeded if (warning := warning_of(each))}
