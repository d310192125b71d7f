"""Our reference shapes, and how they look on a face of given proportions."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np

from emoticon_app.channels.names import SIDES, Floats
from emoticon_app.files import bundled
from emoticon_app.rig.guessing.pictures import COLUMNS, ROWS, mirrored
from emoticon_app.tables import Table, Versioned, read_table

Landmark = Literal["brow", "eye", "cheek", "wing", "corner", "lips"]
Pull = (
    tuple[Landmark, float, float, float, float, float, float, float]
    | tuple[Landmark, float, float, float, float, float, float, float, Literal["above", "below"]]
)
Sketch = tuple[Pull, ...]


class _Entry(Table):
    name: str
    both: str = ""
    control: str = ""
    travel: float
    least: float = 0.45
    leeway: float = 0.2
    worth: float = 1.0
    sketches: tuple[Sketch, ...]


class _Entries(Versioned):
    shapes: tuple[_Entry, ...]


@dataclass(frozen=True)
class Reference:
    name: str
    control: str
    side: str  # left, right or both
    of_a_pair: bool  # it is the two before it in one shape
    travel: float
    least: float  # the likeness that a shape needs to get this name
    leeway: float  # a shape that is this much more like something else does not get it
    worth: float  # less for a rarer shape, which then loses a tie
    sketches: tuple[Sketch, ...]

    @property
    def one_sided(self) -> bool:
        """Not `jawLeft` or `mouthLeft`, whose side is a direction."""
        return self.side != "both" and not (self.landmark == "lips" and self.sketches[0][0][1] < 0.1)

    @property
    def landmark(self) -> Landmark:
        return self.sketches[0][0][0]


@dataclass(frozen=True)
class Proportions:
    """In the pictures' units. The defaults are an adult human's."""

    eye_y: float = 0.0
    eye_size: float = 1.0
    brow_y: float = 0.3
    mouth_y: float = -1.08
    corner_x: float = 0.4

    @property
    def mouth_top(self) -> float:
        return 0.3 * self.eye_y + 0.7 * self.mouth_y

    def place(self, landmark: Landmark) -> tuple[float, float, float, float]:
        """Its x and y, and how much wider and taller than a human's the things around it are."""
        drop, wide = self.eye_y - self.mouth_y, self.corner_x / 0.4
        tall = (drop / 1.08) ** 0.5
        return {
            "brow": (0.5, self.brow_y, 1.0, 1.0),
            "eye": (0.5, self.eye_y, self.eye_size**0.5, self.eye_size),
            "cheek": (0.62, self.eye_y - 0.42 * drop, 1.0, tall),
            "wing": (0.62 * self.corner_x, self.eye_y - 0.6 * drop, wide, tall),
            "corner": (self.corner_x, self.mouth_y, wide, tall),
            "lips": (0.0, self.mouth_y, wide, tall),
        }[landmark]


@cache
def references() -> tuple[Reference, ...]:
    found = []
    for entry in read_table(_Entries, bundled("assets/reference-shapes.toml")).shapes:
        sided = {side: entry.name.replace("*", side.title()) for side in SIDES}
        names = sided | {"both": entry.both} if "*" in entry.name else {"both": entry.name}
        traits = entry.travel, entry.least, entry.leeway, entry.worth, entry.sketches
        found += [
            Reference(name, entry.control, side, name == entry.both, *traits) for side, name in names.items() if name
        ]
    return tuple(found)


def drawn(chosen: Sequence[Reference], face: Proportions) -> Floats:
    """(sketch, axis, row, column): all their sketches, in order."""
    pictures = []
    for reference in chosen:
        for sketch in reference.sketches:
            left = _drawn(sketch, face)
            if reference.side == "left":
                pictures.append(left)
            else:
                pictures.append(mirrored(left) if reference.side == "right" else left + mirrored(left))
    return np.stack(pictures)


def _drawn(sketch: Sketch, face: Proportions) -> Floats:
    picture = np.zeros((3, len(ROWS), len(COLUMNS)), np.float32)
    for pull in sketch:
        x, y, wide, tall = face.place(pull[0])
        across = np.exp(-0.5 * (((COLUMNS - x) / wide - pull[1]) / pull[3]) ** 2)
        down = np.exp(-0.5 * (((ROWS - y) / tall - pull[2]) / pull[4]) ** 2)
        if len(pull) > 8:
            down *= np.clip(0.5 + (ROWS - y) / (0.06 if pull[-1] == "above" else -0.06), 0, 1)
        picture += np.outer(np.array(pull[5:8], np.float32), down)[..., None] * across
    return picture
