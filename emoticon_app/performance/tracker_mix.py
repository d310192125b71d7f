"""How much of a tracked face shows, region by region, and what yields to it. No memory; one row or many."""

import numpy as np

from emoticon_app.channels import tracked
from emoticon_app.channels.layout import column_of, columns_of
from emoticon_app.channels.names import ARKIT_SHAPES, GAZE, HEAD, Floats
from emoticon_app.facs.pose import HEAD_RANGE
from emoticon_app.facs.tracked_face import TRACKED_HEAD_RANGE, TrackedFace

# What the character does by itself in each region.
_OWN_MOTION = {
    "head": (
        *(f"life.{name}" for name in (*HEAD, "follow.x", "follow.y")),
        *(f"accent.{name}" for name in ("yaw", "pitch", "roll")),
    ),
    "eyes": tuple(f"life.{name}" for name in GAZE),
    "lids": ("life.blink", "life.lids", "accent.blink"),
    "brows": ("life.brow.inner", "life.brow.outer", "accent.brows"),
    "mouth": ("life.nose", "life.lips", "life.corners", "life.chin"),
}
_YIELDING = columns_of(name for names in _OWN_MOTION.values() for name in names)
_YIELDS_TO = np.array([tracked.TRACKER_REGIONS.index(region) for region, names in _OWN_MOTION.items() for _ in names])
_REGION_OF = np.array([tracked.TRACKER_REGIONS.index(tracked.region_of_part(part)) for part in tracked.FACE_PARTS])
_FACE, _SHARES, _FEELINGS, _GAZE, _HEAD = map(
    columns_of, (tracked.TRACKED_FACE, tracked.REGION_SHARES, tracked.TRACKED_FEELINGS, GAZE, HEAD)
)
_ANY_SIGN = columns_of((*tracked.TRACKED_FACE, tracked.FOUND))
_MASTER, _FEELING, _FOUND, _TALKING = map(
    column_of, (tracked.TRACKER, tracked.TRACKER_FEELING, tracked.FOUND, tracked.TALKING)
)
_MOUTH = tracked.TRACKER_REGIONS.index("mouth")


def tracked_feelings(channels: Floats) -> Floats | None:
    """(..., emotion)"""
    if not np.count_nonzero(gain := channels[..., _FEELING, None]):
        return None
    feelings: Floats = channels.take(_FEELINGS, axis=-1) * (2 * gain * channels[..., _MASTER, None])
    return feelings


def with_tracked_face(channels: Floats) -> tuple[Floats, TrackedFace | None]:
    """The channels, with the tracked head and gaze in them and idle life giving way; and the rest of that face."""
    if not np.count_nonzero(channels.take(_ANY_SIGN, axis=-1)):
        return channels, None
    shares = channels.take(_SHARES, axis=-1) * channels[..., _MASTER, None]
    shown = channels.take(_FACE, axis=-1) * shares.take(_REGION_OF, axis=-1)
    face = TrackedFace.of(shown[..., : len(ARKIT_SHAPES)], channels[..., _TALKING] * shares[..., _MOUTH])
    channels = channels.copy()
    channels[..., _YIELDING] *= 1 - channels[..., _FOUND, None] * shares.take(_YIELDS_TO, axis=-1)
    channels[..., _GAZE] += face.gaze
    channels[..., _HEAD] += shown[..., len(ARKIT_SHAPES) :] * (TRACKED_HEAD_RANGE / HEAD_RANGE)
    return channels, face
