"""Pictures without a window, through the same renderer."""

import sys
from collections.abc import Sequence
from typing import Any, Self

import moderngl
from PIL import Image

from emoticon_app.errors import EmoticonError
from emoticon_app.render.camera import Camera
from emoticon_app.render.morph import Morpher
from emoticon_app.render.quality import QUALITIES, Quality, automatic_quality
from emoticon_app.render.scene import Colour, Scene
from emoticon_app.rig.staging import View
from emoticon_app.rig.structure.model import Rig, RigPose

MOST_SIDE = 8192
NO_OPENGL = "OpenGL 3.3 is not available. " + {
    "linux": "Install Mesa (Debian and Ubuntu: apt install libgl1 libegl1 libgl1-mesa-dri), or your card's driver.",
    "win32": "Install your graphics card's driver. Remote Desktop and virtual machines need 3D switched on.",
}.get(sys.platform, "Update the system. A virtual machine needs 3D switched on.")


def windowless_context() -> moderngl.Context:
    # EGL needs no display.
    options: dict[str, Any] = {"backend": "egl"} if sys.platform == "linux" else {}
    try:
        return moderngl.create_context(require=330, standalone=True, **options)
    except Exception as error:  # glcontext raises plain Exception
        raise EmoticonError(f"{NO_OPENGL} ({error})") from error


class Studio:
    """An OpenGL context of its own, with one or two rigs in it. Without a quality, it takes the best that is quick."""

    def __init__(
        self,
        rigs: Sequence[Rig],
        size: tuple[int, int],
        quality: Quality | None = QUALITIES["high"],
        *,
        live: bool = False,
    ) -> None:
        if not 1 <= min(size) <= max(size) <= MOST_SIDE:
            raise EmoticonError(f"a picture's sides must be from 1 to {MOST_SIDE} pixels")
        self.context = windowless_context()
        self.camera = Camera.framing(rigs[0])
        self.size = size
        self.view: View = "side-by-side"
        self.quality = quality or QUALITIES["medium" if automatic_quality(self.context) == "low" else "high"]
        self._scene = Scene(self.context, [Morpher(rig) for rig in rigs], live=live)
        self._target = self.context.simple_framebuffer(size)
        self._pixels = bytearray(4 * size[0] * size[1])

    def pixels(self, rig_poses: Sequence[RigPose], backdrop: Colour | None = None) -> bytearray:
        """Premultiplied RGBA, bottom row first, until the next call."""
        with self.context:
            self._scene.draw(self._target, rig_poses, self.camera, self.quality, backdrop, self.view)
            self._target.read_into(self._pixels, components=4)
        return self._pixels

    def picture(self, rig_poses: Sequence[RigPose], backdrop: Colour | None = None) -> Image.Image:
        image = Image.frombytes("RGBA", self.size, self.pixels(rig_poses, backdrop), "raw", "RGBa", 0, -1)
        return image.convert("RGB") if backdrop is None or backdrop[3] == 1 else image

    def close(self) -> None:
        with self.context:
            self._scene.release()
        self.context.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
