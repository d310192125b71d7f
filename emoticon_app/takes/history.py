"""Undo without limit. Takes are immutable, so history is a list of them."""

from emoticon_app.takes.take import Take


class History:
    def __init__(self, take: Take) -> None:
        self._steps = [("", take)]
        self._place = 0

    @property
    def take(self) -> Take:
        return self._steps[self._place][1]

    def do(self, title: str, take: Take, *, continuing: bool = False) -> None:
        """`continuing` makes one step of a drag's many changes."""
        self._place += not (continuing and self._place and self._steps[self._place][0] == title)
        self._steps[self._place :] = [(title, take)]

    def undo(self) -> str | None:
        """Returns the title of what it undid."""
        if not self._place:
            return None
        self._place -= 1
        return self._steps[self._place + 1][0]

    def redo(self) -> str | None:
        if self._place + 1 == len(self._steps):
            return None
        self._place += 1
        return self._steps[self._place][0]
