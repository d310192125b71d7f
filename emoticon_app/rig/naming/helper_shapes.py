"""In-betweens and correctives: shapes whose weights follow from other shapes' weights.

They are known by name, which survives a trip through any modelling program. Both add to their parents, so a
program that drives the parents alone still gets a sound, linear face.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class InBetween:
    """`jawOpen_at50` is fully on when `jawOpen` is 0.5, and fades to nothing at the stops on either side.

    `_at12p5` is at 12.5%.
    """

    shape: int
    parent: int
    stops: tuple[float, float, float]


@dataclass(frozen=True)
class Corrective:
    """`eyeBlinkLeft_with_eyeSquintLeft` has the product of those shapes' weights."""

    shape: int
    parents: tuple[int, ...]


def find_helper_shapes(names: Sequence[str]) -> tuple[tuple[InBetween, ...], tuple[Corrective, ...]]:
    place = {name: index for index, name in enumerate(names)}
    stops: dict[int, dict[float, int]] = {}
    correctives = []
    for shape, name in enumerate(names):
        parents = name.split("_with_")
        if len(parents) > 1 and all(parent in place for parent in parents):
            correctives.append(Corrective(shape, tuple(place[parent] for parent in parents)))
        elif (match := re.fullmatch(r"(.+)_at((?!0$)[0-9]{1,2}(?:p[0-9]?[1-9])?)", name)) and match[1] in place:
            stops.setdefault(place[match[1]], {})[float(match[2].replace("p", ".")) / 100] = shape
    in_betweens = []
    for parent, shapes in stops.items():
        row = [0.0, *sorted(shapes), 1.0]
        for before, at, after in zip(row, row[1:], row[2:], strict=False):
            in_betweens.append(InBetween(shapes[at], parent, (before, at, after)))
    return tuple(in_betweens), tuple(correctives)
