"""The eyebrows' paint: a clear shape that reads from afar, broken into hairs at its edge."""

import numpy as np

from tools.heads.canvas import Sketch, through
from tools.heads.cast import Look
from tools.heads.mesh import Array, ramp
from tools.heads.template import BROW

_HAIRS_PER_MILLIMETRE = 130


def brow_ink(look: Look) -> Array:
    random, spine = np.random.default_rng(7), through(BROW, 200)
    along = np.linspace(0, 1, len(spine))
    breadth = look.brow_width * np.interp(along, (0, 0.12, 0.6, 1), (0.85, 1, 0.85, 0.15))
    body, hairs = Sketch(), Sketch()
    for side in (1, -1):
        for off in np.linspace(-0.42, 0.42, 16):
            body.line(
                spine * (side, 1) + np.outer(off * breadth, (0, 1)),
                ramp(-0.08, 0.2, along) * ramp(1.15, 0.8, along),
                0.6,
            )
        for _ in range(round(_HAIRS_PER_MILLIMETRE * look.brow_width)):
            place, off = int(random.beta(1.05, 1.3) * 199), random.uniform(-0.45, 0.45)
            # Hairs stand up at the brow's head, then lie along it and lean towards its ridge.
            angle = (
                np.interp(along[place], (0, 0.14, 0.6, 1), (1.2, 0.5, 0.05, -0.6)) - 0.6 * off + random.normal(0, 0.08)
            )
            bend = angle - np.linspace(0, 0.4, 5)
            hair = np.cumsum(np.column_stack([np.cos(bend), np.sin(bend)]) * random.uniform(0.6, 1.1), axis=0)
            hair += spine[place] + (0, off * breadth[place]) - hair[2]
            hairs.line(hair * (side, 1), np.array([1, 1, 0.85, 0.55]), 0.1)
    ink: Array = 1 - (1 - 0.86 * body.blurred(0.55)) * (1 - hairs.blurred(0.08))
    return ink
