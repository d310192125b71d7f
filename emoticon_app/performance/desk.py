"""The desk holds one value per channel. Physical faders write it under soft takeover."""

import numpy as np
from numpy.typing import ArrayLike

from emoticon_app.channels.events import MoveFader
from emoticon_app.channels.names import INDEX, LOWEST, REST, Floats
from emoticon_app.performance.smoothing import Ease, Row

_PICK_UP_DISTANCE = 3 / 127


class Desk:
    def __init__(self, start: Floats = REST) -> None:
        self._values = Ease(start.astype(np.float64))
        # What last wrote each column: a control's name, or "" for anything without a position of its own.
        self._writer: dict[int, str] = {}
        self._positions: dict[tuple[str, int], float] = {}
        self._switching: dict[str, int] = {}
        # Where a fader stands that has lost its channel; NaN where none has.
        self.ghosts = np.full(len(REST), np.nan)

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

    def set(self, channel: str, value: float, writer: str = "") -> None:
        column = INDEX[channel]
        self._values.put(column, min(max(value, LOWEST.item(column)), 1))
        self._hand_over(column, writer)

    def fade(self, target: Row, seconds: ArrayLike) -> None:
        for column in np.flatnonzero((target != self._values.target) | (target != self.values)):
            self._hand_over(int(column), "")
        self._values.aim(target, seconds, afresh=True)

    def move_fader(self, move: MoveFader) -> None:
        column = INDEX[move.channel]
        if move.switches:
            self._switching[move.control] = column
        before = self._positions.get((move.control, column), move.value)
        self._positions[move.control, column] = move.value
        held = self.values.item(column)
        # Crossing is judged from the last position, so a fast move that leaps over the value still picks it up.
        reached = min(before, move.value) - _PICK_UP_DISTANCE <= held <= max(before, move.value) + _PICK_UP_DISTANCE
        if reached or self._writer.get(column, move.control) == move.control:
            self.set(move.channel, move.value, move.control)
        else:
            self.ghosts[column] = move.value

    def switch_faders(self) -> None:
        """Each fader that goes over to the other character must pick its new channel up."""
        for control, left in self._switching.items():
            column = self._switching[control] = (left + len(REST) // 2) % len(REST)
            self.ghosts[column] = self._positions[control, column] = self._positions[control, left]
            self._writer[column], self.ghosts[left] = "", np.nan

    def advance(self) -> Row:
        return self._values.advance()

    def _hand_over(self, column: int, writer: str) -> None:
        if writer:
            self.ghosts[column] = np.nan
        elif (previous := self._positions.get((self._writer.get(column, ""), column))) is not None:
            self.ghosts[column] = previous
        self._writer[column] = writer
