"""What a rig can and cannot show."""

from collections.abc import Collection

import numpy as np

from emoticon_app.channels.names import EMOTIONS, UNITS
from emoticon_app.emotion.circumplex import FEELINGS
from emoticon_app.facs.expressions import ExpressionTable
from emoticon_app.facs.visibility import unit_visibility
from emoticon_app.rig.mapping import OwnMapping, RigMapping
from emoticon_app.rig.naming.controls import CONTROL_INDEX, CONTROLS
from emoticon_app.rig.structure.model import Rig

_FAINT = 0.15  # of an emotion; a VRM with only the usual presets makes a fifth of its weakest
_NEEDED_MOST = ("joy", "au12", "au43", "au27", "viseme.aa", "au4", "au1", "au2", "au15", "au5")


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


def by_need(controls: Collection[str]) -> list[str]:
    """Those that a face needs most come first, and then the most visible."""
    visible = (UNITS[unit] for unit in np.argsort(-unit_visibility(np.ones((len(UNITS), 2)))[:, 0], kind="stable"))
    return [each for each in dict.fromkeys((*_NEEDED_MOST, *visible, *CONTROLS)) if each in controls]


def wanted_controls(mapping: RigMapping) -> list[str]:
    """What is worth looking for among a rig's shapes: all that has only a substitute, or only one side."""
    sought = {*EMOTIONS, "au43", "viseme.aa"} if mapping.by_whole_emotions else {*UNITS} - {"au26"}
    lopsided = mapping.gains.any(axis=2).sum(axis=1) == 1
    lacking = (mapping.likeness < 1) | lopsided
    return by_need({each for each in sought if lacking[CONTROL_INDEX[each]]})


def open_guesses(mapping: RigMapping, guessed: Collection[str], own: OwnMapping) -> list[str]:
    """The guessed shapes that move with a control, and that the user has neither confirmed nor mended."""
    driven = zip(mapping.names, np.count_nonzero(mapping.gains, axis=(0, 1)), strict=True)
    return [name for name, moves in driven if moves and name in guessed and name not in own.shapes]


def shortcomings(rig: Rig, mapping: RigMapping, table: ExpressionTable, guesses: Collection[str] = ()) -> list[str]:
    """Why it can show little, the gravest first. There are none for a rig that merely lacks a few units."""

    def has(*controls: str) -> bool:
        return any(mapping.likeness[CONTROL_INDEX[control]] for control in controls)

    count, found = len(mapping.names), list[str]()
    if not mapping.gains.any():
        shapes = f"none of its {count} shapes is" if count > 1 else "its one shape is not"
        found.append(f"{shapes} recognised, so its face stays still")
    else:
        smiles = has("joy") or (has("au12") and mapping.felt[CONTROL_INDEX["au12"]])
        faint = [name for name, share in coverage(mapping, table).items() if share < _FAINT and name != "joy"]
        found += ["joy cannot smile"] * (not smiles)
        found += ["it cannot blink"] * (not has("au43"))
        found += ["its mouth cannot open"] * (not has("au26", "au27", "viseme.aa"))
        found += [f"it barely shows {', '.join(faint)}"] * bool(faint)
    if "head" not in rig.skeleton.joints or not rig.skeleton.weights.any():
        found.append("its head cannot turn")
    if guesses:
        how = "were guessed from how they move" if len(guesses) > 1 else "was guessed from how it moves"
        found.append(f"{'all' if len(guesses) == count > 1 else len(guesses)} of its {count} shapes {how}")
    return found
