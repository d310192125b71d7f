"""Where each point of the skin lies on the resting face, so that tears and blushes stay on it as it moves."""

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.rig.structure.model import Indices, Rig

# Millimetres on the face that `shaders/signs.glsl` is drawn for.
_EYE_ACROSS, _EYES_TO_TEETH = 31, 66


def skin_chart(rig: Rig) -> tuple[Indices, Floats] | None:
    """The skin's vertices, and for each: how far left of the nose, how far below the eyes, and how much it flushes.

    These travel in place of the skin's vertex colours, which must be white. One more value for the rasteriser to
    interpolate would cost every frame something.
    """
    skin, eyes, mouth = (_vertices(rig, shading) for shading in ("skin", "eye", "mouth"))
    if not (len(skin) and len(eyes) and len(mouth)) or (rig.colours[skin, :3] != 1).any():
        return None
    balls, inside = rig.positions[eyes], rig.positions[mouth]
    middle = np.append((balls.min(axis=0) + balls.max(axis=0))[:2] / 2, balls[:, 2].max())
    teeth = inside[inside[:, 2] >= np.quantile(inside[:, 2], 0.9), 1].mean()
    across, down = np.abs(balls[:, 0] - middle[0]).mean() / _EYE_ACROSS, (teeth - middle[1]) / _EYES_TO_TEETH
    if not across > 0 > down:
        return None
    x, y, z = ((rig.positions[skin] - middle) / (across, down, across)).T
    return skin, np.column_stack([x, y, _flush(np.abs(x), y, z)]).astype(np.float32)


def _vertices(rig: Rig, shading: str) -> Indices:
    used = np.zeros(len(rig.positions), bool)
    for part in rig.parts:
        if part.material.shading == shading:
            used[part.triangles] = True
    return np.flatnonzero(used)


def _flush(x: Floats, y: Floats, z: Floats) -> Floats:
    def spot(across: float, down: float, width: float, height: float) -> Floats:
        return np.asarray(np.exp(-np.square((x - across) / width) - np.square((y - down) / height)))

    front = np.interp(z, (-62, -38), (0, 1))
    cheeks, nose = spot(43, 35, 26, 24), 0.5 * spot(0, 28, 17, 17)
    # The skull is at its widest above the ears, and they stand out from it.
    skull = x[(y > -35) & (y < -25)].max(initial=0)
    ears = np.interp(x - skull + 0.12 * y, (-4, 4), (0, 1)) * np.interp(y, (-20, -10, 50, 60), (0, 1, 1, 0))
    return np.asarray(np.maximum(front * (0.14 + 0.86 * np.minimum(cheeks + nose, 1)), 0.8 * ears * (1 - front)))
