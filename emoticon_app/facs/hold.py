"""What the `HOLD` channels do to a face. At 0 they do nothing. Takes record them, so their meaning must not change."""

import numpy as np

from emoticon_app.channels.hold import HOLD
from emoticon_app.channels.names import UNITS, Floats
from emoticon_app.facs.pose import sided_units

_UPPER = dict.fromkeys(("au1", "au2", "au4", "au5", "au7", "au43"), 1.0)
_LOWER = dict.fromkeys((unit for unit in UNITS if unit not in _UPPER), 1.0)
# A channel at 1 or -1, and the share by which the felt units then grow.
_GROWN: dict[tuple[str, int], dict[str, float]] = {
    ("life.upper", 1): _UPPER,
    ("life.upper", -1): dict.fromkeys(_UPPER, -1),
    ("life.lower", 1): _LOWER,
    ("life.lower", -1): dict.fromkeys(_LOWER, -1),
    ("life.brow.outer", -1): {"au2": -1},
    ("life.lids", 1): {"au7": -1, "au43": -1},
    ("life.lids", -1): {"au5": -1},
    ("life.lips", 1): {"au24": -1},
    ("life.lips", -1): dict.fromkeys(("au16", "au25", "au26", "au27"), -1),
}
# The same for the units that it plays, which show on a face that feels nothing and on a rig of whole emotions.
_PLAYED: dict[tuple[str, int], dict[str, float]] = {
    ("life.brow.inner", 1): {"au1": 1},
    ("life.brow.inner", -1): {"au4": 1},
    ("life.brow.outer", 1): {"au2": 1},
    ("life.lids", 1): {"au5": 1},
    ("life.lids", -1): {"au7": 1, "au6": 0.25},
    ("life.nose", 1): {"au38": 1},
    ("life.nose", -1): {"au9": 1, "au10": 0.5},
    ("life.lips", 1): {"au25": 1, "au26": 0.4},
    ("life.lips", -1): {"au24": 1, "au28": 0.2},
    ("life.corners", 1): {"au12": 1, "au6": 0.5},
    ("life.corners", -1): {"au14": 1},
    ("life.chin", 1): {"au17": 1},
    ("life.chin", -1): {"au20": 1},
}
_EFFECTS = np.array(
    [
        [sided_units(table.get((name, sign), {})).ravel() for table in (_GROWN, _PLAYED)]
        for sign in (1, -1)
        for name in HOLD
    ]
).reshape(2 * len(HOLD), -1)
_SKEW, _SHOULDERS = HOLD.index("life.skew"), HOLD.index("life.shoulders")
_SIDES = np.array([1, -1], np.float32)


def held(felt: Floats, played: Floats, shoulders: Floats, hold: Floats) -> tuple[Floats, Floats, Floats]:
    """The felt units, the played ones and the shoulders, moved by (..., hold channel)."""
    effects = np.maximum(np.concatenate((hold, -hold), axis=-1), 0) @ _EFFECTS
    effects = effects.reshape(*hold.shape[:-1], 2, len(UNITS), 2)
    sides = 1 + hold[..., _SKEW, None, None] * _SIDES
    # Limited before the skew, or a face at full strength would have two equal sides.
    grown = np.minimum(felt * np.maximum(1 + effects[..., 0, :, :], 0), 1)
    return grown * sides, played + effects[..., 1, :, :] * sides, shoulders + hold[..., _SHOULDERS]
