"""Every shape as a setting of the dials, in millimetres and degrees. `*` is each side in turn.

The ears and the tuft follow only shapes that speech leaves alone, or they would flap at every syllable.
"""

from emoticon_app.rig.naming.helper_shapes import find_helper_shapes
from tools.heads.mesh import Array
from tools.puppet.dials import SIDES, Dials
from tools.puppet.forms import Part

_INNER_UP: dict[str, float] = {"brow_inner": 19, "brow_arch": -3, "lid_slant": -2, "ear_up": -16, "tuft_wilt": 6}
_JAW: dict[str, float] = {"jaw": 46, "wide": -16, "upper": 7, "corner": -9, "teeth_in": 2}
_SETTINGS: dict[str, dict[str, float]] = {
    "browDown*": {
        "brow_inner": -32, "brow_outer": -1, "brow_arch": -7, "brow_knit": 7,
        "lid": -10.5, "lid_slant": 14, "lid_flat": 0.8, "stretch": -9,
        "ear_up": -30, "ear_forward": -24, "ear_wide": -0.3, "ear_curl": 34, "tuft_straight": 0.7,
    },
    "browInnerUp": _INNER_UP,
    "browInnerUp*": _INNER_UP,
    "browOuterUp*": {
        "brow_inner": 1, "brow_outer": 16, "brow_arch": 7, "stretch": 11,
        "ear_up": 31, "ear_curl": 18, "ear_long": 6, "ear_wide": 0.1, "tuft_straight": 0.85, "tuft_wilt": -8,
    },
    "cheekPuff": {"puff": 20, "wide": -7, "upper_out": 3, "lower_out": 3},
    "cheekSquint*": {"cheek": 7, "lid": 2, "under": 15, "under_arch": 28, "ear_up": 10},
    "eyeBlink*": {"blink": 1},
    "eyeLookDown*": {"look_up": -11, "lid": -6},
    "eyeLookUp*": {"look_up": 11, "lid": 3},
    "eyeLookIn*": {"look_out": -10},
    "eyeLookOut*": {"look_out": 15},
    "eyeSquint*": {"under": 11, "under_arch": 8, "lid": -2},
    "eyeWide*": {"lid": 11, "under": -3, "iris": -0.27},
    "jawForward": {"jaw_forward": 12, "lower_out": 4},
    "jawLeft": {"jaw_left": 16, "shift": 5},
    "jawRight": {"jaw_left": -16, "shift": -5},
    "jawOpen": _JAW,
    "mouthClose": {"upper": -_JAW["upper"]},
    "mouthDimple*": {"wide": 7, "tilt": 3, "dimple": 4},
    "mouthFrown*": {"corner": -29, "wide": -5, "ear_up": -4, "ear_curl": -14, "tuft_wilt": 34},
    "mouthFunnel": {"wide": -22, "upper": 10, "lower": 11, "corner": -5, "upper_out": 9, "lower_out": 9, "teeth_in": 7},
    "mouthPucker": {"wide": -32, "corner": -6, "upper_out": 11, "lower_out": 9, "teeth_in": 4, "teeth_back": 5},
    "mouthLeft": {"shift": 20},
    "mouthRight": {"shift": -20},
    "mouthLowerDown*": {"square": 11},
    "mouthPress*": {"wide": 2, "corner": -9, "upper_out": -1.5, "lower_out": -1.5, "puff": 3},
    "mouthRollLower": {"lower_out": -6, "lift": 1, "teeth_back": 4},
    "mouthRollUpper": {"upper_out": -6, "lift": -1, "teeth_back": 2},
    "mouthShrugLower": {"lift": 6, "lower_out": 8, "wide": -5},
    "mouthShrugUpper": {"lift": 4, "upper_out": 3},
    "mouthSmile*": {"corner": 14, "wide": 13, "cheek": 4, "dimple": 2, "iris": 0.06},
    "mouthStretch*": {"wide": 15, "corner": -17},
    "mouthUpperUp*": {"snarl": 13, "corner": -3, "bared": 1},
    "noseSneer*": {"sneer": 8, "lift": 4, "corner": -5, "brow_inner": -5, "under": 4, "lid": -3, "flare": 1.5},
    "tongueOut": {"tongue": 1, "jaw": 11, "upper": 3, "teeth_in": 5},
    "lipsPart": {"jaw": 8, "upper": 3, "lower": 4, "corner": -6},
    "lipsTighten": {"wide": -10, "corner": -10},
    "nasolabialDeepen*": {"dimple": 3, "flare": 1},
    "nostrilDilate*": {"flare": 3},
    "tears": {"wet": 1, "drops": 1},
    "blush": {"blush": 1, "cheek": 1},
    "pallor": {"pallor": 1, "cheek": -1},
    "breathIn": {"breath": 6},
    "breathOut": {"breath": -4},
    "swayLeft": {"swing_round": 42, "swing_left": 12},
    "swayRight": {"swing_round": -42, "swing_left": -12},
    "swayUp": {"swing_up": 32, "swing_forward": -28, "stretch": 12},
    "swayDown": {"swing_up": -38, "swing_forward": 28, "stretch": -12},
    "swayTiltLeft": {"swing_left": 34},
    "swayTiltRight": {"swing_left": -34},
}  # fmt: skip
# In-betweens and correctives, with what each has beyond its parents' dials.
_HELPERS: dict[str, dict[str, float]] = {
    **{f"eyeBlink*_at{stop}": {} for stop in (25, 50, 75)},
    **{
        f"eyeBlink*_with_{other}*": {}
        for other in (
            "eyeWide", "eyeSquint", "cheekSquint", "browDown", "browInnerUp", "noseSneer", "eyeLookUp", "eyeLookDown",
            "browDown*_with_browInnerUp", "browDown*_with_eyeWide",
        )
    },
    "browDown*_with_browOuterUp*": {"ear_up": -20},
    "browDown*_with_eyeWide*": {"iris": -0.1, "tuft_straight": 0.4},
    # Worry: the brows slant the other way from anger's, and the ears hang.
    "browDown*_with_browInnerUp*": {
        "brow_inner": 27, "brow_outer": -14, "brow_arch": -2, "lid": 9, "lid_slant": -21,
        "lid_flat": -0.25, "ear_up": -30, "ear_forward": 26, "ear_curl": -50, "ear_long": 8, "ear_wide": 0.15,
        "tuft_straight": -0.7, "tuft_wilt": 10, "corner": -8,
    },
    "browInnerUp*_with_browOuterUp*": {"brow_inner": -4, "brow_arch": 3, "ear_up": 8},
    "lipsPart_with_mouthSmile*": {"lower": 11, "jaw": 9, "corner": 10},
    "jawOpen_with_mouthSmile*": {"corner": 14, "wide": 10},
    "mouthFunnel_with_mouthPucker": {"upper": 14, "lower": 20},
    "lipsPart_with_browOuterUpRight": {"upper": 9, "lower": 5, "wide": -14},
    "jawOpen_at25": {"wide": -5, "corner": -4},
    # The paws join in where only anticipation and trust bring the face.
    "eyeSquint*_at35": {},
    "cheekSquintRight_at40": {},
    "browInnerUpRight_at12": {},
    "browInnerUpRight_at40": {},
    "cheekSquintRight_at40_with_browInnerUpRight_at40": {"heart": 1, "ear_curl": -14},
    "browOuterUp*_with_eyeSquint*_at35": {"paws": 1.2},
    "mouthFrown*_with_noseSneer*": {"queasy": 1, "brow_outer": -4, "brow_inner": -11, "brow_knit": 4, "corner": 9},
    "tears_at40": {"drops": -0.4, "wet": 0.25},
}  # fmt: skip


