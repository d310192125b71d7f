"""A gamepad's controls, in the order of SDL's numbers. They are named by their places on an Xbox pad."""

AXES = (
    "left stick left-right",
    "left stick up-down",
    "right stick left-right",
    "right stick up-down",
    "left trigger",
    "right trigger",
)
BUTTONS = (
    "A", "B", "X", "Y", "Back", "Guide", "Start", "left stick click", "right stick click", "left bumper",
    "right bumper", "D-pad up", "D-pad down", "D-pad left", "D-pad right", "Share", "paddle 1", "paddle 2", "paddle 3",
    "paddle 4", "touchpad click",
)  # fmt: skip
CONTROL_NAMES = {"axis": AXES, "button": BUTTONS}
STICK_AXES = 4  # they come first, in pairs
