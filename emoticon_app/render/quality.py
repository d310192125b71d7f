"""Quality levels. They share one look, so that a picture can change level without a pop."""

import math
from dataclasses import dataclass, replace

import moderngl

_SOFTWARE_RASTERISERS = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render", "gdi generic")


@dataclass(frozen=True)
class Quality:
    samples: int
    fine_detail: bool  # pores, and smoother texture filtering
    mipmaps: bool = True
    draft: bool = False  # a rig's coarser triangles, if it has them
    most_shadowed: float = math.inf  # a rig with more triangles than this, in its draft, casts no shadow


QUALITIES = {
    "low": Quality(0, False, draft=True, most_shadowed=36_000),
    "medium": Quality(4, False),
    "high": Quality(8, True),
}
# For a window's very first frame. A software rasteriser needs a fifth of a second to get ready for mipmaps.
FIRST_GLIMPSE = replace(QUALITIES["low"], mipmaps=False)
LOW_AT_REST = replace(QUALITIES["low"], samples=4, draft=False)


def is_software(rasteriser: str) -> bool:
    return any(name in rasteriser.lower() for name in _SOFTWARE_RASTERISERS)


def automatic_quality(context: moderngl.Context) -> str:
    return "low" if is_software(context.info["GL_RENDERER"]) else "high"
