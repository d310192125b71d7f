"""The skin's colour and pores."""

import numpy as np

from tools.heads.canvas import Texels
from tools.heads.cast import Look
from tools.heads.face.brows import brow_ink
from tools.heads.face.wrinkles import age_lines
from tools.heads.hair import into_hair
from tools.heads.mesh import Array, bell, ramp
from tools.heads.noise import noise
from tools.heads.piece import linear
from tools.heads.template import Template

_LASH_LINE = (36, 25, 20)


def lip_share(template: Template) -> Array:
    border = np.where(template.above_mouth, 6.7, 6.5) - 2.2 * ramp(17, 25, template.across)
    return ramp(0.55, -0.45, template.mouth_ring - border)


def skin_colour(template: Template, texels: Texels, look: Look) -> Array:
    t, x, y, z = template, texels.x, texels.y, texels.z
    colour = np.empty((*x.shape, 3), np.float32)
    colour[:] = linear(look.skin)

    def grain(seed: int, size: float) -> Array:
        return noise(seed, x / size, y / size, z / size)

    def stain(amount: Array, *absorbed: float) -> None:
        colour[:] *= np.exp(-amount[..., None] * np.array(absorbed, np.float32))

    def cover(amount: Array, paint: Array) -> None:
        colour[:] += (paint - colour) * amount.clip(0, 1)[..., None]

    fine = grain(1, 0.45)
    side_of_cheek = bell(t.y, -38, 26) * bell(t.z, -28, 24) * ramp(40, 56, t.across)
    blood = (
        0.8 * t.blob(44, -33, 22, 18)
        + 0.3 * side_of_cheek
        + 0.8 * t.blob(0, -36, 15, 12)
        + 0.35 * t.blob(0, -97, 18, 12)
        + 0.7 * t.ears
    )
    stain(texels.of(blood) * look.blush + 0.1 * grain(2, 11) + 0.07 * grain(3, 2.6), 0.02, 0.3, 0.27)
    stain(0.04 * grain(4, 20) + 0.012 * grain(5, 1.3) + 0.014 * fine, 0.8, 1, 1.25)
    stain(
        texels.of(0.35 * t.blob(29, -9, 14, 5) + 0.3 * t.blob(15, 0, 6, 9) + 0.7 * t.blob(38, 6, 13, 4)),
        0.16,
        0.28,
        0.26,
    )
    stain(texels.of(-t.blob(0, 42, 44, 22)), 0.03, 0.05, 0.03)
    sunny = texels.of(0.06 + t.blob(18, -22, 30, 12))
    stain(
        ramp(0.9, 2.2, grain(6, 1.7)) * sunny * look.freckles + ramp(1.3, 2.6, grain(7, 5)) * look.lines * 0.8,
        0.32,
        0.5,
        0.68,
    )

    if look.age:
        stain(look.age * age_lines(texels), 0.5, 0.78, 0.85)
        stain(look.age * texels.of(t.blob(31, 0, 20, 13)), 0.14, 0.22, 0.2)
    # Shade painted under the jaw parts it from the neck in any light.
    stain(texels.of(ramp(-6, 10, t.past_jaw) * ramp(42, 8, t.past_jaw) * ramp(-35, -60, t.y)), 0.2, 0.3, 0.32)

    lips = texels.of(lip_share(t))
    cheek_line = np.interp(t.across, (0, 20, 30, 50, 70), (-50, -53, -66, -62, -30))
    beard = ramp(9, -14, t.y - cheek_line) * ramp(-132, -112, t.y) * ramp(-72, -52, t.z)
    stain(texels.of(beard) * (1 - lips) * look.stubble * (0.85 + 0.4 * ramp(0, 1.4, fine)), 0.95, 0.8, 0.62)

    creases = noise(8, x / 0.8, y / 7)
    # The upper lip faces away from the light, and would look a colour of its own.
    evened = texels.of(np.where(t.above_mouth, 1.12, 0.94))[..., None]
    cover(lips * 0.95, linear(look.lips) * evened * np.exp(0.035 * creases + 0.015 * fine)[..., None])
    cover(texels.of(ramp(3, 0.5, t.mouth_ring)) * 0.85, linear((158, 72, 74)))
    cover(texels.of(ramp(0, -3, t.mouth_ring)), linear((176, 70, 74)))

    lash_line = bell(t.eye_ring, 2.9, 1.5 + 0.07 * look.lash_length) * ramp(16, 24, t.across)
    cover(texels.of(ramp(2.4, 1.2, t.eye_ring)) * 0.6, linear(look.lips))
    stain(texels.of(bell(t.eye_ring, 3.2, 1.3) * ramp(18, 40, t.across)), 0.5, 0.7, 0.75)
    cover(texels.of(1.3 * lash_line * t.above_eye), linear(_LASH_LINE))

    salted = np.exp(0.25 * look.age * noise(10, texels.across / 3, y / 0.4))
    cover(texels.project(brow_ink(look)), linear(look.brows) * salted[..., None])
    combed = fine if look.style == "crop" else noise(9, (z + 0.6 * texels.across - 0.5 * y) / 0.7, x / 14)
    rooted = ramp(-5, 7, texels.of(into_hair(t.points, look) - 40 * t.ears) + 0.9 * fine)[..., None]
    # Mixed as pigments mix, since a straight blend of light turns the thinning edge pale.
    colour[:] = colour ** (1 - rooted) * (linear(look.hair) * 0.6 * np.exp(0.22 * combed)[..., None]) ** rooted
    display: Array = colour.clip(0, 1) ** (1 / 2.2)
    return display


def pore_normals(template: Template, texels: Texels) -> Array:
    x, y, z = texels.x, texels.y, texels.z
    lips = texels.of(lip_share(template))
    pores = -ramp(0.3, 1.8, noise(1, x / 0.7, y / 0.7, z / 0.7)) + 0.35 * noise(2, x / 1.9, y / 1.9, z / 1.9)
    down, rightward = np.gradient(pores * (1 - lips) + 0.45 * noise(8, x / 0.8, y / 7) * lips)
    return np.dstack([0.5 - 0.11 * rightward, 0.5 + 0.11 * down, np.ones_like(down)])
