"""The stylising that MakeHuman's targets cannot reach: larger eyes under a fuller skull, over a lighter jaw."""

import numpy as np

from tools.heads.cast import Look
from tools.heads.mesh import Array, bell, ramp
from tools.heads.source import Source


def stylised(source: Source, look: Look) -> Array:
    """The character's whole body, of which only the head is restyled."""
    body = source.identity(look.identity)
    x, y, z = source.centred(source.positions).T
    on_head = ramp(-150, -112, y) * (np.abs(x) < 130)
    body[:, 0] *= 1 + on_head * (look.skull * ramp(-45, 35, y) * ramp(10, -45, z) - look.taper * bell(y, -92, 34))
    body[:, 1] -= on_head * look.shortening * np.minimum(body[:, 1] + 8, 0)

    # A level, open brow looks kind; MakeHuman's dips towards the nose.
    body[:, 1] += 1.3 * (1 - look.age) * bell(np.abs(x), 8, 20) * bell(y, 18, 13) * ramp(-30, 0, z)

    growth = np.zeros_like(body)
    for joint in ("joint-l-eye", "joint-r-eye"):
        from_eye = body - body[source.members(joint)].mean(axis=0)
        near = ramp(46, 14, np.linalg.norm(from_eye * (1, 1.15, 0.8), axis=1))
        # The ball grows backwards from its front, or it would bulge.
        growth += (look.eye_size - 1) * near[:, None] * (from_eye - (-5 * np.sign(x[source.members(joint)[0]]), 0, 14))
    grown: Array = body + growth
    return grown
