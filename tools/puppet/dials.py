"""The puppet's own controls. A shape is a setting of a few of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tools.heads.mesh import Array, ramp

SIDES = {"Left": 1, "Right": -1}


@dataclass(frozen=True, eq=False)
class Dials:
    values: Mapping[tuple[str, int], float] = field(default_factory=dict)  # by name and side

    @classmethod
    def of(cls, values: Mapping[str, float], side: int = 0) -> "Dials":
        """On one side, or on both."""
        return cls({(name, each): value for name, value in values.items() for each in ((side,) if side else (1, -1))})

    def __add__(self, other: "Dials") -> "Dials":
        return Dials({key: self.on(*key) + other.on(*key) for key in (*self.values, *other.values)})

    def __mul__(self, factor: float) -> "Dials":
        return Dials({key: value * factor for key, value in self.values.items()})

    def __getitem__(self, name: str) -> float:
        return (self.on(name, 1) + self.on(name, -1)) / 2

    def on(self, name: str, side: int) -> float:
        return self.values.get((name, side), 0)

    def across(self, name: str, x: Array) -> Array:
        """The right side's value at -1, passing smoothly to the left side's at 1."""
        return self.on(name, -1) + (self.on(name, 1) - self.on(name, -1)) * ramp(-1, 1, x)
