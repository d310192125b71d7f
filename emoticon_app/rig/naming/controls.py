"""What a pose offers a rig to bind shapes to. Each control has a left and a right value."""

from collections.abc import Sequence

import numpy as np

from emoticon_app.channels.names import EMOTIONS, SIDES, UNITS, VISEMES, Floats

LOOKS = ("look.in", "look.out", "look.up", "look.down")
CONTROLS = (*UNITS, *EMOTIONS, *VISEMES, *LOOKS)
SIDED_CONTROLS = tuple(
    f"{name}{side}" for name in CONTROLS for side in (("", ".left", ".right") if name in (*UNITS, *LOOKS) else ("",))
)
CONTROL_INDEX = {name: index for index, name in enumerate(CONTROLS)}


def rows_of(neighbours: Sequence[str]) -> slice:
    return slice(CONTROL_INDEX[neighbours[0]], CONTROL_INDEX[neighbours[-1]] + 1)


def place_of(sided_control: str) -> tuple[int, Floats]:
    """Its row, and the share that each side has in it."""
    name, _, side = sided_control.rpartition(".")
    if side in SIDES:
        return CONTROL_INDEX[name], np.array([side == each for each in SIDES], np.float32)
    return CONTROL_INDEX[sided_control], np.full(2, 0.5, np.float32)
