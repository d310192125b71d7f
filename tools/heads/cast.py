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
    style: Literal["bob", "crop", "swept"]
    brow_width: float
    lash_length: float
    lines: float  # how far the wrinkles show at rest
    lids: tuple[float, float]  # where the upper and lower lid rest, in millimetres from the pupil
    iris_radius: float
    splay: float  # radians by which each eye turns outward, so that the iris sits well between its lids
    eye_size: float
    skull: float  # the share by which it widens
    taper: float  # the share by which the jaw narrows
    shortening: float  # the share by which the face below the eyes shortens
    cheeks: float  # millimetres by which they fill out
    slimming: float  # millimetres taken off each side of the neck
    age: float = 0.0  # 1 is seventy
    blush: float = 1.0
    freckles: float = 0.0
    stubble: float = 0.0


_NEAT_EARS = {
    "ears/?-ear-scale-incr": 0.15,
    "ears/?-ear-shape-round": 0.4,
    "ears/?-ear-rot-backward": 0.2,
}

CAST = {
    "ada": Look(
        identity={
            "macrodetails/caucasian-female-young": 0.85,
            "macrodetails/african-female-young": 0.08,
            "macrodetails/asian-female-young": 0.07,
            "head/head-oval": 0.2,
            "cheek/?-cheek-bones-incr": 0.25,
            "eyes/?-eye-scale-incr": 0.25,
            "eyes/?-eye-bag-decr": 0.5,
            "eyes/?-eye-height2-incr": 0.2,
            "eyebrows/eyebrows-trans-backward": 0.5,
            "nose/nose-scale-horiz-decr": 0.1,
            "nose/nose-scale-depth-decr": 0.25,
            "nose/nose-point-width-incr": 0.2,
            "nose/nose-curve-concave": 0.25,
            "mouth/mouth-upperlip-height-incr": 0.2,
            "mouth/mouth-scale-horiz-incr": 0.3,
            "mouth/mouth-angles-up": 0.8,
            "nose/nose-scale-vert-decr": 0.25,
            "mouth/mouth-trans-down": 0.2,
            "eyes/?-eye-corner1-down": 0.1,
            "chin/chin-width-decr": 0.45,
            "chin/chin-prominent-incr": 0.2,
            **_NEAT_EARS,
            "neck/neck-scale-horiz-decr": 0.3,
        },
        skin=(206, 163, 139),
        lips=(192, 108, 108),
        iris=(86, 112, 88),
        hair=(90, 53, 35),
        brows=(66, 42, 30),
        shirt=(44, 78, 92),
        style="bob",
        brow_width=5.6,
        lash_length=7.0,
        lines=0.0,
        lids=(6.2, -6.9),
        iris_radius=8.7,
        splay=0.01,
        eye_size=1.26,
        skull=0.06,
        taper=0.08,
        shortening=0.11,
        cheeks=3.0,
        slimming=1.5,
        freckles=0.8,
    ),
    "kofi": Look(
        identity={
            "macrodetails/african-male-young": 0.75,
            "macrodetails/african-male-old": 0.25,
            "head/head-oval": 0.2,
            "eyebrows/eyebrows-trans-up": 0.35,
            "cheek/?-cheek-volume-incr": 0.25,
            "mouth/mouth-angles-up": 0.62,
            "nose/nose-point-up": 0.2,
            "mouth/mouth-lowerlip-volume-decr": 0.3,
            "mouth/mouth-scale-vert-decr": 0.15,
            "chin/chin-height-incr": 0.2,
            "cheek/?-cheek-bones-incr": 0.3,
            "mouth/mouth-scale-horiz-incr": 0.4,
            "head/head-round": 0.15,
            "chin/chin-prominent-incr": 0.35,
            "nose/nose-scale-depth-incr": 0.15,
            "nose/nose-scale-vert-decr": 0.15,
            "chin/chin-bones-incr": 0.3,
            "eyes/?-eye-bag-decr": 0.35,
            "eyes/?-eye-corner1-up": 0.1,
            "eyes/?-eye-corner2-up": 0.3,
            **_NEAT_EARS,
            "ears/?-ear-wing-incr": 0.3,
            "eyes/?-eye-scale-incr": 0.25,
        },
        skin=(136, 96, 76),
        lips=(120, 70, 64),
        iris=(88, 56, 32),
        hair=(38, 29, 25),
        brows=(26, 19, 16),
        shirt=(150, 112, 56),
        style="crop",
        brow_width=6.2,
        lash_length=3.8,
        lines=0.2,
        lids=(5.5, -5.8),
        iris_radius=8.8,
        splay=0.04,
        eye_size=1.23,
        skull=0.09,
        taper=0.05,
        shortening=0.11,
        cheeks=3.6,
        slimming=5.5,
        blush=0.5,
        stubble=0.26,
    ),
    "mei": Look(
        identity={
            "macrodetails/asian-female-old": 0.72,
            "macrodetails/asian-female-young": 0.28,
            "eyes/?-eye-scale-incr": 0.3,
            "eyes/?-eye-height2-incr": 0.25,
            "mouth/mouth-angles-up": 0.68,
            "cheek/?-cheek-bones-incr": 0.3,
            "nose/nose-scale-vert-decr": 0.05,
            "nose/nose-point-up": 0.5,
            "nose/nose-scale-horiz-incr": 0.15,
            "mouth/mouth-trans-forward": 0.35,
            "mouth/mouth-trans-up": 0.2,
            "eyebrows/eyebrows-trans-up": 0.38,
            "eyes/?-eye-corner1-up": 0.1,
            "chin/chin-height-incr": 0.2,
            "mouth/mouth-scale-horiz-incr": 0.3,
            "cheek/?-cheek-volume-incr": 0.1,
            "head/head-round": 0.15,
            "chin/chin-prominent-incr": 0.25,
            "chin/chin-width-decr": 0.3,
            "nose/nose-scale-depth-incr": 0.3,
            "neck/neck-double-decr": 0.2,
            "mouth/mouth-upperlip-volume-decr": 0.25,
            "mouth/mouth-lowerlip-volume-decr": 0.25,
            "mouth/mouth-upperlip-height-decr": 0.2,
            "mouth/mouth-lowerlip-height-decr": 0.2,
            **_NEAT_EARS,
        },
        skin=(200, 162, 139),
        lips=(168, 106, 102),
        iris=(92, 58, 36),
        hair=(150, 146, 140),
        brows=(96, 90, 88),
        shirt=(98, 44, 58),
        style="swept",
        brow_width=5.8,
        lash_length=2.8,
        lines=0.32,
        lids=(5.7, -6.2),
        iris_radius=7.9,
        splay=0.015,
        eye_size=1.2,
        skull=0.06,
        taper=0.07,
        shortening=0.09,
        cheeks=1.3,
        slimming=6.5,
        age=1.0,
        freckles=0.3,
    ),
}
