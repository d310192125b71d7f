"""Shares the lids and the mouth between whole emotions and what blinks or speaks over them.

Together they go no further than closed, or open. An emotion's shape that moves only the eyes or only the mouth gives
way. A whole face cannot, so the blink or the speech gets the room that it leaves: over wide eyes, more than 1.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import EMOTIONS, VISEMES, Floats
from emoticon_app.rig.naming.controls import CONTROL_INDEX, rows_of
from emoticon_app.rig.naming.presets import Preset
from emoticon_app.rig.structure.overlap import Overlap
from emoticon_app.rig.vroid import is_part

_LIDS, _OPEN_VOWEL, _JAW = CONTROL_INDEX["au43"], CONTROL_INDEX["viseme.aa"], CONTROL_INDEX["au27"]
_EMOTIONS, _VISEMES = rows_of(EMOTIONS), rows_of(VISEMES)
# The share of an emotion's open mouth that each viseme takes away.
_YIELDING = np.array(
    [{"viseme.sil": 0, "viseme.pp": 1, "viseme.ff": 0.9}.get(each, 0.7) for each in VISEMES], np.float32
)
# A shape with this share of its motion in one region belongs to that region.
_LOCAL = 0.8
# How far a shape closes the lids or opens the mouth.
_SLIGHT, _SHUT = 0.1, 0.7
_MOST_STRETCH = 0.6


@dataclass(frozen=True, eq=False)
class _Job:
    doing: Floats  # (shape): how far each of the job's own shapes closes the lid, or opens the mouth
    done: Floats  # the same for the emotions' shapes
    yielding: NDArray[np.bool_]

    def capped(self, weights: Floats, snaps: NDArray[np.bool_]) -> Floats:
        each = weights * self.doing
        asked, done = each.sum(axis=-1, keepdims=True), np.maximum(weights @ self.done, 0)[..., None]
        # One shape alone may go as far as it was modelled.
        room = np.maximum(each.max(axis=-1, keepdims=True, initial=1) - done, 0)
        share = np.where(snaps, asked <= room + _SLIGHT, room / np.maximum(asked, 1e-6))
        return np.where((self.doing > 0) & (asked > room), weights * share, weights)

    def stretch(self, weights: Floats) -> Floats:
        """A lid that an emotion has raised has further to go."""
        return np.asarray(np.clip(-(weights @ self.done), 0, _MOST_STRETCH)[..., None] * (self.doing > 0))


@dataclass(frozen=True, eq=False)
class Room:
    lids: tuple[_Job, _Job]
    mouth: _Job
    snaps: NDArray[np.bool_]  # (shape): of a binary expression, which has no halfway
    borrowed: Floats  # (emotion, shape): the vowels and jaw shapes that emotions are made with

    def shared(self, weights: Floats, controls: Floats) -> Floats:
        left, right = (np.minimum(weights @ lid.doing, 1)[..., None] * lid.yielding for lid in self.lids)
        speech = np.minimum(controls[..., _VISEMES, 0] @ _YIELDING, 1)[..., None]
        weights = np.maximum(weights - speech * (controls[..., _EMOTIONS, 0] @ self.borrowed), 0)
        weights = weights * (1 - np.maximum(left, right)) * (1 - speech * self.mouth.yielding)
        for job in (*self.lids, self.mouth):
            weights = job.capped(weights, self.snaps)
        # Once, where one shape closes both eyes.
        return np.asarray(weights * (1 + np.maximum(*(lid.stretch(weights) for lid in self.lids)) * ~self.snaps))


def measure_room(
    gains: Floats, names: Sequence[str], overlap: Overlap, presets: Sequence[Preset], binds: Floats
) -> Room:
    """`binds` is (preset, shape). A VRM expression that is binary, or overrides blinks or speech, does not give way."""
    snaps = np.asarray(binds[[place for place, each in enumerate(presets) if each.binary]].any(axis=0))
    overriding = {
        kind: snaps | binds[[place for place, each in enumerate(presets) if kind in each.overrides]].any(axis=0)
        for kind in ("Blink", "Mouth")
    }
    both = gains.sum(axis=1)
    blinks = both[_LIDS] > 0
    speaks = (both[[*range(_VISEMES.start, _VISEMES.stop), CONTROL_INDEX["au26"], _JAW]] > 0).any(axis=0)
    feels = both[_EMOTIONS].any(axis=0)

    def job(whole: Floats, own: NDArray[np.bool_], others: NDArray[np.bool_]) -> tuple[Floats, Floats, Floats]:
        depth, inside = overlap.along(whole, np.flatnonzero(own | others).tolist())
        return np.maximum(depth, 0) * own, depth * others, inside * others

    felt = feels & ~blinks
    _, lids_done, by_lids = job(both[_LIDS], blinks, felt)
    doing, done, by_mouth = job(both[_OPEN_VOWEL if both[_OPEN_VOWEL].any() else _JAW], speaks, feels & ~speaks)
    # A wide mouth may be most of a whole face's motion, so each must also leave the other's region alone.
    of_lids = (is_part(names, "eye") | (by_lids > _LOCAL) & (np.abs(done) < _SLIGHT)) & ~overriding["Blink"]
    of_mouth = (is_part(names, "mth") | (by_mouth > _LOCAL) & (np.abs(lids_done) < _SLIGHT)) & ~overriding["Mouth"]
    mouth, lids = _Job(doing, done, of_mouth & (done > _SLIGHT)), []
    for side in gains[_LIDS]:
        doing, done, _ = job(both[_LIDS] * (side > 0), side > 0, felt)
        # Eyes that laughter has shut stay as they are.
        lids.append(_Job(doing, done, of_lids & (np.abs(done) > _SLIGHT) & (done < _SHUT)))
    return Room((lids[0], lids[1]), mouth, snaps, both[_EMOTIONS] * (speaks & ~snaps))
