"""One rig's buffers, textures and programs in one OpenGL context."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol, TypeVar

import moderngl
import numpy as np
from numpy.typing import NDArray

from emoticon_app.render.morph import Morpher
from emoticon_app.render.programs import fragment_source, vertex_source
from emoticon_app.render.quality import Quality
from emoticon_app.render.textures import decode, upload
from emoticon_app.rig.model import Figure, Material, Part


class _Releasable(Protocol):
    def release(self) -> None: ...


R = TypeVar("R", bound=_Releasable)
_DECODERS = 3
_BETWEEN_LEVELS = {False: moderngl.LINEAR_MIPMAP_NEAREST, True: moderngl.LINEAR_MIPMAP_LINEAR}


@dataclass(frozen=True)
class _Batch:
    material: Material
    program: moderngl.Program
    mesh: moderngl.VertexArray
    textures: dict[str, moderngl.Texture]


class Renderer:
    def __init__(self, context: moderngl.Context, morpher: Morpher) -> None:
        self._context, rig = context, morpher.rig
        self._owned: list[_Releasable] = []
        self._morpher = morpher
        self._weights = np.zeros(len(rig.shapes), np.float32)
        self._moving = self._own(context.buffer(self._morpher.resting(), dynamic=True))
        self._fixed = self._own(
            context.buffer(np.hstack([rig.uvs, rig.colours, rig.skeleton.weights])[self._morpher.order])
        )
        self._parts = sorted(rig.parts, key=lambda part: part.material.alpha == "BLEND")
        self._programs: dict[str, moderngl.Program] = {}
        self._without_mipmaps: list[tuple[moderngl.Texture, int]] = []
        self._batches: dict[bool, list[_Batch]] = {}

    def draw(
        self, canvas: moderngl.Framebuffer, figure: Figure, to_clip: NDArray[Any], eye: NDArray[Any], quality: Quality
    ) -> None:
        if not np.array_equal(figure.weights, self._weights):
            self._moving.write(self._morpher.blend(figure.weights))
            self._weights = figure.weights.copy()
        if quality.fine_detail not in self._batches:
            loaded = self._load_textures(quality.fine_detail)
            self._batches[quality.fine_detail] = [
                self._batch(part, loaded, quality.fine_detail) for part in self._parts
            ]
        while quality.mipmaps and self._without_mipmaps:
            texture, between_levels = self._without_mipmaps.pop()
            texture.build_mipmaps()
            texture.filter = (between_levels, moderngl.LINEAR)
        self._context.blend_func = (moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA)
        bends = self._morpher.rig.skeleton.moves(figure.turns) - np.eye(3, 4, dtype=np.float32)
        for program in self._programs.values():
            _set(program, "world_to_clip", to_clip.T.astype(np.float32).tobytes())
            _set(program, "bends", bends.tobytes())
            _set(program, "eye", tuple(eye))
        for batch in self._batches[quality.fine_detail]:
            self._draw_batch(batch, canvas)

    def release(self) -> None:
        for each in reversed(self._owned):
            each.release()

    def _draw_batch(self, batch: _Batch, canvas: moderngl.Framebuffer) -> None:
        material, context = batch.material, self._context
        blends = material.alpha == "BLEND"
        culling = 0 if material.double_sided else moderngl.CULL_FACE
        context.enable_only(moderngl.DEPTH_TEST | culling | (moderngl.BLEND if blends else 0))
        for unit, (role, texture) in enumerate(batch.textures.items()):
            texture.use(unit)
            _set(batch.program, f"{role}_map", unit)
        _set(batch.program, "tint", material.colour)
        _set(batch.program, "roughness", material.roughness)
        if blends and material.shading in ("plain", "unlit"):
            # Whole heads of hair come marked as blended. Their solid strands must hide those behind them.
            _set(batch.program, "cutoff", 0.95)
            batch.mesh.render()
        _set(batch.program, "cutoff", 0.004 if blends else material.cutoff)
        canvas.depth_mask = not blends
        batch.mesh.render()
        canvas.depth_mask = True

    def _load_textures(self, fine_detail: bool) -> dict[bytes, moderngl.Texture]:
        wanted = list({data for part in self._parts for data in _images(part.material, fine_detail).values()})
        with ThreadPoolExecutor(_DECODERS) as decoders:
            images = zip(wanted, decoders.map(partial(decode, full_size=fine_detail), wanted), strict=True)
            textures = {data: self._own(upload(self._context, image)) for data, image in images if image}
        self._without_mipmaps += [(texture, _BETWEEN_LEVELS[fine_detail]) for texture in textures.values()]
        return textures

    def _batch(self, part: Part, loaded: dict[bytes, moderngl.Texture], fine_detail: bool) -> _Batch:
        context = self._context
        textures = {role: loaded[data] for role, data in _images(part.material, fine_detail).items() if data in loaded}
        source = fragment_source(part.material, list(textures))
        if source not in self._programs:
            self._programs[source] = self._own(
                context.program(vertex_source(self._morpher.rig.skeleton.joints), source)
            )
        program = self._programs[source]
        indices = self._own(context.buffer(self._morpher.place[part.triangles].astype(np.uint32).tobytes()))
        layout = [
            (self._moving, "3f 3f 4f", "in_position", "in_normal", "in_detail"),
            (self._fixed, "2f 4f 2f 3f", "in_uv", "in_colour", "in_spine", "in_face"),
        ]
        mesh = self._own(context.vertex_array(program, layout, indices, skip_errors=True))
        return _Batch(part.material, program, mesh, textures)

    def _own(self, resource: R) -> R:
        self._owned.append(resource)
        return resource


def _images(material: Material, fine_detail: bool) -> dict[str, bytes]:
    return {role: data for role, data in material.textures.items() if fine_detail or role != "normal"}


def _set(program: moderngl.Program, name: str, value: Any) -> None:
    """The compiler drops uniforms that a shading does not use, and the unused end of an array."""
    uniform = program.get(name, None)
    if isinstance(uniform, moderngl.Uniform):
        if isinstance(value, bytes):
            uniform.write(value[: uniform.element_size * uniform.array_length])  # type: ignore[attr-defined]
        else:
            uniform.value = value
