"""Draws one or two rigs into any framebuffer of one OpenGL context."""

from collections.abc import Sequence
from typing import NamedTuple

import moderngl
import numpy as np

from emoticon_app.performance.staging.moods import Light
from emoticon_app.render.camera import Camera
from emoticon_app.render.morph import Morpher
from emoticon_app.render.quality import Quality
from emoticon_app.render.renderer import Renderer
from emoticon_app.render.sheets import Sheet, SheetPainter, cyclorama
from emoticon_app.render.threads import rasterise_behind_the_engine
from emoticon_app.rig.staging import View, placements
from emoticon_app.rig.structure.model import RigPose

Colour = tuple[float, float, float, float]
CLEAR: Colour = (0, 0, 0, 0)
_BREADTHS: dict[View, float] = {"side-by-side": 1.9, "facing": 1.8}
_UPSTAGE = 0.07  # of the depth buffer: about a chest's depth


class Dressing(NamedTuple):
    sheets: tuple[tuple[Sheet, float], ...] = ()  # each is added by its weight to the backdrop's colour
    light: Light | None = None
    darkness: float = 0.0


UNDRESSED = Dressing()


class Scene:
    def __init__(self, context: moderngl.Context, morphers: Sequence[Morpher], *, live: bool = True) -> None:
        """A `live` one gets ready at once for all that it may have to show."""
        self._context, self._rigs = context, [morpher.rig for morpher in morphers]
        self._renderers = [Renderer(context, morpher, live=live) for morpher in morphers]
        if live:
            rasterise_behind_the_engine()
        self._painter = SheetPainter(context)
        self._canvas: moderngl.Framebuffer | None = None
        # The canvas without its depth. A copy takes depth along, which macOS refuses between unlike formats.
        self._colour_only: moderngl.Framebuffer | None = None

    def draw(
        self,
        target: moderngl.Framebuffer,
        rig_poses: Sequence[RigPose],
        camera: Camera,
        quality: Quality,
        backdrop: Colour | None = None,
        view: View = "side-by-side",
        dressing: Dressing = UNDRESSED,
    ) -> None:
        """Without a `backdrop`, the cast stands before the cyclorama."""
        if backdrop is None:
            backdrop, dressing = CLEAR, dressing._replace(sheets=((cyclorama(), 1.0),))
        samples = min(quality.samples, self._context.max_samples)
        canvas = self._multisampled(target.size, samples) if samples > 1 else target
        self._painter.fill(canvas, backdrop, dressing.sheets)
        breadth = _BREADTHS.get(view, 0.8) if len(rig_poses) > 1 else 0.8
        to_clip = camera.matrix(target.width / target.height, breadth)
        places = placements(self._rigs, view, camera.zoom)
        for renderer, rig_pose, placed in zip(self._renderers, rig_poses, places, strict=False):
            if placed is not None:
                # Lit in its own space, where its baked shadows are true.
                eye = np.linalg.solve(placed, np.append(camera.eye, 1))[:3]
                renderer.draw(canvas, rig_pose, to_clip @ placed, eye, quality, dressing.light)
                # Shoulders overlap in a close shot. The partner's go behind the lead's, and not through them.
                to_clip[2] += _UPSTAGE * np.cos(camera.yaw) ** 2 * to_clip[3]
        if dressing.darkness:
            self._painter.darken(dressing.darkness, backdrop[3] + sum(weight for _, weight in dressing.sheets))
        if canvas is not target and self._colour_only:
            self._context.copy_framebuffer(target, self._colour_only)
            target.use()

    def release(self) -> None:
        self._drop_canvas()
        self._painter.release()
        for renderer in self._renderers:
            renderer.release()

    def _multisampled(self, size: tuple[int, int], samples: int) -> moderngl.Framebuffer:
        if self._canvas is None or (self._canvas.size, self._canvas.samples) != (size, samples):
            self._drop_canvas()
            colour = self._context.renderbuffer(size, samples=samples)
            self._canvas = self._context.framebuffer(colour, self._context.depth_renderbuffer(size, samples=samples))
            self._colour_only = self._context.framebuffer(colour)
        return self._canvas

    def _drop_canvas(self) -> None:
        if (canvas := self._canvas) and self._colour_only:
            for each in (self._colour_only, *canvas.color_attachments, canvas.depth_attachment, canvas):
                each.release()
        self._canvas = self._colour_only = None
