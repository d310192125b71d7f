"""A neck and a head for a model that has no such bones."""

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.rig.anatomy.face import Face
from emoticon_app.rig.anatomy.neck import above_the_throat, head_pieces, ramp, snug_zone
from emoticon_app.rig.anatomy.pieces import Pieces
from emoticon_app.rig.structure.armature import Mask
from emoticon_app.rig.structure.model import Indices, Rig
from emoticon_app.rig.structure.skeleton import JOINTS, Skeleton

_NECK, _HEAD = map(JOINTS.index, ("neck", "head"))
_NECK_PIVOT, _HEAD_PIVOT = (0, -0.15, -0.11), (0, -0.04, -0.085)
_LEVELS = np.linspace(0, -0.24, 25)
_THIN, _THICK = 0.25, 0.7  # of the skull's section
_CENTRED = 0.004


def supplied_neck(rig: Rig, face: Face, pieces: Pieces, zone: Floats) -> Skeleton:
    x, y, z = face.local.T
    triangles = rig.triangles
    rigid, skulls = head_pieces(face, pieces, zone), pieces.around_the_face
    pivots = np.array([_NECK_PIVOT, *[_HEAD_PIVOT] * (len(JOINTS) - 1)])
    neck = ramp(-0.105, -0.045, above_the_throat(y, z)) * ramp(0.1, 0.055, np.abs(x)) * ramp(-0.3, -0.22, z)
    head, still = zone, _luggage(face, pieces, zone)
    collared = still & _round_the_neck(face, pieces, neck)
    if (loose := skulls & pieces.any(rigid)).any():
        low, high = pieces.low[loose].min(axis=0), pieces.high[loose].max(axis=0)
        # A head that is a piece of its own stands on its body, however near the eyes that begins.
        across, up, _ = (pieces.low + pieces.high).T / 2
        still |= (under := (pieces.high[:, 1] < -0.02) & (up < low[1]))
        if (skulls & ~loose).any():  # the loose piece is hair, over a skin whose neck a collar must follow
            collared = still & _round_the_neck(face, pieces, neck)
        rigid &= ~(under & (np.abs(across) > high[0]))[pieces.of_vertex]  # an arm, and not a beard
        if pieces.balls.any() and (high[0] > 0.12 or low[2] > -0.13):
            pivots[:] = (low + high) / 2
            pivots[_NECK, 1] = low[1]
    elif pinch := _pinch(face, triangles[skulls[pieces.of_vertex[triangles[:, 0]]]]):
        level, depth, width = pinch
        head = ramp(level - 0.3 * width, level + 0.05 * width, y) * np.maximum(zone, skulls[pieces.of_vertex])
        neck = np.zeros_like(neck)
        pivots[:] = 0, level / 2, depth
        pivots[_NECK, 1] = level
    head = head * _short_of_the_back(face, pieces, zone)
    weights = np.zeros((len(zone), len(JOINTS)), np.float32)
    weights[:, _HEAD] = head = np.maximum(head * ~still[pieces.of_vertex], rigid)
    weights[:, _NECK] = neck = neck * ~(still & ~collared)[pieces.of_vertex] * (1 - head)
    return Skeleton(face.middle + face.scale * pivots.astype(np.float32), weights, JOINTS[:2], ours=neck + head > 0)


def _luggage(face: Face, pieces: Pieces, zone: Floats) -> Mask:
    """Wings, a pack or a sword: as high as the head, but far larger, and clear of the skull, which hair is not."""
    snug = snug_zone(face, zone)
    wide = ((pieces.high - pieces.low)[:, 0] > 0.3) & ~pieces.any(snug & (face.local[:, 2] > -0.17))
    return np.asarray(wide | (pieces.low[:, 1] < -0.5) & ~pieces.any(snug))


def _round_the_neck(face: Face, pieces: Pieces, neck: Floats) -> Mask:
    """A shirt is as large as luggage, but its neckline must go where the neck goes."""
    x, _, z = face.local.T
    near = (neck > 0.2) & (np.hypot(x, z + 0.08) < 0.1)
    return pieces.any(near & (x > 0.03)) & pieces.any(near & (x < -0.03)) & pieces.any(near & (z > -0.08))


def _short_of_the_back(face: Face, pieces: Pieces, zone: Floats) -> Floats:
    """On four legs the body runs on behind the head, and its back and tail are as high."""
    _, y, z = face.local.T
    long = (pieces.around_the_face & pieces.any((zone == 0) & (y > -0.3) & (z < -0.3)))[pieces.of_vertex]
    nape = float(z[long & (y > 0) & (z > -0.25)].min(initial=-0.1))
    return np.where(long, ramp(nape - 0.04, nape, z), 1)


def _pinch(face: Face, skin: Indices) -> tuple[float, float, float] | None:
    """The height, depth and width of a cartoon's neck, which is thin or right under the skull's middle.

    A human's is neither, and lies much further from the eyes.
    """
    band, tops, bottoms = np.searchsorted(_LEVELS[::-1], face.local[:, 1]), skin, np.roll(skin, 1, axis=1)
    falling = band[tops] > band[bottoms]
    starts, ends, sections = face.local[tops[falling]], face.local[bottoms[falling]], []
    for level in _LEVELS:
        crossing = (starts[:, 1] > level) & (ends[:, 1] <= level)
        start, step = starts[crossing], ends[crossing] - starts[crossing]
        if not crossing.any():
            break
        x, _, z = (start + step * (level - start[:, 1:2]) / step[:, 1:2]).T
        sections.append((np.ptp(x) * np.ptp(z), level, (z.min() + z.max()) / 2, np.ptp(x)))
    # A skin that ends so soon has no body, and its narrowest part is a chin.
    if len(sections) < len(_LEVELS):
        return None
    areas, levels, depths, widths = np.array(sections, float).T
    at = int(np.argmax(areas <= 1.2 * areas.min()))  # the top of a long neck
    skull = int(areas[: at + 1].argmax())
    centred = abs(depths[at] - depths[skull]) < _CENTRED
    under_the_face = levels[at] < face.localised(face.low)[1]
    # Skin that only tapers to its end, as a bib under a shirt does, has no neck there.
    tapers = at == len(areas) - 1
    if tapers or not (under_the_face and 0 < areas[at] < (_THICK if centred else _THIN) * areas[skull]):
        return None
    return levels[at], depths[at], widths[at]
