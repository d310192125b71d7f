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
    lids: tuple[float, float]  # where the upper and lower lid rest, in millimetres from the pupil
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
            "mouth/mouth-lowerlip-volume-incr": 0.15,
            "mouth/mouth-angles-up": 0.45,
            "chin/chin-width-decr": 0.15,
            "neck/neck-scale-horiz-decr": 0.3,
        },
        skin=(208, 162, 138),
        lips=(186, 112, 108),
        iris=(88, 104, 92),
        hair=(80, 52, 37),
        brows=(66, 42, 30),
        shirt=(44, 78, 92),
        style="bun",
        brow_width=5.6,
        lash_length=7.5,
        lines=0.03,
        lids=(4.3, -5.0),
        freckles=0.5,
    ),
    "kofi": Look(
        identity={
            "macrodetails/african-male-young": 0.75,
            "macrodetails/african-male-old": 0.25,
            "head/head-oval": 0.2,
            "eyebrows/eyebrows-trans-up": 0.35,
            "cheek/?-cheek-volume-incr": 0.25,
            "mouth/mouth-angles-up": 0.3,
            "eyes/?-eye-scale-incr": 0.25,
        },
        skin=(140, 98, 76),
        lips=(128, 80, 74),
        iris=(74, 44, 26),
        hair=(36, 30, 27),
        brows=(20, 16, 15),
        shirt=(150, 112, 56),
        style="crop",
        brow_width=6.4,
        lash_length=5.0,
        lines=0.14,
        lids=(4.3, -4.9),
        blush=0.5,
        stubble=0.5,
    ),
    "mei": Look(
        identity={
            "macrodetails/asian-female-old": 0.85,
            "macrodetails/asian-female-young": 0.15,
            "eyes/?-eye-scale-incr": 0.3,
            "eyes/?-eye-height2-incr": 0.25,
            "mouth/mouth-angles-up": 0.5,
            "mouth/mouth-scale-horiz-incr": 0.25,
        },
        skin=(200, 158, 132),
        lips=(176, 110, 102),
        iris=(66, 42, 28),
        hair=(150, 146, 140),
        brows=(62, 56, 54),
        shirt=(98, 44, 58),
        style="swept",
        brow_width=5.8,
        lash_length=4.8,
        lines=0.42,
        lids=(3.9, -4.5),
        blush=0.7,
        freckles=0.3,
    ),
}
