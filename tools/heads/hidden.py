"""Drops covered skin and buried hair, which would cost as much to draw as the rest."""

from dataclasses import replace

import numpy as np
import trimesh
from numpy.typing import NDArray

from tools.heads.hair import into_hair, padding
from tools.heads.head import Change, Head
from tools.heads.mesh import Array, relaxed, unit, vertex_normals
from tools.heads.piece import Piece
from tools.heads.template import neckline

_RAYS, _VIEWS = 96, 1200


def without_hidden(skin: Piece, head: Head, hair: Piece) -> Piece:
    t = head.template
    # A ring is left round whatever shows, so that no edge of the cut does.
    covered = relaxed((~_under_hair(head, hair)).astype(float), t.graph, 1) == 0
    kept = ~(covered | (neckline(t.points) < -11))[t.triangles].all(axis=1)
    return _only(skin, kept)


def without_buried(hair: Piece) -> Piece:
    """A triangle stays if any of many views sees a point of it. As when drawn, the back of a triangle hides nothing."""
    points, random = hair.state(Change())[:, :3], np.random.default_rng(0)
    mesh, corners = trimesh.Trimesh(points, hair.triangles, process=False), points[hair.triangles]
    normals, seen = mesh.face_normals, np.zeros(len(corners), bool)
    for view in unit(random.normal(size=(_VIEWS, 3))):
        asking = np.flatnonzero(~seen & (normals @ view > 0))
        starts = (corners[asking] * random.dirichlet([0.6] * 3, len(asking))[..., None]).sum(axis=1)
        met, rays = mesh.ray.intersects_id(starts + 0.02 * normals[asking], np.tile(view, (len(asking), 1)))
        seen[np.delete(asking, rays[normals[met] @ view > 0])] = True
    return _only(hair, seen)


def _only(piece: Piece, kept: NDArray[np.bool_]) -> Piece:
    used, triangles = np.unique(piece.triangles[kept], return_inverse=True)
    uvs, colours, normals = (None if each is None else each[used] for each in (piece.uvs, piece.colours, piece.normals))
    return replace(
        piece,
        triangles=triangles.reshape(-1, 3),
        state=lambda change: piece.state(change)[used],
        uvs=uvs,
        colours=colours,
        normals=normals,
        landmarks={name: np.searchsorted(used, line).tolist() for name, line in piece.landmarks.items()},
    )


def _under_hair(head: Head, hair: Piece) -> Array:
    t, points = head.template, hair.state(Change())[:, :3]
    skin = head.skin + padding(head)
    scene = np.vstack([points, skin]), np.vstack([hair.triangles, t.triangles + len(points)])
    caster = trimesh.Trimesh(*scene, process=False).ray
    scalp = np.flatnonzero((into_hair(t.points, head.look) > 6) & (t.ears < 0.05))
    normals = vertex_normals(skin, t.triangles)[scalp, None]
    rays = unit(1.1 * normals + unit(np.random.default_rng(0).normal(size=(_RAYS, 3))))
    blocked = caster.intersects_any(np.repeat(skin[scalp] + 0.3 * normals[:, 0], _RAYS, 0), rays.reshape(-1, 3))
    hidden = np.zeros(len(t.points), bool)
    hidden[scalp] = blocked.reshape(-1, _RAYS).all(axis=1)
    return hidden
