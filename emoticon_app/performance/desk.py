"""The desk holds one value per channel. Physical faders write it under soft takeover."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

from emoticon_app.channels.events import MoveFader
from emoticon_app.channels.layout import STANDARD, Layout, Place
from emoticon_app.performance.smoothing import Ease, Row

_PICK_UP_DISTANCE = 3 / 127


class Desk:
    def __init__(self, layout: Layout = STANDARD, start: Mapping[str, float] | None = None) -> None:
        self._layout, self._values = layout, Ease(layout.row(start or {}).astype(np.float64))
        # What last wrote each place: a control's name, or "" for anything without a position of its own.
        self._writer: dict[Place, str] = {}
        self._positions: dict[tuple[str, Place], float] = {}
        self._switching: dict[str, Place] = {}
        # Where a fader stands that has lost its channel; NaN where none has.
        self.ghosts = np.full(layout.rest.shape, np.nan)

    @property
    def values(self) -> Row:
        return self._values.value

    @property
    def targets(self) -> Row:
        """The values once every fade has ended."""
        return self._values.target

    @property
    def fading(self) -> bool:
        return self._values.moving

    def widen(self, layout: Layout) -> None:
        self._layout, self.ghosts = layout, layout.widen(self.ghosts, np.nan)
        self._values.widen(layout)

    def set(self, channel: str, value: float, writer: str = "") -> None:
        place = self._layout[channel]
        self._values.put(place, min(max(value, self._layout.lowest.item(place)), 1))
        self._hand_over(place, writer)

    def fade(self, target: Row, seconds: ArrayLike, places: NDArray[np.bool_] | bool = True) -> None:
        """Fades that are under way outside `places` go on undisturbed."""
        for character, column in np.argwhere(places & ((target != self.targets) | (target != self.values))).tolist():
            self._hand_over((character, column), "")
        self._values.aim(target, seconds, afresh=places)

    def move_fader(self, move: MoveFader) -> None:
        place = self._layout[move.channel]
        if move.switches:
            self._switching[move.control] = place
        before = self._positions.get((move.control, place), move.value)
        self._positions[move.control, place] = move.value
        held = self.values.item(place)
        # Crossing is judged from the last position, so a fast move that leaps over the value still picks it up.
        reached = min(before, move.value) - _PICK_UP_DISTANCE <= held <= max(before, move.value) + _PICK_UP_DISTANCE
        if reached or self._writer.get(place, move.control) == move.control:
            self.set(move.channel, move.value, move.control)
        else:
            self.ghosts[place] = move.value

    def switch_faders(self) -> None:
        """Each fader that goes over to the other character must pick its new channel up."""
        for control, left in self._switching.items():
            place = self._switching[control] = 1 - left[0], left[1]
            self.ghosts[place] = self._positions[control, place] = self._positions[control, left]
            self._writer[place], self.ghosts[left] = "", np.nan

    def advance(self) -> Row:
        return self._values.advance()

    def _hand_over(self, place: Place, writer: str) -> None:
        if writer:
            self.ghosts[place] = np.nan
        elif (previous := self._positions.get((self._writer.get(place, ""), place))) is not None:
            self.ghosts[place] = previous
        self._writer[place] = writer
