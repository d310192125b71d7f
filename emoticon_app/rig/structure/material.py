"""How a surface looks, whatever file it came from. Colours are linear."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Literal, Self

MOST_TEXTURE_PIXELS = 8192 * 8192
Alpha = Literal["OPAQUE", "MASK", "BLEND"]
Shading = Literal["plain", "unlit", "skin", "eye", "mouth", "hair", "felt", "button"]
TextureRole = Literal[
    "colour", "normal", "emission", "occlusion", "metal_rough", "gloss", "wrinkles_a", "wrinkles_b",
    "shade", "shift", "rim", "matcap", "outline",
]  # fmt: skip
Wrap = Literal["repeat", "clamp", "mirror"]
# Unity's numbers, because VRM 0 states its order of drawing in them.
QUEUES: dict[Alpha, int] = {"OPAQUE": 2000, "MASK": 2450, "BLEND": 3000}


@dataclass(frozen=True)
class Sampling:
    uv_set: int = 0  # 0 is the rig's `uvs`; the part's `more_uvs` follow
    wrap: tuple[Wrap, Wrap] = ("repeat", "repeat")
    blocky: bool = False  # texels stay square when enlarged


@dataclass(frozen=True)
class Outline:
    width: float
    on_screen: bool  # the width is a share of the picture's height, not metres
    colour: tuple[float, ...]
    lit: float  # how far the surface's own colour multiplies it


@dataclass(frozen=True)
class Toon:
    """MToon, in the terms of VRM 1."""

    shade: tuple[float, ...] = (1, 1, 1)
    shift: float = 0.0
    shift_scale: float = 1.0  # of the shift texture
    toony: float = 0.9
    rim: tuple[float, ...] = (0, 0, 0)
    rim_power: float = 5.0
    rim_lift: float = 0.0
    matcap: tuple[float, ...] = (1, 1, 1)
    outline: Outline | None = None
    queue: int = QUEUES["OPAQUE"]
    writes_depth: bool = False  # even though it is blended


@dataclass(frozen=True, eq=False)
class Material:
    colour: tuple[float, ...] = (1, 1, 1, 1)
    roughness: float = 0.6
    shading: Shading = "plain"
    alpha: Alpha = "OPAQUE"
    cutoff: float = 0.5
    double_sided: bool = False
    textures: dict[TextureRole, bytes] = field(default_factory=dict)  # PNG, JPEG or WebP files
    samplings: dict[TextureRole, Sampling] = field(default_factory=dict)
    metallic: float = 0.0
    emission: tuple[float, ...] = (0, 0, 0)
    occlusion: float = 1.0  # the strength of its texture
    bump: float = 1.0  # the strength of the normal map
    toon: Toon | None = None  # takes the place of `shading`
    layered: bool = False  # its blended triangles are stored in the order to draw them in

    @property
    def queue(self) -> int:
        """Lower ones are drawn first."""
        return self.toon.queue if self.toon else QUEUES[self.alpha]

    def sampling(self, role: TextureRole) -> Sampling:
        return self.samplings.get(role, Sampling())

    def without(self, lost: Collection[TextureRole]) -> Self:
        """When textures cannot be read. Their factors alone would make all of it glow, or turn it to metal."""
        return replace(
            self,
            emission=(0, 0, 0) if "emission" in lost else self.emission,
            metallic=0 if "metal_rough" in lost else self.metallic,
        )
