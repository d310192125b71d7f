"""When the window next shows the engine's state: at once if anything is played, and less often while nothing is."""

import math

import numpy as np

from emoticon_app.channels.table import TABLE
from emoticon_app.live.ipc.snapshot import Snapshot

_LIVELY, _DOZING, _HIDDEN = 0.016, 0.04, 0.2  # seconds from one refresh to the next
_GLANCE = 0.01  # between looks at the engine while dozing
_REFRESHES_BEFORE_DOZING = 30
_LIFE = [column for column, channel in enumerate(TABLE) if channel.generated_by == "idle"]
_ROWS = ("desk", "ghosts", "armed", "reaction")
_STATES = [name for name, value in vars(Snapshot()).items() if not isinstance(value, np.ndarray)]


def is_played(before: Snapshot, now: Snapshot) -> bool:
    """Whether more has changed than idle life."""
    if now is before:
        return False
    if any(getattr(before, name) != getattr(now, name) for name in _STATES):
        return True
    moved = before.channels != now.channels
    moved[:, _LIFE] = False
    return bool(moved.any()) or any(getattr(before, name).tobytes() != getattr(now, name).tobytes() for name in _ROWS)


class Pace:
    def __init__(self, *, frames_are_dear: bool) -> None:
        """Where they are, idle life is no reason to hurry."""
        self._frames_are_dear = frames_are_dear
        self.calm_for = 0  # refreshes
        self._shown, self._began, self.hidden = Snapshot(), -math.inf, False

    def is_due(self, now: float, snapshot: Snapshot, *, hidden: bool) -> bool:
        self.hidden = hidden
        if self._stirs(snapshot):
            self.calm_for = 0
        return now >= self._began + self._period - 0.001

    def refreshed(self, now: float, snapshot: Snapshot, *, changed: bool) -> None:
        """A change without a new snapshot came from the window itself."""
        stirred = self._stirs(snapshot) or (changed and snapshot is self._shown)
        # A refresh that is a little late does not put off the next.
        due = self._began + self._period
        self._began = due if 0 <= now - due < self._period / 4 else now
        self._shown, self.calm_for = snapshot, 0 if stirred else self.calm_for + 1

    def wait(self, now: float) -> float:
        """Seconds until `is_due` should be asked again."""
        longest = _HIDDEN if self.hidden else _GLANCE if self._period == _DOZING else _LIVELY
        return min(max(self._began + self._period - now, 0), longest)

    @property
    def _period(self) -> float:
        return _HIDDEN if self.hidden else _LIVELY if self.calm_for < _REFRESHES_BEFORE_DOZING else _DOZING

    def _stirs(self, snapshot: Snapshot) -> bool:
        return is_played(self._shown, snapshot) if self._frames_are_dear else snapshot is not self._shown
