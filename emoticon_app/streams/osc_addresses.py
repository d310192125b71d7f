"""What OSC input and output have in common."""

from emoticon_app.channels.names import GAZE, PARTNER

PREFIX = "/emoticon/"
_OWN_PADS = {"circumplex": ("valence", "arousal"), "gaze": GAZE, "head": ("head.yaw", "head.pitch")}
# An XY pad's address, and the channels of its two arguments.
XY_PADS = {who + name: (who + x, who + y) for who in ("", PARTNER) for name, (x, y) in _OWN_PADS.items()}
