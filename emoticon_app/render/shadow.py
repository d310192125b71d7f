"""The key light's soft shadow: a small map of depths, blurred once so that a single look-up reads it."""

import moderngl
import numpy as np
from numpy.typing import NDArray

from emoticon_app.performance.staging.moods import Vector
from emoticon_app.render.programs import set_uniform, shader_text
from emoticon_app.rig.structure.model import Rig

SHADOW_UNIT = 15  # above every material's textures
_SIDE = 128
_REACH = 0.72  # from the middle of the map to its edge, in heights of the portrait
_DROP = 0.17  # of its middle below the portrait's, to take in the shoulders


def key_view(rig: Rig, key: Vector) -> NDArray[np.float32]:
    """World to the clip space of a camera that looks along the key light."""
    middle, height = rig.portrait
    x, y, z = key if any(key) else (0, 0, 1)
    back = np.array([x, y, z]) / np.linalg.norm((x, y, z))
    right = np.array([z, 0, -x]) / np.hypot(x, z) if x or z else np.array([1.0, 0, 0])
    up = back[[1, 2, 0]] * right[[2, 0, 1]] - back[[2, 0, 1]] * right[[1, 2, 0]]
    view = np.eye(4, dtype=np.float32)
    view[:3, :3] = np.array([right, up, -back]) / (_REACH * height)
    view[:3, 3] = -view[:3, :3] @ (middle - (0, _DROP * height, 0))
    return view


class ShadowMap:
    def __init__(self, context: moderngl.Context) -> None:
        self._context, size = context, (_SIDE, _SIDE)
        self._depth = context.depth_texture(size)
        self._depth.compare_func = ""
        self._across, self._moments = (context.texture(size, 4, dtype="f4") for _ in range(2))
        self._moments.repeat_x = self._moments.repeat_y = False
        self._canvas = context.framebuffer(depth_attachment=self._depth)
        self._blurs = [
            (self._depth, self._blur("#define FIRST"), context.framebuffer(self._across)),
            (self._across, self._blur(""), context.framebuffer(self._moments)),
        ]

    def cast(self, casters: moderngl.VertexArray, *, both_sides: bool) -> None:
        """Leaves another framebuffer in use."""
        self._canvas.use()
        self._canvas.clear()
        self._context.enable_only(moderngl.DEPTH_TEST | (0 if both_sides else moderngl.CULL_FACE))
        casters.render()
        self._context.enable_only(moderngl.NOTHING)
        for source, blur, target in self._blurs:
            target.use()
            source.use(SHADOW_UNIT)
            blur.render(vertices=3)

    def use(self) -> None:
        self._moments.use(SHADOW_UNIT)

    def release(self) -> None:
        for source, blur, target in self._blurs:
            for each in (blur.program, blur, target, source):
                each.release()
        self._canvas.release()
        self._moments.release()

    def _blur(self, define: str) -> moderngl.VertexArray:
        fragment = "\n".join(["#version 330 core", define, shader_text("shadow_blur.frag")])
        program = self._context.program(shader_text("sheet.vert"), fragment)
        set_uniform(program, "source", SHADOW_UNIT)
        return self._context.vertex_array(program, [])
