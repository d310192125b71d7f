"""The skin as a piece: its textures, and the light baked into each shape."""

from functools import cached_property

import numpy as np

from emoticon_app.rig.structure.material import Material, TextureRole
from tools.heads.canvas import Texels
from tools.heads.face.complexion import lip_share, pore_normals, skin_colour
from tools.heads.face.wrinkles import wrinkle_maps
from tools.heads.hair import into_hair, padding
from tools.heads.head import Change, Head, wrinkling
from tools.heads.mesh import Array, ramp, relaxed, vertex_normals
from tools.heads.occlusion import light_seen
from tools.heads.piece import Piece, encoded
from tools.heads.template import Template


class Atlas:
    """The textures that all heads share."""

    def __init__(self, template: Template) -> None:
        self._template = template
        self.texels = Texels(template, 2048)

    @cached_property
    def shared(self) -> dict[TextureRole, bytes]:
        a, b = wrinkle_maps(Texels(self._template, 1024))
        pores = pore_normals(self._template, self.texels)
        return {"normal": encoded(pores, "JPEG"), "wrinkles_a": encoded(a, "PNG"), "wrinkles_b": encoded(b, "PNG")}


class _Lighting:
    def __init__(self, head: Head, rest: Array, blockers: list[Piece]) -> None:
        self._template, self._rest, self._blockers = head.template, rest, blockers
        self._at_rest = self._bake(Change(), np.ones(len(rest), bool))

    def under(self, change: Change) -> Array:
        t, seen = self._template, self._at_rest.copy()
        moved = np.linalg.norm(np.broadcast_to(change.skin, self._rest.shape), axis=1) > 0.4
        if moved.any():
            near = relaxed(moved.astype(float), t.graph, 3) > 0
            seen[near] = self._bake(change, near)
        # Light finds its way into creases by more than one bounce.
        smooth = 0.14 + 0.86 * relaxed(seen, t.graph, 3)
        # Dark sockets look tired, so the eyes get a little light of their own. Light passes through an ear.
        glow = 0.5 * t.blob(24, 2, 20, 15) * ramp(1, 4, t.lid_distance) + 0.35 * t.ears
        lifted: Array = smooth + (1 - smooth) * glow
        return lifted

    def _bake(self, change: Change, chosen: Array) -> Array:
        skin, triangles = self._rest + change.skin, self._template.triangles
        scene, faces = [skin], [triangles]
        for piece in self._blockers:
            faces.append(piece.triangles + sum(map(len, scene)))
            scene.append(piece.state(change)[:, :3])
        normals = vertex_normals(skin, triangles)[chosen]
        return light_seen(np.vstack(scene), np.vstack(faces), skin[chosen], normals)[:, 0]


def skin(head: Head, atlas: Atlas, blockers: list[Piece]) -> Piece:
    t, look = head.template, head.look
    rest = head.skin + padding(head)
    lighting = _Lighting(head, rest, blockers)
    # glTF has one UV per vertex, so vertices on a seam are doubled.
    vertex_of = np.zeros(len(t.uvs), int)
    vertex_of[t.uv_triangles] = t.triangles
    # A kind face is lined where it laughs, more than where it worries.
    laughing = 0.75 * t.blob(56, -4, 14, 14)
    resting_lines = wrinkling(
        a=look.lines * ramp(-35, -15, t.y) + look.age * laughing,
        b=0.1 * look.lines * ramp(-20, -35, t.y),
    )

    def state(change: Change) -> Array:
        columns = rest + change.skin, resting_lines + change.wrinkles, lighting.under(change), np.zeros(len(rest))
        return np.column_stack(columns)[vertex_of]

    oily = t.blob(0, -28, 13, 24) + 0.6 * t.blob(0, 40, 40, 24) + 0.5 * t.blob(40, -24, 18, 13)
    gloss = np.maximum(0.36 + 0.15 * oily, np.maximum(0.52 * lip_share(t), 0.8 * ramp(2.5, 1.5, t.eye_ring)))
    gloss -= 0.08 * ramp(0.2, 0.8, t.ears)
    gloss *= ramp(6, -4, into_hair(t.points, look))
    colours = np.column_stack([np.ones((len(rest), 3)), gloss])[vertex_of]
    textures = atlas.shared.copy()
    textures["colour"] = encoded(skin_colour(t, atlas.texels, look), "JPEG")
    material = Material(roughness=0.55, shading="skin", textures=textures)
    copy_of = np.zeros(len(rest), int)
    copy_of[vertex_of] = np.arange(len(vertex_of))
    landmarks = {name: copy_of[vertices].tolist() for name, vertices in t.landmarks().items()}
    normals = vertex_normals(rest, t.triangles)[vertex_of]
    return Piece("skin", material, t.uv_triangles, state, t.uvs, colours, normals, landmarks)
