"""One rig's buffers, textures and programs in one OpenGL context."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import Any, Protocol, TypeVar

import moderngl
import numpy as np
from numpy.typing import NDArray

from emoticon_app.performance.staging.moods import Light
from emoticon_app.render.buffers import Buffers
from emoticon_app.render.casters import Drift, is_fine
from emoticon_app.render.morph import Morpher
from emoticon_app.render.passes import Pass, Passes
from emoticon_app.render.programs import (
    KEY_LIGHT,
    Shadowing,
    depth_sources,
    lamps,
    more_uv_sets,
    set_uniform,
    sources,
    uniforms,
)
from emoticon_app.render.quality import QUALITIES, Quality
from emoticon_app.render.shadow import SHADOW_UNIT, ShadowMap, key_view
from emoticon_app.render.textures import Picture, decode, pictures_of, upload
from emoticon_app.rig.structure.model import Indices, Part, RigPose


class _Releasable(Protocol):
    def release(self) -> None: ...


R = TypeVar("R", bound=_Releasable)
_DECODERS = 3
_BETWEEN_LEVELS = {False: moderngl.LINEAR_MIPMAP_NEAREST, True: moderngl.LINEAR_MIPMAP_LINEAR}


@dataclass(frozen=True)
class _Batch:
    mesh: moderngl.VertexArray
    textures: list[moderngl.Texture]
    values: list[tuple[moderngl.Uniform, Any]]
    flags: int
    is_outline: bool
    is_shadowed: bool


def _with_draft(layer: Part) -> Indices:
    return layer.triangles if layer.draft is None else np.vstack([layer.triangles, layer.draft])


class Renderer:
    def __init__(self, context: moderngl.Context, morpher: Morpher, *, live: bool) -> None:
        self._context, rig = context, morpher.rig
        self._owned: list[_Releasable] = []
        self._morpher = morpher
        self._buffers = Buffers(context, morpher, self._own)
        self._passes = Passes(rig)
        self._corners = [morpher.place[_with_draft(layer)].astype(np.uint32) for layer in self._passes.layers]
        self._indices = [self._own(context.buffer(corners.tobytes())) for corners in self._corners]
        self._programs: dict[tuple[str, str], moderngl.Program] = {}
        self._without_mipmaps: list[tuple[moderngl.Texture, int]] = []
        self._textures: dict[bool, dict[Picture, moderngl.Texture]] = {}
        self._batches: dict[tuple[int, bool, bool, bool, bool, bool], list[_Batch]] = {}
        self._unrehearsed = set(product(QUALITIES.values(), (False, True)) if live else ())
        self._fewest_triangles = sum(len(part.fewest_triangles) for part in rig.parts)
        self._shadow = self._own(ShadowMap(context))
        self._drift = Drift(rig, morpher.casters) if live else None
        self._to_key = bytes(64)  # of the last shadow
        self._has_sheets = any(part.material.double_sided and part.material.alpha == "OPAQUE" for part in rig.parts)
        self._casters = self._depth_mesh(morpher.casters)

    def draw(
        self,
        canvas: moderngl.Framebuffer,
        rig_pose: RigPose,
        to_clip: NDArray[Any],
        eye: NDArray[Any],
        quality: Quality,
        light: Light | None = None,
    ) -> None:
        bends = self._buffers.pose(rig_pose, draft=quality.draft)
        if quality.fine_detail not in self._textures:
            self._textures[quality.fine_detail] = self._load_textures(quality.fine_detail)
        while quality.mipmaps and self._without_mipmaps:
            texture, between_levels = self._without_mipmaps.pop()
            enlarged = texture.filter[1]
            texture.build_mipmaps()
            texture.filter = (between_levels, enlarged)
        self._context.blend_func = (moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA)
        for layer, order in self._passes.sort(to_clip[3, :3], bends).items():
            self._indices[layer].write(self._corners[layer].take(order, axis=0))
        draws = self._draws(rig_pose, quality, light is not None)
        key = light.key if light else KEY_LIGHT
        if any(batch.is_shadowed for batch, _ in draws):
            if not self._drift or self._drift.needs_casting(key, bends, rig_pose.weights, roughly=quality.draft):
                self._to_key = key_view(self._morpher.rig, key).T.tobytes()
                set_uniform(self._casters.program, "world_to_clip", self._to_key)
                set_uniform(self._casters.program, "bends", bends.tobytes())
                self._shadow.cast(self._casters, both_sides=self._has_sheets)
                canvas.use()
            self._shadow.use()
        shared = (lamps(light) if light else {}) | {
            "world_to_key": self._to_key,
            "world_to_clip": to_clip.T.astype(np.float32).tobytes(),
            "bends": bends.tobytes(),
            "eye": tuple(eye.tolist()),
            "tears": rig_pose.tears,
            "blush": rig_pose.blush,
        }
        for program in {batch.mesh.program for batch, _ in draws}:
            for name, value in shared.items():
                set_uniform(program, name, value)
        for batch, each in draws:
            self._draw_batch(batch, each, canvas)
        canvas.depth_mask, self._context.cull_face, self._context.depth_func = True, "back", "<"

    def release(self) -> None:
        for each in reversed(self._owned):
            each.release()

    def _draws(self, rig_pose: RigPose, quality: Quality, mood: bool) -> list[tuple[_Batch, Pass]]:
        """Tears and blush have programs of their own, since a software rasteriser runs both sides of a branch."""
        showing = {"skin": bool(rig_pose.tears or rig_pose.blush), "eye": bool(rig_pose.tears)}
        wanted = []
        for each in self._passes.in_order:
            material, draft = self._passes.layers[each.layer].material, self._passes.layers[each.layer].draft
            if quality.draft and draft is not None:
                each = replace(each, first=each.count, count=len(draft))
            signs = showing.get(material.shading) if self._morpher.chart and not material.toon else None
            wanted.append((each, bool(signs)))
            if signs is not None and (quality, mood) in self._unrehearsed:
                # Drivers compile at the first draw, so one hidden triangle now spares the show a hitch.
                wanted.append((replace(each, count=1), not signs))
        self._unrehearsed.discard((quality, mood))
        draws, shadowed = [], self._fewest_triangles <= quality.most_shadowed
        for each, signs in wanted:
            if (key := (each.layer, quality.fine_detail, quality.draft, signs, mood, shadowed)) not in self._batches:
                self._batches[key] = self._batches_of(*key)
            draws += [(batch, each) for batch in self._batches[key]]
        return draws

    def _draw_batch(self, batch: _Batch, drawn: Pass, canvas: moderngl.Framebuffer) -> None:
        context = self._context
        context.enable_only(batch.flags)
        context.cull_face = "front" if batch.is_outline else "back"
        context.depth_func = "<=" if drawn.covers_ties and not batch.is_outline else "<"
        canvas.depth_mask = drawn.writes_depth
        for unit, texture in enumerate(batch.textures):
            texture.use(unit)
        for uniform, value in batch.values:
            uniform.value = value
        set_uniform(batch.mesh.program, "cutoff", drawn.cutoff)
        batch.mesh.render(vertices=3 * drawn.count, first=3 * drawn.first)

    def _depth_mesh(self, triangles: Indices) -> moderngl.VertexArray:
        attributes, joints = self._buffers.layout(triangles)
        corners = self._own(self._context.buffer(self._buffers.corners(triangles)))
        program = self._program(depth_sources(joints))
        return self._own(self._context.vertex_array(program, attributes, corners, skip_errors=True))

    def _program(self, source: tuple[str, str]) -> moderngl.Program:
        if source not in self._programs:
            self._programs[source] = self._own(self._context.program(*source))
        return self._programs[source]

    def _shadowing(self, layer: Part, fine_detail: bool) -> Shadowing:
        rig = self._morpher.rig
        if layer.material.toon or layer.material.shading == "unlit":
            return "none"
        # Strands hide the coarseness of hair's shadow.
        enough = layer.material.shading == "hair" or is_fine(rig.positions, layer.triangles, rig.portrait[1])
        return "by_vertex" if enough and not fine_detail else "by_pixel"

    def _load_textures(self, fine_detail: bool) -> dict[Picture, moderngl.Texture]:
        wanted = {each for layer in self._passes.layers for each in pictures_of(layer.material, fine_detail).values()}
        files, textures = list({each.data for each in wanted}), {}
        with ThreadPoolExecutor(_DECODERS) as decoders:
            for data, image in zip(files, decoders.map(partial(decode, full_size=fine_detail), files), strict=True):
                for each in wanted:
                    if image and each.data == data:
                        textures[each] = self._own(upload(self._context, image, each))
        self._without_mipmaps += [
            (texture, _BETWEEN_LEVELS[fine_detail])
            for each, texture in textures.items()
            if fine_detail or not each.smooth
        ]
        return textures

    def _batches_of(
        self, layer: int, fine_detail: bool, draft: bool, signs: bool, mood: bool, shadowed: bool
    ) -> list[_Batch]:
        """The surface, and then its outline if it has one."""
        material, context = self._passes.layers[layer].material, self._context
        pictures, loaded = pictures_of(material, fine_detail), self._textures[fine_detail]
        textures = {role: loaded[each] for role, each in pictures.items() if each in loaded}
        material = material.without(pictures.keys() - textures.keys())
        values = uniforms(material) | {f"{role}_map": unit for unit, role in enumerate(textures)}
        values["shadow_map"] = SHADOW_UNIT
        more_uvs = bool(more_uv_sets(material, textures))
        layout, joints = self._buffers.layout(self._passes.layers[layer].triangles, more_uvs=more_uvs)
        charted = material.shading == "skin" and bool(self._morpher.chart)
        shadow = self._shadowing(self._passes.layers[layer], fine_detail) if shadowed else "none"
        batches = []
        for is_outline in (False, True) if material.toon and material.toon.outline else (False,):
            source = sources(
                material,
                textures,
                joints,
                charted=charted,
                signs=signs,
                outline=is_outline,
                mood=mood,
                shadow=shadow,
                draft=draft,
            )
            program = self._program(source)
            mesh = self._own(context.vertex_array(program, layout, self._indices[layer], skip_errors=True))
            found = [(program.get(name, None), value) for name, value in values.items()]
            used = [(uniform, value) for uniform, value in found if isinstance(uniform, moderngl.Uniform)]
            flags = moderngl.DEPTH_TEST | (moderngl.BLEND if material.alpha == "BLEND" else 0)
            flags |= moderngl.CULL_FACE if is_outline or not material.double_sided else 0
            batches.append(_Batch(mesh, list(textures.values()), used, flags, is_outline, shadow != "none"))
        return batches

    def _own(self, resource: R) -> R:
        self._owned.append(resource)
        return resource
