"""One device's keys: velocity sets an emotion, the pedal or the latch holds it, pressure and the wheel refine it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median

import numpy as np

from emoticon_app.channels.events import Contribute, Emit, PlayGesture, Refine, ReleaseGesture
from emoticon_app.errors import EmoticonError
from emoticon_app.inputs.bindings import Binding

# Where a calibrated player's soft, medium and hard land: Plutchik's three levels.
_LEVELS = (1 / 3, 2 / 3, 1.0)


@dataclass
class _Key:
    binding: Binding
    level: float
    pressure: float = 0.0
    down: bool = True


class Keys:
    def __init__(self, source: str, emit: Emit, velocities: tuple[int, int, int] | None) -> None:
        self._source, self._emit, self._velocities = source, emit, velocities
        self._sounding: dict[tuple[int, int], _Key] = {}  # oldest first
        self._sustained = self.latched = False
        self._wheel: float | None = None
        self._gesturing: set[str] = set()

    def strike(self, binding: Binding, channel: int, velocity: int) -> None:
        place = channel, binding.number
        if not velocity:
            if key := self._sounding.get(place):
                key.down, key.pressure = False, 0
        elif self._sounding.pop(place, None) is None or not self.latched:
            self._sounding[place] = _Key(binding, self._level(velocity))
        self._announce()

    def gesture(self, gesture: PlayGesture, binding: Binding, velocity: int) -> None:
        """Velocity is the gain, and it is held for as long as the key is down."""
        holder = f"{self._source} {binding.title}"
        if velocity:
            self._gesturing.add(holder)
            self._emit(replace(gesture, gain=binding.value_at(self._level(velocity)), holder=holder))
        elif holder in self._gesturing:
            self._gesturing.remove(holder)
            self._emit(ReleaseGesture(holder))

    def sustain(self, down: bool) -> None:
        self._sustained = down
        self._announce()

    def latch(self, on: bool) -> None:
        """While latched, one strike holds a key and the next lets it go."""
        self.latched = on
        self._announce()

    def press(self, note: int, pressure: float) -> None:
        pressed = [key for key in self._sounding.values() if key.down and note in (-1, key.binding.number)]
        for key in pressed:
            key.pressure = pressure
        if pressed:
            self._emit(Refine(self._source, self._values()))

    def refine(self, wheel: float) -> None:
        """Moves the keys that are down, or else the newest, towards the end that the wheel moves to."""
        before, self._wheel = self._wheel, wheel
        if before is None or wheel == before or not (keys := list(self._sounding.values())):
            return
        for key in [key for key in keys if key.down] or keys[-1:]:
            key.level = (
                key.level * wheel / before if wheel < before else 1 - (1 - key.level) * (1 - wheel) / (1 - before)
            )
        self._emit(Refine(self._source, self._values()))

    def release(self) -> None:
        self._sounding.clear()
        self._sustained = False
        self._announce()
        while self._gesturing:
            self._emit(ReleaseGesture(self._gesturing.pop()))

    def _level(self, velocity: int) -> float:
        curve = ((0, *self._velocities), (0, *_LEVELS)) if self._velocities else ((0, 127), (0, 1))
        return float(np.interp(velocity, *curve))

    def _announce(self) -> None:
        if not (self._sustained or self.latched):
            self._sounding = {place: key for place, key in self._sounding.items() if key.down}
        self._emit(Contribute(self._source, self._values(), eased=True))

    def _values(self) -> dict[str, float]:
        return {
            key.binding.target: key.binding.value_at(key.level + (1 - key.level) * key.pressure)
            for key in self._sounding.values()
        }


def fit_velocities(soft: Sequence[int], medium: Sequence[int], hard: Sequence[int]) -> tuple[int, int, int]:
    low, middle, high = (round(median(strikes)) for strikes in (soft, medium, hard))
    if not low < middle < high:
        raise EmoticonError(
            f"Soft, medium and hard came out as {low}, {middle} and {high}, which do not rise. "
            "Try again, and check that the keyboard's fixed velocity is off."
        )
    return low, middle, high
