"""The engine's follow-through.

The filter is linear, so it is the take's own at the playhead, plus that of whatever else has lately moved the head.
A seek therefore jolts nothing, and a paused frame is the exported one.
"""

from collections.abc import Sequence

import numpy as np

from emoticon_app.channels.layout import CHARACTERS
from emoticon_app.channels.names import Floats
from emoticon_app.facs.recipe import Recipe
from emoticon_app.performance.evaluate import evaluate_together
from emoticon_app.performance.sway.of_take import TakeSway
from emoticon_app.performance.sway.spring import SPAN, head_angles, lag_of, sway_of
from emoticon_app.takes.take import Layer

NO_SWAY: Floats = np.zeros((CHARACTERS, 3), np.float32)


class LiveSway:
    def __init__(self) -> None:
        self._roles, self._recent = 0, np.zeros((0, SPAN + 1, 3), np.float32)
        self._take: tuple[Sequence[Layer], Recipe] | None = None
        self._of_take: TakeSway | None = None

    def use(self, roles: int) -> None:
        """With no roles, it costs nothing."""
        if roles != self._roles:
            self._roles, self._recent, self._of_take = roles, self._recent[:0], None

    def load(self, layers: Sequence[Layer], recipe: Recipe) -> None:
        self._take, self._of_take = (layers, recipe), None

    def advance(self, channels: Floats, recipe: Recipe, position: float, presence: float) -> Floats:
        """(character, 3). `presence` is the take's share in the channels."""
        if not (roles := self._roles):
            return NO_SWAY
        angles, lag = head_angles(evaluate_together(channels, recipe, roles)), NO_SWAY.copy()
        if presence and self._take:
            self._of_take = self._of_take or TakeSway(*self._take, range(roles))
            head, own = self._of_take.head_and_lag(position)
            angles, lag = angles - presence * head[:roles], presence * own
        before = self._recent[:, 1:] if len(self._recent) else np.repeat(angles[:, None], SPAN, axis=1)
        self._recent = np.concatenate([before, angles[:, None]], axis=1)
        lag[:roles] += lag_of(self._recent)
        return sway_of(lag)
