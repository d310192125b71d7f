"""Where a head ends, by geometry alone: at a plane from under the chin to the nape."""

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.easing import smoothstep
from emoticon_app.rig.anatomy.face import Face
from emoticon_app.rig.anatomy.pieces import Pieces
from emoticon_app.rig.structure.armature import Mask


def head_zone(face: Face) -> Floats:
    """How much of each vertex lies in the head, were it all one skin."""
    x, y, z = face.local.T
    inside = ramp(-0.05, 0.005, above_the_throat(y, z)) * np.maximum(ramp(0.11, 0.07, np.abs(x)), ramp(-0.1, -0.07, y))
    # Wings, raised hands and the furniture of a scene are as high as the head.
    return inside * ramp(0.5, 0.35, np.maximum(np.abs(x), np.abs(z + 0.08)))


def snug_zone(face: Face, zone: Floats) -> Mask:
    """Too near the skull for a wing, a raised hand or a sword on the back."""
    return np.asarray((zone > 0.5) & (np.abs(face.local[:, 0]) < 0.11) & (np.abs(face.local[:, 2] + 0.07) < 0.14))


def head_pieces(face: Face, pieces: Pieces, zone: Floats) -> Mask:
    """The vertices of pieces that go with the head as wholes: teeth, a beard, earrings, hair, a hat."""
    x, y, z = face.local.T
    in_the_throat = (above_the_throat(y, z) < -0.05) & (np.hypot(x, z + 0.06) < 0.045)
    skin = pieces.any(in_the_throat) | (pieces.low[:, 1] < -0.6)
    rigid: Mask = (pieces.balls | ((pieces.mean(zone) > 0.5) & ~skin))[pieces.of_vertex]
    return rigid


def above_the_throat(y: Floats, z: Floats) -> Floats:
    # Level in front of the face, or the plane would fall away down a snout and rise up a ponytail.
    return np.asarray(y + 0.128 + 0.33 * z.clip(-0.24, 0.06))


def ramp(start: float, end: float, values: Floats) -> Floats:
    along = np.clip((values - start) / (end - start), 0, 1)
    return np.asarray(smoothstep(along))
