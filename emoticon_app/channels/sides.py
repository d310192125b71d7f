"""Left for right."""

import re

from emoticon_app.channels.names import own_name

_SIDEWAYS = ("gaze.x", "head.yaw", "head.roll", "accent.yaw", "accent.roll")
_SIDE = re.compile(r"(?<=\.)(left|right)$|Left|Right|(?<=[._])[LR]$")
_OTHER = {"left": "right", "Left": "Right", "L": "R", "right": "left", "Right": "Left", "R": "L"}


def mirrored(channel: str) -> tuple[str, int]:
    """The channel that does the same in a mirror, and the sign of its values."""
    return _SIDE.sub(lambda side: _OTHER[side[0]], channel), -1 if own_name(channel) in _SIDEWAYS else 1
