"""The channels of a tracked face, and those that say how much of it shows."""

from emoticon_app.channels.names import ARKIT_SHAPES, EMOTIONS, HEAD, own_name

# A face as a tracker sees it: ARKit's weights, then the head's angles.
FACE_PARTS = (*ARKIT_SHAPES, *HEAD)
TRACKED_FACE = tuple(f"tracked.{name}" for name in FACE_PARTS)
FOUND, TALKING = "tracked.found", "tracked.talking"
TRACKED_FEELINGS = tuple(f"tracked.{name}" for name in EMOTIONS)
TRACKED = (*TRACKED_FACE, FOUND, TALKING, *TRACKED_FEELINGS)

TRACKER, TRACKER_FEELING = "tracker", "tracker.feeling"
TRACKER_REGIONS = ("head", "eyes", "lids", "brows", "mouth")
REGION_SHARES = tuple(f"tracker.{region}" for region in TRACKER_REGIONS)
TRACKER_MIX = (TRACKER, *REGION_SHARES, TRACKER_FEELING)

_ALL = frozenset((*TRACKED, *TRACKER_MIX))


def is_trackers(channel: str) -> bool:
    return own_name(channel) in _ALL


def region_of_part(part: str) -> str:
    """The cheeks and the nose go with the mouth."""
    starts = {"head": "head", "eyeLook": "eyes", "eye": "lids", "brow": "brows"}
    return next((region for start, region in starts.items() if part.startswith(start)), "mouth")
