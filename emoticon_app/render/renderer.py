"""Draws one rig into any framebuffer of one OpenGL context."""

from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

import moderngl
import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.render.camera import Camera
from emoticon_app.render.morph import Morpher
from emoticon_app.render.programs import fragment_source, vertex_source
from emoticon_app.render.quality import Quality
from emoticon_app.render.textures import decode, upload
from emoticon_app.rig.model import Material, Part

Colour = tuple[float, float, float, float]
BACKDROP: Colour = (0.165, 0.18, 0.21, 1.0)


class _Releasable(Protocol):
    def release(self) -> None: ...


R = TypeVar("R", bound=_Releasable)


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
        self._fixed = self._own(context.buffer(np.hstack([rig.uvs, rig.colours])[self._morpher.order]))
        self._parts = sorted(rig.parts, key=lambda part: part.material.alpha == "BLEND")
        self._programs: dict[str, moderngl.Program] = {}
        self._textures: dict[tuple[bytes, bool], moderngl.Texture | None] = {}
        self._batches: dict[bool, list[_Batch]] = {}
        self._multisampled: dict[tuple[Any, ...], tuple[moderngl.Framebuffer, list[_Releasable]]] = {}

    def draw(
        self,
        target: moderngl.Framebuffer,
        weights: Floats,
        camera: Camera,
        quality: Quality,
        backdrop: Colour = BACKDROP,
    ) -> None:
        if not np.array_equal(weights, self._weights):
            self._moving.write(self._morpher.blend(weights))
            self._weights = weights.copy()
        if quality.fine_detail not in self._batches:
            self._batches[quality.fine_detail] = [self._batch(part, quality) for part in self._parts]

        context = self._context
        samples = min(quality.samples, context.max_samples)
        canvas = self._canvas(target.size, samples) if samples > 1 else target
        canvas.use()
        canvas.viewport = (0, 0, *target.size)
        canvas.clear(*backdrop)
        context.blend_func = (moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA)
        matrix = camera.matrix(target.width / target.height).T.astype(np.float32).tobytes()
        for program in self._programs.values():
            _set(program, "world_to_clip", matrix)
            _set(program, "eye", tuple(camera.eye))
        for batch in self._batches[quality.fine_detail]:
            self._draw_batch(batch, canvas, quality)
        if canvas is not target:
            context.copy_framebuffer(target, canvas)
            target.use()

    def release(self) -> None:
        self._drop_canvas()
        for each in reversed(self._owned):
            each.release()

    def _draw_batch(self, batch: _Batch, canvas: moderngl.Framebuffer, quality: Quality) -> None:
        material, context = batch.material, self._context
        blends = material.alpha == "BLEND"
        culling = 0 if material.double_sided else moderngl.CULL_FACE
        context.enable_only(moderngl.DEPTH_TEST | culling | (moderngl.BLEND if blends else 0))
        for unit, (role, texture) in enumerate(batch.textures.items()):
            between_levels = moderngl.LINEAR_MIPMAP_LINEAR if quality.fine_detail else moderngl.LINEAR_MIPMAP_NEAREST
            texture.filter = (between_levels, moderngl.LINEAR)
            texture.use(unit)
            _set(batch.program, f"{role}_map", unit)
        _set(batch.program, "tint", material.colour)
        _set(batch.program, "roughness", material.roughness)
        _set(batch.program, "cutoff", material.cutoff)
        canvas.depth_mask = not blends
        batch.mesh.render()
        canvas.depth_mask = True

    def _batch(self, part: Part, quality: Quality) -> _Batch:
        context = self._context
        textures: dict[str, moderngl.Texture] = {}
        for role, data in part.material.textures.items():
            if role == "normal" and not quality.fine_detail:
                continue
            if (key := (data, quality.fine_detail)) not in self._textures:
                image = decode(data, full_size=quality.fine_detail)
                self._textures[key] = self._own(upload(context, image)) if image else None
            if texture := self._textures[key]:
                textures[role] = texture
        source = fragment_source(part.material, list(textures))
        if source not in self._programs:
            self._programs[source] = self._own(context.program(vertex_source(), source))
        program = self._programs[source]
        indices = self._own(context.buffer(self._morpher.place[part.triangles].astype(np.uint32).tobytes()))
        layout = [
            (self._moving, "3f 3f 4f", "in_position", "in_normal", "in_detail"),
            (self._fixed, "2f 4f", "in_uv", "in_colour"),
        ]
        mesh = self._own(context.vertex_array(program, layout, indices, skip_errors=True))
        return _Batch(part.material, program, mesh, textures)

    def _canvas(self, size: tuple[int, int], samples: int) -> moderngl.Framebuffer:
        if (size, samples) not in self._multisampled:
            self._drop_canvas()
            colour = self._context.renderbuffer(size, samples=samples)
            depth = self._context.depth_renderbuffer(size, samples=samples)
            canvas = self._context.framebuffer(colour, depth)
            self._multisampled[size, samples] = canvas, [canvas, colour, depth]
        return self._multisampled[size, samples][0]

    def _drop_canvas(self) -> None:
        while self._multisampled:
            for each in self._multisampled.popitem()[1][1]:
                each.release()

    def _own(self, resource: R) -> R:
        self._owned.append(resource)
        return resource


def _set(program: moderngl.Program, name: str, value: Any) -> None:
    """The compiler drops uniforms that a shading does not use."""
    uniform = program.get(name, None)
    if isinstance(uniform, moderngl.Uniform):
        if isinstance(value, bytes):
            uniform.write(value)
        else:
            uniform.value = value