def _by_side(table: dict[str, dict[str, float]]) -> dict[str, Dials]:
    return {
        name.replace("*", word): Dials.of(values, side)
        for name, values in table.items()
        for word, side in (SIDES.items() if "*" in name else [("", 0)])
    }


SHAPES = _by_side(_SETTINGS) | _by_side(_HELPERS)


def differences(part: Part) -> tuple[Array, list[Array]]:
    """The resting state, and what each shape adds. A helper adds only what its parents do not."""
    names, dials = list(SHAPES), list(SHAPES.values())
    rest = part.state(Dials())
    added = [part.state(each) - rest for each in dials]
    # ARKit's `mouthClose` shuts the lips over an open jaw.
    jaw, close = names.index("jawOpen"), names.index("mouthClose")
    added[close] = part.state(dials[jaw] + dials[close] + Dials.of({"seal": 1})) - rest - added[jaw]
    in_betweens, correctives = find_helper_shapes(names)
    for between in in_betweens:
        together = dials[between.parent] * between.stops[1] + dials[between.shape]
        added[between.shape] = part.state(together) - rest - added[between.parent] * between.stops[1]
    for corrective in sorted(correctives, key=lambda each: len(each.parents)):
        lesser = [*corrective.parents, *(each.shape for each in correctives if {*each.parents} < {*corrective.parents})]
        lesser = [each for each in lesser if each not in {between.shape for between in in_betweens}]
        together = sum((dials[each] for each in lesser), dials[corrective.shape])
        added[corrective.shape] = part.state(together) - rest - sum(added[each] for each in lesser)
    return rest, added
