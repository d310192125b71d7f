"""Chooses, for each control, the one best way that a rig's names allow."""

from dataclasses import dataclass

import numpy as np

from emoticon_app.channels.names import SIDES, Floats
from emoticon_app.rig.naming.controls import CONTROL_INDEX, CONTROLS
from emoticon_app.rig.naming.name_index import NameIndex
from emoticon_app.rig.naming.shape_names import ShapeTable, Way

# With less of its controls, a stand-in would not be recognised.
_LEAST_SHARE = 0.24


@dataclass(frozen=True, eq=False)
class Drives:
    gains: Floats  # (control, side, name)
    jaw: Floats  # (control)
    likeness: Floats  # (control)

    def drop(self, rows: slice) -> None:
        self.gains[rows] = self.jaw[rows] = self.likeness[rows] = 0


def by_name(index: NameIndex, count: int, table: ShapeTable, has_jaw: bool) -> Drives:
    jaw, likeness = np.zeros((2, len(CONTROLS)), np.float32)
    drives = Drives(np.zeros((len(CONTROLS), len(SIDES), count), np.float32), jaw, likeness)
    for control, ways in table.controls.items():
        usable = [way for way in ways if index.possible.issuperset(way.shapes)]
        usable = [way for way in usable if way.shapes or (has_jaw and not way.controls)]
        # Between equals, a family's own spelling beats a likeness of words.
        for way in sorted(usable, key=lambda each: (-each.likeness, not all(map(index.has_exactly, each.shapes)))):
            if (bound := _bind(way, index, count)) is not None:
                row = CONTROL_INDEX[control]
                drives.gains[row], jaw[row], likeness[row] = bound, np.radians(way.jaw) * has_jaw, way.likeness
                break
    return drives


def add_stand_ins(drives: Drives, table: ShapeTable) -> None:
    """Makes controls from other controls, where that is better than what they have."""
    waiting = [(CONTROL_INDEX[name], way) for name, ways in table.controls.items() for way in ways if way.controls]
    # A stand-in may rest on another, as a consonant does on a vowel that was made from the open one.
    for row, way in waiting * 3:
        if drives.likeness[row] < way.likeness:
            rows, gains = [CONTROL_INDEX[name] for name in way.controls], np.array([*way.controls.values()])
            likeness = way.likeness * (gains @ drives.likeness[rows]) / (gains.sum() or 1)
            enough = gains @ (drives.likeness[rows] > 0) >= _LEAST_SHARE * gains.sum()
            if enough and likeness > drives.likeness[row] + 1e-6:
                drives.gains[row] = np.tensordot(gains, drives.gains[rows], 1)
                drives.jaw[row], drives.likeness[row] = gains @ drives.jaw[rows], likeness


def _bind(way: Way, index: NameIndex, count: int) -> Floats | None:
    gains = np.zeros((len(SIDES), count), np.float32)
    for pattern, gain in (way.shapes | way.also).items():
        both_eyes = way.both_eyes or pattern.startswith("vrm_look")
        found = index.find(pattern, any_sides=not both_eyes)
        if pattern in way.shapes and not all(found):
            return None
        # A shape that both sides share takes their mean.
        for row, shapes in enumerate(found):
            gains[row, shapes] += gain / 2 if both_eyes or found[0] == found[1] else gain
    return gains
