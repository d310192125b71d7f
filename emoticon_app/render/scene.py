"""Draws one or two rigs into any framebuffer of one OpenGL context."""

from collections.abc import Sequence

import moderngl
import numpy as np

from emoticon_app.render.camera import Camera
from emoticon_app.render.morph import Morpher
from emoticon_app.render.quality import Quality
from emoticon_app.render.renderer import Renderer
from emoticon_app.rig.model import Figure
from emoticon_app.rig.staging import View, placements

Colour = tuple[float, float, float, float]
BACKDROP: Colour = (0.165, 0.18, 0.21, 1.0)
_BREADTHS: dict[View, float] = {"side-by-side": 1.9, "facing": 1.8}


class Scene:
    def __init__(self, context: moderngl.Context, morphers: Sequence[Morpher]) -> None:
        self._context, self._rigs = context, [morpher.rig for morpher in morphers]
        self._renderers = [Renderer(context, morpher) for morpher in morphers]
        self._canvas: moderngl.Framebuffer | None = None

    def draw(
        self,
        target: moderngl.Framebuffer,
        figures: Sequence[Figure],
        camera: Camera,
        quality: Quality,
        backdrop: Colour = BACKDROP,
        view: View = "side-by-side",
    ) -> None:
        samples = min(quality.samples, self._context.max_samples)
        canvas = self._multisampled(target.size, samples) if samples > 1 else target
        canvas.use()
        canvas.viewport = (0, 0, *target.size)
        canvas.clear(*backdrop)
        breadth = _BREADTHS.get(view, 0.8) if len(figures) > 1 else 0.8
        to_clip = camera.matrix(target.width / target.height, breadth)
        for renderer, figure, placed in zip(self._renderers, figures, placements(self._rigs, view), strict=False):
            if placed is not None:
                # Lit in its own space, where its baked shadows are true.
                eye = np.linalg.solve(placed, np.append(camera.eye, 1))[:3]
                renderer.draw(canvas, figure, to_clip @ placed, eye, quality)
        if canvas is not target:
            self._context.copy_framebuffer(target, canvas)
            target.use()

    def release(self) -> None:
        self._drop_canvas()
        for renderer in self._renderers:
            renderer.release()

    def _multisampled(self, size: tuple[int, int], samples: int) -> moderngl.Framebuffer:
        if self._canvas is None or (self._canvas.size, self._canvas.samples) != (size, samples):
            self._drop_canvas()
            colour = self._context.renderbuffer(size, samples=samples)
            self._canvas = self._context.framebuffer(colour, self._context.depth_renderbuffer(size, samples=samples))
        return self._canvas

    def _drop_canvas(self) -> None:
        if canvas := self._canvas:
            for each in (*canvas.color_attachments, canvas.depth_attachment, canvas):
                each.release()
        self._canvas = None
