"""Shapes of separate pieces, such as teeth, lashes or a beard, that go along with a shape of the skin."""

from collections.abc import Collection
from typing import Any

import numpy as np

from emoticon_app.rig.guessing.frames import Movement
from emoticon_app.rig.guessing.survey import Survey
from emoticon_app.rig.structure.model import Rig

_FARTHEST = 0.4  # in distances between the pupils
_MOST_ERROR = 0.45
_CLEAR, _AS_GOOD = 0.8, 0.2
_SAMPLES = 150


def followers(rig: Rig, survey: Survey, leaders: Collection[int], free: Collection[int]) -> dict[int, int]:
    """From follower to leader, by the survey's rows."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components
    from scipy.spatial import KDTree

    triangles = rig.triangles
    edges = np.ones(2 * len(triangles), bool), (triangles[:, :2].ravel(), triangles[:, 1:].ravel())
    piece_of = connected_components(coo_array(edges, shape=(len(rig.positions),) * 2), directed=False)[1]
    pieces = [set(piece_of[each.vertices].tolist()) for each in survey.movements]
    seen = np.count_nonzero(survey.subject.pictures[:, 1], axis=(1, 2))
    best, pairs = survey.likeness.max(axis=1), []
    for leader in leaders:
        # A drawn brow may rise just as the lid below it does, and is still a brow.
        no_other = (best < _CLEAR) | (survey.likeness[:, survey.likeness[leader].argmax()] > best - _AS_GOOD)
        lesser = no_other & (seen < seen[leader])
        apart = [row for row in free if lesser[row] and pieces[row].isdisjoint(pieces[leader])]
        tree = KDTree(survey.movements[leader].positions) if apart else None
        pairs += [(_error(tree, survey.movements[leader], survey.movements[row], survey), row, leader) for row in apart]
    found: dict[int, int] = {}
    for error, row, leader in sorted(pairs):
        taken = row in found or leader in found or row in found.values()
        if error < _MOST_ERROR and not taken and pieces[row].isdisjoint(pieces[leader]):
            found[row], pieces[leader] = leader, pieces[leader] | pieces[row]
    return found


def _error(tree: Any, leader: Movement, follower: Movement, survey: Survey) -> float:
    """How unlike the nearest skin it moves, as a share of its own movement."""
    every = slice(None, None, len(follower.positions) // _SAMPLES + 1)
    offsets = follower.offsets[every] / follower.travel
    distances, nearest = tree.query(follower.positions[every], distance_upper_bound=_FARTHEST * survey.frame.unit)
    near = np.isfinite(distances)
    skin = leader.offsets[nearest * near] * near[:, None] / follower.travel
    return float(np.linalg.norm(offsets - skin) / np.linalg.norm(offsets))
