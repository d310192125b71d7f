"""The bundled characters: what sets each apart. Colours are sRGB."""

from dataclasses import dataclass
from typing import Literal

Colour = tuple[int, int, int]


@dataclass(frozen=True)
class Look:
    identity: dict[str, float]
    skin: Colour
    lips: Colour
    iris: Colour
    hair: Colour
    brows: Colour
    shirt: Colour
    style: Literal["bun", "crop", "swept"]
    brow_width: float
    lash_length: float
    lines: float  # how far the wrinkles show at rest
    blush: float = 1.0
    freckles: float = 0.0
    stubble: float = 0.0


CAST = {
    "ada": Look(
        identity={
            "macrodetails/caucasian-female-young": 0.85,
            "macrodetails/african-female-young": 0.08,
            "macrodetails/asian-female-young": 0.07,
            "head/head-oval": 0.35,
            "cheek/?-cheek-bones-incr": 0.25,
            "eyes/?-eye-scale-incr": 0.25,
            "mouth/mouth-scale-horiz-incr": 0.25,
            "mouth/mouth-lowerlip-volume-incr": 0.25,
        },
        skin=(218, 170, 146),
        lips=(190, 110, 108),
        iris=(92, 118, 104),
        hair=(92, 56, 36),
        brows=(66, 42, 30),
        shirt=(44, 78, 92),
        style="bun",
        brow_width=6.2,
        lash_length=7.5,
        lines=0.03,
        freckles=0.5,
    ),
    "kofi": Look(
        identity={
            "macrodetails/african-male-young": 0.75,
            "macrodetails/african-male-old": 0.25,
            "head/head-square": 0.2,
            "eyes/?-eye-scale-incr": 0.25,
        },
        skin=(146, 98, 72),
        lips=(126, 74, 68),
        iris=(74, 44, 26),
        hair=(30, 25, 23),
        brows=(20, 16, 15),
        shirt=(150, 112, 56),
        style="crop",
        brow_width=7.8,
        lash_length=5.0,
        lines=0.12,
        blush=0.5,
        stubble=0.5,
    ),
    "mei": Look(
        identity={
            "macrodetails/asian-female-old": 0.85,
            "macrodetails/asian-female-young": 0.15,
            "eyes/?-eye-scale-incr": 0.3,
            "eyes/?-eye-height2-incr": 0.25,
            "mouth/mouth-scale-horiz-incr": 0.25,
        },
        skin=(210, 168, 134),
        lips=(176, 110, 102),
        iris=(66, 42, 28),
        hair=(168, 166, 164),
        brows=(62, 56, 54),
        shirt=(98, 44, 58),
        style="swept",
        brow_width=5.8,
        lash_length=4.8,
        lines=0.3,
        blush=0.7,
        freckles=0.3,
    ),
}
