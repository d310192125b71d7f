"""Bakes how much of the room and of the key light each skin vertex sees."""

import numpy as np
import trimesh

from emoticon_app.render.programs import KEY_LIGHT
from tools.heads.mesh import Array, Ints, unit, vectors

_KEY_HALF_ANGLE = np.radians(24)


def _cone(count: int, half_angle: float) -> Array:
    """Evenly spread directions round the key light."""
    step = np.arange(count) + 0.5
    height, turn = 1 - (1 - np.cos(half_angle)) * step / count, step * np.pi * (3 - np.sqrt(5))
    radius, axis = np.sqrt(1 - height**2), np.array(KEY_LIGHT)
    sideways = unit(np.cross(axis, (0, 1, 0)))
    directions: Array = vectors(radius * np.cos(turn), radius * np.sin(turn), height) @ [
        sideways,
        np.cross(axis, sideways),
        axis,
    ]
    return directions


def light_seen(scene: Array, triangles: Ints, points: Array, normals: Array) -> Array:
    """(point, 2). Every call uses the same rays, so the difference between two poses holds no noise."""
    caster = trimesh.Trimesh(scene, triangles, process=False).ray
    shares: list[Array] = []
    for directions in (_cone(128, np.pi), _cone(24, _KEY_HALF_ANGLE)):
        facing = np.maximum(normals @ directions.T, 0)
        point, ray = np.nonzero(facing > 0.08)
        blocked = caster.intersects_any(points[point] + normals[point] * 0.15, directions[ray])
        lost = np.bincount(point, facing[point, ray] * blocked, len(points))
        offered = np.bincount(point, facing[point, ray], len(points))
        # Where the key only grazes the skin, trust the room's figure instead.
        prior = 1 - shares[0] if shares else 0
        shares.append(1 - (lost + 0.5 * prior) / (offered + 0.5))
    return np.column_stack(shares)
