"""Where the face is: which shapes are expressions, and where they put the eyes and the mouth."""

from dataclasses import dataclass

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.rig.mapping import RigMapping
from emoticon_app.rig.naming.controls import CONTROL_INDEX
from emoticon_app.rig.structure.armature import Mask
from emoticon_app.rig.structure.model import Rig, Shape

EYES, MOUTH = ("au43", "au5", "au7", "au4", "au2"), ("au12", "au15", "au27", "viseme.aa")
# Metres on an adult. The other modules lay their distances out on a head of this size.
PUPIL_DISTANCE, _EYES_TO_MOUTH = 0.063, 0.068
_ONES = np.ones(3, np.float32)


@dataclass(frozen=True, eq=False)
class Face:
    """Of a rig that faces the front."""

    moving: Mask  # the vertices that expressions clearly move
    low: Floats
    high: Floats
    eyes: Floats | None  # (side, 3)
    middle: Floats  # between the eyes, or where they would be
    scale: Floats  # (3): against an adult's head
    local: Floats  # (vertex, 3): from the middle, as on that head

    @property
    def size(self) -> float:
        return float(max(self.high[:2] - self.low[:2])) or 1.0

    def localised(self, points: Floats) -> Floats:
        return (points - self.middle) / self.scale


def motion_of(rig: Rig, gains: Floats) -> Floats:
    """How far these weights move each vertex."""
    distances: Floats = np.linalg.norm(rig.posed(gains) - rig.positions, axis=1)
    return distances


def squared_lengths(vectors: Floats) -> Floats:
    squares: Floats = np.square(vectors) @ _ONES
    return squares


def centres(rig: Rig, mapping: RigMapping, controls: tuple[str, ...]) -> Floats | None:
    """(side, 3): the middle of what the first of these controls moves. Sided ones are preferred."""
    if (shares := _shares(rig, mapping, controls)) is None:
        return None
    return _means(shares, rig.positions)


def expressions_of(rig: Rig, mapping: RigMapping) -> list[Shape]:
    """Body types, identities and the correctives of joints are shapes too, and say nothing about the face."""
    if (named := np.asarray(mapping.gains.any(axis=(0, 1)))).sum() >= min(3, len(rig.shapes)):
        return [shape for shape, is_named in zip(rig.shapes, named, strict=True) if is_named]
    middles, spreads = np.zeros((len(rig.shapes), 3)), np.zeros(len(rig.shapes))
    for place, shape in enumerate(rig.shapes):
        shares, points = squared_lengths(shape.offsets.astype(np.float64))[None], rig.positions[shape.vertices]
        middles[place] = _means(shares, points)[0]
        spreads[place] = _means(shares, squared_lengths(points - middles[place])[:, None])[0, 0]
    # A face is where small shapes crowd together.
    seeds = middles[named] if named.any() else middles[:: len(middles) // 300 + 1]
    reaches = np.sqrt(np.square(seeds[:, None] - middles).sum(axis=-1) + spreads)
    crowding = np.quantile(reaches, 0.35, axis=1)
    kept = reaches[crowding.argmin()] <= 4 * crowding.min()
    from_middle = np.sqrt(np.square(middles - middles[kept].mean(axis=0)).sum(axis=-1) + spreads)
    kept = named | (from_middle <= 2.4 * np.median(from_middle[kept]))
    return [shape for shape, is_kept in zip(rig.shapes, kept, strict=True) if is_kept]


def clearly_moved(rig: Rig, shapes: list[Shape]) -> Mask:
    reach = np.zeros(len(rig.positions), np.float32)
    for shape in shapes:
        reach[shape.vertices] = np.maximum(reach[shape.vertices], squared_lengths(shape.offsets))
    moved: Mask = reach >= 0.15**2 * np.quantile(reach[reach > 0] if reach.any() else reach, 0.98)
    return moved


def find_face(rig: Rig, mapping: RigMapping, moving: Mask) -> Face:
    low, high = rig.positions[moving].min(axis=0), rig.positions[moving].max(axis=0)
    middle, eyes = (low + high) / 2, None
    middle[1] = low[1] + 0.7 * (high[1] - low[1])
    across = 0.45 * float(high[0] - low[0]) or 1.0
    if (shares := _shares(rig, mapping, EYES)) is not None:
        # By where they are, since one shape may close both eyes, and a modeller's left may be the viewer's.
        both = shares.sum(axis=0)
        to_the_left = rig.positions[:, 0] - _means(both[None], rig.positions)[0, 0]
        halves = np.stack([both * (to_the_left > 0), both * (to_the_left < 0)])
        eyes = _means(halves if halves.any(axis=1).all() else shares, rig.positions)
        middle, across = eyes.mean(axis=0), max(float(np.linalg.norm(eyes[0] - eyes[1])), 0.25 * across)
    scale = np.full(3, across / PUPIL_DISTANCE, np.float32)
    if eyes is not None and (mouth := centres(rig, mapping, MOUTH)) is not None:
        # Stylised faces are far longer or shorter than their eyes say; human ones differ too little to matter.
        length = float(middle[1] - mouth[:, 1].mean()) / _EYES_TO_MOUTH / scale[0]
        scale[1] *= np.interp(length, (0.4, 0.5, 0.8, 1.2, 1.6, 2.5), (0.4, 0.5, 1, 1, 1.6, 2.5))
    return Face(moving, low, high, eyes, middle, scale, (rig.positions - middle) / scale)


def _shares(rig: Rig, mapping: RigMapping, controls: tuple[str, ...]) -> Floats | None:
    bound = [gains for control in controls if (gains := mapping.gains[CONTROL_INDEX[control]]).any(axis=1).all()]
    if not bound:
        return None
    sides = next((gains for gains in bound if not np.array_equal(*gains)), bound[0])
    return np.stack([squared_lengths((rig.posed(side) - rig.positions).astype(np.float64)) for side in sides])


def _means(shares: Floats, values: Floats) -> Floats:
    return np.asarray(shares @ values / np.maximum(shares.sum(axis=1, keepdims=True), 1e-300), np.float32)
