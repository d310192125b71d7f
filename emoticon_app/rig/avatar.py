"""What a program that poses its own copy of a character needs to be told about its bones."""

from dataclasses import dataclass, field

from emoticon_app.rig.eyes import FULL_REACH, EyeReach

Vector = tuple[float, float, float]
Turn = tuple[Vector, Vector, Vector]
_NO_TURN: Turn = ((1, 0, 0), (0, 1, 0), (0, 0, 1))


@dataclass(frozen=True)
class RestingBone:
    offset: Vector  # metres from its parent, along the parent's axes
    parents_turn: Turn = _NO_TURN  # both against the world
    turn: Turn = _NO_TURN


# An adult's, since a receiver that applies an offset of zero pulls the head into the chest.
USUAL_BONES = {
    "neck": RestingBone((0, 0.13, -0.02)),
    "head": RestingBone((0, 0.08, 0.01)),
    "eye.left": RestingBone((0.03, 0.06, 0.04)),
    "eye.right": RestingBone((-0.03, 0.06, 0.04)),
}


@dataclass(frozen=True)
class Avatar:
    """Y up, facing +Z, with its left at +X."""

    bones: dict[str, RestingBone] = field(default_factory=USUAL_BONES.copy)  # by joint; those that it has
    eye_reach: EyeReach = FULL_REACH
