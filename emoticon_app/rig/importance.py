"""Which of a rig's shapes a viewer notices most, and which matter most to one take."""

import logging
from collections.abc import Iterable, Sequence
from itertools import chain, zip_longest

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import EMOTIONS, Floats
from emoticon_app.emotion.circumplex import FEELINGS
from emoticon_app.facs.expressions import ExpressionTable
from emoticon_app.facs.pose import UNIT_INDEX, Pose, sided_units
from emoticon_app.facs.visibility import RATED, UNCHANGED
from emoticon_app.rig.mapping import RigMapping
from emoticon_app.rig.naming.shape_names import plain_name
from emoticon_app.rig.retarget import retarget, unit_weights
from emoticon_app.rig.structure.model import Rig

log = logging.getLogger(__name__)

_HIGHEST_RATING = 9
_PRESENT = 0.1


def _displacement(offsets: Floats) -> float:
    """Equation 1 of Carrigan et al."""
    return float(np.linalg.norm(offsets, axis=1).sum() / np.sqrt(3))


def shape_visibility(rig: Rig, mapping: RigMapping) -> NDArray[np.float64]:
    """Each shape's predicted rating at full weight, from 1.42 (unchanged) to 9.

    A shape that makes a rated unit takes that unit's rating, less for being only a part of it. The others are rated
    by their displacement, on a scale fitted to this rig's own rated units.
    """
    moved = np.array([_displacement(shape.offsets) for shape in rig.shapes])
    rated, measures = dict[int, float](), []
    for unit, line in RATED.items():
        # The study's open mouth is the jaw's whole range.
        name = "au27" if unit == "au26" else unit
        if name in UNIT_INDEX and mapping.likeness[UNIT_INDEX[name]] == 1:
            gains = np.abs(mapping.gains[UNIT_INDEX[name]]).sum(axis=0)
            whole, above = float(gains @ moved), sum(line) - UNCHANGED
            measures.append((np.sqrt(whole), above))
            rated |= {shape: above * np.sqrt(moved[shape] / whole) for shape in map(int, np.flatnonzero(gains))}
    sizes, ratings = np.array(measures or [(np.sqrt(moved.max()), 4.0)]).T
    visibility: NDArray[np.float64] = np.sqrt(moved) * (sizes @ ratings) / (sizes @ sizes)
    visibility[list(rated)] = list(rated.values())
    return np.minimum(UNCHANGED + visibility, _HIGHEST_RATING)


def nonlinearity(rig: Rig, mapping: RigMapping) -> dict[str, float]:
    """Cosker et al.'s measure per unit: the vertices' distance from a straight path, as a share of the largest."""
    helpers = [each.shape for each in mapping.in_betweens] + [each.shape for each in mapping.correctives]
    along = np.linspace(0, 1, 21, dtype=np.float32)
    totals = {}
    for unit in (name for name, index in UNIT_INDEX.items() if mapping.likeness[index]):
        weights = unit_weights(sided_units({unit: 1}) * along[:, None, None], mapping)
        off_line = np.zeros_like(weights)
        off_line[:, helpers] = (weights - along[:, None] * weights[-1])[:, helpers]
        totals[unit] = sum(
            _displacement(rig.posed(row) - rig.positions) for row in off_line if np.abs(row).max() > 1e-5
        )
    largest = max(totals.values(), default=0) or 1
    return {unit: total / largest for unit, total in totals.items()}


def shapes_to_keep(
    most: int, poses: Iterable[Pose], table: ExpressionTable, rig: Rig, mapping: RigMapping
) -> list[int]:
    """The core units of the take's emotions first, then by visibility times use. Left and right stay together."""
    peak, power, felt = np.zeros(len(rig.shapes)), np.zeros(len(rig.shapes)), np.zeros(len(EMOTIONS))
    frames = 0
    for pose in poses:
        weights = retarget(pose, mapping)
        peak, power = np.maximum(peak, weights.max(axis=0)), power + np.square(weights).sum(axis=0)
        felt, frames = np.maximum(felt, pose.emotions.max(axis=0)), frames + len(weights)
    # Between the peak and the RMS, so that a brief but strong expression is not averaged away.
    worth = (shape_visibility(rig, mapping) - UNCHANGED) * (np.sqrt(peak * np.sqrt(power / frames)) + 1e-9)

    cores = [table.feelings[FEELINGS[emotion]].core for emotion in np.argsort(-felt) if felt[emotion] >= _PRESENT]
    by_turns = [unit for unit in chain.from_iterable(zip_longest(*cores)) if unit]
    protected = [
        shape for unit in by_turns for shape in np.flatnonzero(mapping.gains[UNIT_INDEX[unit]].any(axis=0) & (peak > 0))
    ]
    parents = {each.shape: {each.parent} for each in mapping.in_betweens} | {
        each.shape: set(each.parents) for each in mapping.correctives
    }
    pairs = _pairs(mapping.names)

    kept: set[int] = set()
    for shape in [*protected, *np.argsort(-worth, kind="stable")]:
        wanted = pairs[shape].union(*(parents.get(each, ()) for each in pairs[shape]))
        if len(kept | wanted) <= most:
            kept |= wanted
    # Half of a pair is a poor use of the last place, unless it is the only place.
    kept = kept or {int(worth.argmax())}
    if not kept.issuperset(protected):
        log.warning(
            "the core units of this take's emotions need %d shapes; %d leaves some out", len(set(protected)), most
        )
    return sorted(map(int, kept))


def _pairs(names: Sequence[str]) -> list[set[int]]:
    """Each shape with its mirror image."""
    sideless = [plain_name(name).replace("left", "*").replace("right", "*") for name in names]
    groups: dict[str, set[int]] = {}
    for shape, name in enumerate(sideless):
        groups.setdefault(name, set()).add(shape)
    return [groups[name] for name in sideless]
