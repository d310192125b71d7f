"""A style's tufts as two pieces: the solid hair, and its wisps."""

from dataclasses import replace

import numpy as np

from emoticon_app.rig.structure.material import Material
from tools.heads.hair.coiled import twists
from tools.heads.hair.combed import bob, bun
from tools.heads.hair.locks import Tuft
from tools.heads.hair.scalp import Scalp
from tools.heads.hair.strands import fine_strands, solid_strands
from tools.heads.head import Head
from tools.heads.mesh import Array, Ints, front_first, joined_grids, unit
from tools.heads.occlusion import light_seen
from tools.heads.piece import Piece, linear, still

_STYLES = {"bob": bob, "crop": twists, "swept": bun}
_ROUGHNESS = {"bob": 0.58, "crop": 0.74, "swept": 0.8}


def hair(head: Head) -> tuple[Piece, Piece]:
    look, scalp, random = head.look, Scalp(head), np.random.default_rng(11)
    coiled = look.style == "crop"
    solid, wisps = (
        [replace(tuft, points=scalp.fitted(tuft.points)) for tuft in tufts]
        for tufts in _STYLES[look.style](scalp, random)
    )
    points, triangles = joined_grids([tuft.points for tuft in solid])
    scene = np.vstack([points, head.skin]), np.vstack([triangles, head.template.triangles + len(points)])
    material = Material(
        colour=(*np.minimum(linear(look.hair) * (4.8 if coiled else 2.35), 1).tolist(), 1),
        roughness=_ROUGHNESS[look.style],
        shading="hair",
        textures={"colour": solid_strands(random, coiled=coiled)},
    )
    fine = replace(material, alpha="BLEND", double_sided=True, textures={"colour": fine_strands(random, coiled=coiled)})
    return _piece("hair", material, solid, scene), _piece("wisps", fine, wisps, scene)


def _piece(name: str, material: Material, tufts: list[Tuft], scene: tuple[Array, Ints]) -> Piece:
    points, triangles = joined_grids([tuft.points for tuft in tufts])
    normals = unit(np.vstack([tuft.normals.reshape(-1, 3) for tuft in tufts]))
    flow = unit(np.vstack([np.gradient(tuft.points, axis=0).reshape(-1, 3) for tuft in tufts]))
    tone = np.concatenate([np.broadcast_to(tuft.tone, tuft.points.shape[:2]).ravel() for tuft in tufts])
    # From a little way out, or a corner that lies just under a neighbour would blacken its whole lock.
    seen = light_seen(*scene, points + normals * 5, normals) @ (0.8, 0.2)
    return Piece(
        name,
        material,
        front_first(points, triangles),
        still(points, np.column_stack([flow, 0.4 + 0.6 * seen])),
        np.vstack([tuft.uvs.reshape(-1, 2) for tuft in tufts]),
        np.column_stack([tone, tone, tone, np.ones_like(tone)]),
        normals,
    )
