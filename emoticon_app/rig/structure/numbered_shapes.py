"""Which meshes mean the same thing by a name that is only a number, such as Blender's `Key 1`.

Every object counts from 1, so such a name joins two meshes only if they were keyed as one.
"""

import re
from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.rig.structure.model import Shape

# The Blender add-on's `names.py` reads the names that are made here.
_NUMBERED = re.compile(r"(?i)(key|target|morph|morphtarget|shape|blendshape|clé|clave|chave|ключ|キー|键)?[ _.]?\d+")
_NEAR, _TOUCHING = 0.15, 0.03  # of the larger of two moving regions
_MOST_ERROR, _SAMPLES = 0.35, 200
_MOST_MESHES = 64  # every pair is compared

Keys = Mapping[str, Shape]


def is_numbered(name: str) -> bool:
    return bool(_NUMBERED.fullmatch(name))


def owned_name(owner: str, name: str) -> str:
    return f"{owner}: {name}" if owner and is_numbered(name) else name


def with_owners(name: str, names: Sequence[str]) -> list[str]:
    """The shapes that a number stands for, on a rig where its meshes were told apart."""
    return [each for each in names if each.endswith(f": {name}")] if is_numbered(name) and name not in names else []


def keyed_apart(meshes: Mapping[int, Keys], positions: Floats) -> list[list[int]]:
    """Takes each mesh's numbered shapes. Returns the groups that were keyed as one, or none if no name would clash."""
    moving = {mesh: {name for name, shape in keys.items() if shape.offsets.any()} for mesh, keys in meshes.items()}
    groups = {mesh: [mesh] for mesh in meshes if moving[mesh]}
    if len(groups) > _MOST_MESHES:
        return []
    pairs = [(one, other) for one, other in combinations(groups, 2) if moving[one] & moving[other]]
    # A mesh that was cut from another keeps all its keys, even those that leave it still.
    cut = [
        (one, other)
        for one, other in pairs
        if meshes[one].keys() == meshes[other].keys() and len(moving[one] & moving[other]) < len(meshes[one])
    ]
    for one, other in (*cut, *pairs):
        if groups[one] is groups[other]:
            continue
        # A brow may come down just as the lid below it does, so unlike lists of keys need a seam.
        gap, shared = _NEAR if meshes[one].keys() == meshes[other].keys() else _TOUCHING, moving[one] & moving[other]
        votes = (_as_one(meshes[one][name], meshes[other][name], positions, gap) for name in shared)
        if (one, other) in cut or np.mean(list(votes)) > 0.5:
            both = sorted(groups[one] + groups[other])
            groups |= dict.fromkeys(both, both)
    if all(groups[one] is groups[other] for one, other in pairs):
        return []
    return [group for mesh, group in groups.items() if mesh == group[0]]


def _as_one(one: Shape, other: Shape, positions: Floats, gap: float) -> bool:
    """Whether the two move side by side, and alike where they are nearest."""
    from scipy.spatial import KDTree

    small, large = sorted((one, other), key=lambda each: float(np.ptp(positions[each.vertices], axis=0).max()))
    every, region = slice(None, None, len(small.vertices) // _SAMPLES + 1), positions[large.vertices]
    distances, nearest = KDTree(region).query(positions[small.vertices[every]])
    near = distances <= min(gap * np.ptp(region, axis=0).max(), np.quantile(distances, 0.25))
    ours, theirs = small.offsets[every][near], large.offsets[nearest[near]]
    return bool(np.linalg.norm(ours - theirs) < _MOST_ERROR * np.linalg.norm(ours + theirs) / 2)
