"""Timing that is uneven in the way that a person's is."""

import math
from random import Random

from emoticon_app.channels.ticks import TICK_RATE

# What to do next is decided this often.
STEP_TICKS = 8
STEP_SECONDS = STEP_TICKS / TICK_RATE


class Chance(Random):
    def about(self, mean: float, spread: float = 0.25) -> float:
        """Log-normal, without the far tails."""
        return mean * math.exp(self.around(spread) - spread * spread / 2)

    def around(self, deviation: float) -> float:
        """Normal about 0, within two deviations."""
        return deviation * min(max(self.gauss(), -2), 2)

    def side(self) -> int:
        return 1 if self.random() < 0.5 else -1


class Urge:
    """It builds at a rate that may change on the way, so a new feeling takes hold at once."""

    def __init__(self, chance: Chance, spread: float = 0.6) -> None:
        self._chance, self._spread = chance, spread
        self.left = chance.random()

    def comes(self, a_minute: float) -> bool:
        """Asked once a step."""
        self.left -= a_minute * STEP_SECONDS / 60
        if self.left > 0:
            return False
        self.spend()
        return True

    def spend(self) -> None:
        self.left = self._chance.about(1, self._spread)
