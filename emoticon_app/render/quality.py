"""Quality levels. They share one look, so that a picture can change level without a pop."""

from dataclasses import dataclass

import moderngl

_SOFTWARE_RASTERISERS = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render", "gdi generic")


@dataclass(frozen=True)
class Quality:
    samples: int
    fine_detail: bool  # pores, and smoother texture filtering
    mipmaps: bool = True


QUALITIES = {"low": Quality(0, False), "medium": Quality(4, False), "high": Quality(8, True)}
# For a window's very first frame. A software rasteriser needs a fifth of a second to get ready for mipmaps.
FIRST_GLIMPSE = Quality(0, False, mipmaps=False)


def automatic_quality(context: moderngl.Context) -> str:
    renderer = context.info["GL_RENDERER"].lower()
    return "low" if any(name in renderer for name in _SOFTWARE_RASTERISERS) else "high"
