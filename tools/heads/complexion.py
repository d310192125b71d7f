"""The skin's colour and pores."""

import numpy as np

from tools.heads.canvas import Sketch, Texels, through
from tools.heads.cast import Look
from tools.heads.hair import into_hair
from tools.heads.mesh import Array, bell, ramp
from tools.heads.noise import noise
from tools.heads.piece import linear
from tools.heads.template import BROW, Template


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
    blood = 0.85 * t.blob(42, -33, 21, 18) + 0.8 * t.blob(0, -36, 15, 12) + 0.35 * t.blob(0, -97, 18, 12) + t.ears
    stain(texels.of(blood) * look.blush + 0.11 * grain(2, 11) + 0.1 * grain(3, 2.6), 0.03, 0.27, 0.24)
    stain(0.03 * grain(4, 24) + 0.02 * grain(5, 1.3) + 0.026 * fine, 0.8, 1, 1.25)
    stain(texels.of(t.blob(27, -10, 14, 6) + t.blob(15, 0, 6, 9) + 0.8 * t.blob(33, 8, 15, 5)), 0.2, 0.26, 0.2)
    stain(texels.of(-t.blob(0, 42, 44, 22)), 0.05, 0.06, 0.02)
    sunny = texels.of(0.2 + t.blob(18, -22, 36, 16))
    stain(
        ramp(1.3, 2.3, grain(6, 1.5)) * sunny * look.freckles + ramp(1.3, 2.6, grain(7, 5)) * look.lines * 0.8,
        0.32,
        0.5,
        0.68,
    )

    lips = texels.of(lip_share(t))
    beard = (
        ramp(-44, -56, t.y + 0.55 * np.maximum(t.across - 24, 0) * -1 + 12 * bell(t.across, 36, 12))
        * ramp(-135, -112, t.y)
        * ramp(-70, -50, t.z)
    )
    stain(texels.of(beard) * (1 - lips) * look.stubble * (0.5 + 0.9 * ramp(0.2, 1.4, fine)), 0.8, 0.72, 0.6)

    creases = noise(8, x / 0.8, y / 7)
    cover(lips * 0.95, linear(look.lips) * np.exp(0.06 * creases + 0.025 * fine)[..., None])
    cover(texels.of(ramp(3, 0.5, t.mouth_ring)) * 0.85, linear((158, 72, 74)))
    cover(texels.of(ramp(0, -3, t.mouth_ring)), linear((88, 30, 34)))

    lash_line = bell(t.eye_ring, 3.1, 1.25) * np.where(t.above_eye, 0.92, 0.3) * ramp(17, 25, t.across)
    cover(texels.of(ramp(2.4, 1.2, t.eye_ring)) * 0.75, linear(look.lips) * (1.15, 1.1, 1.05))
    cover(texels.of(lash_line), linear(look.brows) * 0.35)

    hairs = _brow_hairs(look)
    cover(texels.project(0.6 * hairs.blurred(0.06) + 1.25 * hairs.blurred(0.9)), linear(look.brows))
    combed = fine if look.style == "crop" else noise(9, (z + 0.6 * texels.across - 0.5 * y) / 0.7, x / 14)
    rooted = ramp(-5, 7, texels.of(into_hair(t.points, look) - 40 * t.ears) + 0.9 * fine)[..., None]
    # Mixed as pigments mix, since a straight blend of light turns the thinning edge pale.
    colour[:] = colour ** (1 - rooted) * (linear(look.hair) * 0.6 * np.exp(0.22 * combed)[..., None]) ** rooted
    display: Array = colour.clip(0, 1) ** (1 / 2.2)
    return display


def _brow_hairs(look: Look) -> Sketch:
    sketch, random, spine = Sketch(), np.random.default_rng(7), through(BROW, 200)
    for side in (1, -1):
        for _ in range(round(105 * look.brow_width)):
            along, off = random.beta(1.15, 1.35), random.uniform(-0.5, 0.5)
            breadth = look.brow_width * np.interp(along, (0, 0.12, 0.6, 1), (0.85, 1, 0.8, 0.22))
            # Hairs stand up at the brow's head, then lie along it and lean towards its ridge.
            angle = np.interp(along, (0, 0.14, 0.6, 1), (1.35, 0.55, 0.02, -0.65)) - 0.7 * off + random.normal(0, 0.12)
            bend = angle - np.linspace(0, 0.4, 5)
            steps = np.column_stack([np.cos(bend), np.sin(bend)]) * random.uniform(0.6, 1.1)
            hair = np.cumsum(steps, axis=0)
            hair += spine[int(along * 199)] + (0, off * breadth) - hair[2]
            sketch.line(hair * (side, 1), np.array([1, 1, 0.85, 0.55]) * (0.55 + 0.45 * min(along * 7, 1)), 0.1)
    return sketch


def pore_normals(template: Template, texels: Texels) -> Array:
    x, y, z = texels.x, texels.y, texels.z
    lips = texels.of(lip_share(template))
    pores = -ramp(0.3, 1.8, noise(1, x / 0.7, y / 0.7, z / 0.7)) + 0.35 * noise(2, x / 1.9, y / 1.9, z / 1.9)
    down, rightward = np.gradient(pores * (1 - lips) + 0.8 * noise(8, x / 0.8, y / 7) * lips)
    return np.dstack([0.5 - 0.11 * rightward, 0.5 + 0.11 * down, np.ones_like(down)])
