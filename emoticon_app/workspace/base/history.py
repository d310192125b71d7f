"""One undo history, without limit, for takes, cues, bindings and mappings. All are immutable, so a step is cheap."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from typing import Any


@dataclass(frozen=True)
class Change:
    subject: Hashable
    restore: Callable[[Any], None]  # it may refuse, by raising before it has changed anything
    before: Any
    after: Any


@dataclass(frozen=True)
class _Step:
    title: str
    changes: tuple[Change, ...]


def _make(changes: Sequence[Change]) -> None:
    """All of them, or none if one refuses."""
    with ExitStack() as rollback:
        for change in changes:
            change.restore(change.after)
            rollback.callback(change.restore, change.before)
        rollback.pop_all()


class History:
    def __init__(self) -> None:
        self._done: list[_Step] = []
        self._undone: list[_Step] = []

    def record(self, title: str, change: Change, *, continuing: bool = False) -> None:
        """`continuing` makes one step of a drag's many changes."""
        last = self._done[-1] if continuing and self._done and not self._undone else None
        if last and last.title == title and [each.subject for each in last.changes] == [change.subject]:
            change = replace(change, before=self._done.pop().changes[0].before)
        self._done.append(_Step(title, (change,)))
        self._undone.clear()

    @contextmanager
    def together(self, title: str) -> Iterator[None]:
        first = len(self._done)
        try:
            yield
        finally:
            if changes := tuple(change for step in self._done[first:] for change in step.changes):
                self._done[first:] = [_Step(title, changes)]

    def undo(self) -> str | None:
        """Returns the title of what it undid."""
        if not self._done:
            return None
        step = self._done[-1]
        _make([replace(each, before=each.after, after=each.before) for each in reversed(step.changes)])
        self._undone.append(self._done.pop())
        return step.title

    def redo(self) -> str | None:
        if not self._undone:
            return None
        step = self._undone[-1]
        _make(step.changes)
        self._done.append(self._undone.pop())
        return step.title

    def retract(self, title: str) -> None:
        """Undoes the last step for good, if it has this title: a drag that was called off."""
        if self._done and self._done[-1].title == title:
            self.undo()
            self._undone.pop()

    def forget(self, subject: Hashable) -> None:
        """For something that has been closed."""
        for steps in (self._done, self._undone):
            kept = (
                _Step(step.title, tuple(each for each in step.changes if each.subject != subject)) for step in steps
            )
            steps[:] = [step for step in kept if step.changes]
