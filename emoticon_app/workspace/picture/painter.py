"""Draws the audience's picture, and reads it back as a frame."""

import moderngl
from PIL import Image

from emoticon_app.live.ipc.snapshot import Snapshot
from emoticon_app.streams.picture.frame import Frame
from emoticon_app.workspace.stage.audience import AudiencePicture


class Painter:
    def __init__(self, context: moderngl.Context, picture: AudiencePicture) -> None:
        self._context, self._picture = context, picture
        self._target: moderngl.Framebuffer | None = None
        self._frame: Frame | None = None

    def frame(self, snapshot: Snapshot, size: tuple[int, int]) -> Frame | None:
        """The very same one while nothing has moved, and none until the cast is open."""
        changed = self._picture.update(snapshot)
        if self._picture.ready and (changed or not self._frame or self._frame.size != size):
            target = self._sized(size)
            self._picture.draw(self._context, target, snapshot, alpha=True)
            # From premultiplied, bottom row first.
            self._frame = Frame(Image.frombytes("RGBA", size, target.read(components=4), "raw", "RGBa", 0, -1))
        return self._frame

    def _sized(self, size: tuple[int, int]) -> moderngl.Framebuffer:
        if (old := self._target) and old.size == size:
            return old
        for each in (old, *old.color_attachments, old.depth_attachment) if old else ():
            each.release()
        self._target = self._context.simple_framebuffer(size)
        return self._target
