"""What a rig can and cannot show."""

import numpy as np

from emoticon_app.channels.names import EMOTIONS, UNITS
from emoticon_app.emotion.circumplex import FEELINGS
from emoticon_app.facs.expressions import ExpressionTable
from emoticon_app.facs.visibility import unit_visibility
from emoticon_app.rig.controls import CONTROL_INDEX
from emoticon_app.rig.mapping import RigMapping


def coverage(mapping: RigMapping, table: ExpressionTable) -> dict[str, float]:
    """For each emotion, the share of its three forms' visibility that the rig can make, or its own shape's likeness."""
    shares, likeness = {}, mapping.likeness[: len(UNITS)] * mapping.felt
    for emotion in FEELINGS[: len(EMOTIONS)]:
        needed = unit_visibility(table.feelings[emotion].forms()).sum(axis=(0, 2))
        by_units = float(needed @ likeness / needed.sum()) if needed.any() else 1.0
        shares[str(emotion)] = max(by_units, float(mapping.likeness[CONTROL_INDEX[emotion]]))
    return shares


def missing_units(mapping: RigMapping) -> list[str]:
    """The units without a shape of their own, most visible first."""
    visibility = unit_visibility(np.ones((len(UNITS), 2)))[:, 0]
    return [UNITS[unit] for unit in np.argsort(-visibility, kind="stable") if mapping.likeness[unit] < 1]
