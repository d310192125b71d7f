"""Eyeballs and lashes."""

import numpy as np
from PIL import Image, ImageDraw

from emoticon_app.rig.structure.material import Material
from tools.heads.head import SIDES, Change, Head
from tools.heads.mesh import Array, bell, grid_triangles, ramp, turned, unit, vectors
from tools.heads.noise import noise
from tools.heads.piece import Piece, clearances, encoded, linear

_PUPIL_SHARE, _CORNEA_RISE = 0.43, 0.45
_SEGMENTS = 28


def eyeballs(head: Head) -> Piece:
    t, radius, iris_radius = head.template, head.eye_radius, head.look.iris_radius
    polar = np.radians([0, 6, 12, 18, 23, 28, 34, 41, 49, 58, 70, 85, 112])[:, None]
    around = -np.linspace(0, 2 * np.pi, _SEGMENTS, endpoint=False)
    ball = vectors(np.sin(polar) * np.cos(around), np.sin(polar) * np.sin(around), np.cos(polar)).reshape(-1, 3)
    off_axis = np.where(ball[:, 2] > 0, np.hypot(ball[:, 0], ball[:, 1]), 1) * radius
    iris = ramp(iris_radius + 0.8, iris_radius - 0.8, off_axis)
    points = ball * (radius + _CORNEA_RISE * (bell(off_axis, 0, 0.8 * iris_radius) - 1))[:, None]
    # The cornea curves more tightly than the ball, which keeps the highlight small and on the iris.
    normals = unit(ball * (1 + 0.95 * iris[:, None] * (1, 1, 0)))

    def state(change: Change) -> Array:
        skin, eyes = head.skin + change.skin, []
        for (left, up), side in zip(np.broadcast_to(change.gaze, (2, 2)), SIDES.values(), strict=True):
            placed = turned(turned(points, 0, -up), 1, left + side * head.look.splay) + head.eye_centre(side)
            lids = (skin[t.contour(t.lid_edge, t.above_eye, upper=half, side=side)] for half in (True, False))
            corners = 1 - 0.5 * ramp(0.3, 0.95, np.abs(placed[:, 0] - head.eye_centre(side)[0]) / radius)
            eyes.append(np.column_stack([placed, clearances(placed, *lids), corners, iris]))
        return np.vstack(eyes)

    uvs = 0.5 + unit(ball[:, :2]) * off_axis[:, None] / (2.02 * radius)
    material = Material(roughness=0.08, shading="eye", textures={"colour": _eye_texture(head)})
    triangles = grid_triangles(len(polar), _SEGMENTS, closed=True, copies=2)
    return Piece("eyes", material, triangles, state, np.tile(uvs, (2, 1)), normals=np.tile(normals, (2, 1)))


def _eye_texture(head: Head) -> bytes:
    x, y = np.meshgrid(*[np.linspace(-1.01, 1.01, 512) * head.eye_radius] * 2)
    r, angle = np.hypot(x, y) / head.look.iris_radius, np.arctan2(y, x) / (2 * np.pi)
    fibres = 0.16 * noise(1, angle * 90, r * 2.5) + 0.14 * noise(2, angle * 30, r * 4)
    collar = ramp(0.75, 0.45, r + 0.04 * noise(3, angle * 20, r))[..., None]
    iris = (
        linear(head.look.iris)
        * (1 + collar * (0.35, -0.1, -0.5))
        * np.exp(fibres - 0.45 * y / head.look.iris_radius)[..., None]
    )
    iris *= (ramp(_PUPIL_SHARE - 0.03, _PUPIL_SHARE + 0.05, r) * (1 - 0.85 * ramp(0.76, 1, r)))[..., None]
    white = linear((230, 222, 212)) * (1 - ramp(1.3, 2.3, r)[..., None] * (0.04, 0.2, 0.2))
    inside = ramp(1.05, 0.97, r)[..., None]
    return encoded((white + (iris + 0.002 - white) * inside) ** (1 / 2.2), "JPEG")


def lashes(head: Head) -> Piece:
    t = head.template
    ring = np.flatnonzero((t.eye_ring == 3) & (t.across > 20.5))
    strips = [
        (upper, t.contour(ring, t.above_eye, upper=upper, side=side)[1:-1])
        for side in SIDES.values()
        for upper in (True, False)
    ]
    steps = np.array([0, 0.5, 1])[:, None]

    def state(change: Change) -> Array:
        skin, points = head.skin + change.skin, []
        for upper, roots in strips:
            outer = ramp(18, 42, t.across[roots])
            length = (
                head.look.lash_length
                * (0.35 + 0.65 * outer - 0.3 * ramp(42, 47, t.across[roots]))
                * (1 if upper else 0.35)
            )
            radial = unit(head.from_eye(skin[roots]) * (0.7, 1, 1)) + vectors(0.35 * outer * t.sign[roots], 0, 0)
            curl = turned(
                np.broadcast_to(radial, (3, *radial.shape)), 0, 0.5 - 0.7 * steps if upper else 0.2 + 0.4 * steps
            )
            points.append((skin[roots] + curl * (length * steps)[..., None]).reshape(-1, 3))
        return np.pad(np.vstack(points), ((0, 0), (0, 4)))

    triangles, uvs, colours, start = [], [], [], 0
    for upper, roots in strips:
        triangles.append(grid_triangles(3, len(roots)) + start)
        along = np.cumsum(np.linalg.norm(np.diff(head.skin[roots], axis=0, prepend=head.skin[roots[:1]]), axis=1))
        outward = along / along[-1] if t.sign[roots[0]] > 0 else 1 - along / along[-1]
        uvs.append(vectors(outward, 0.02 + 0.96 * steps, 0)[..., :2].reshape(-1, 2))
        colours.append(np.tile((1, 1, 1, 1 if upper else 0.3), (3 * len(roots), 1)))
        start += 3 * len(roots)
    material = Material(alpha="BLEND", shading="unlit", double_sided=True, textures={"colour": _lash_texture()})
    return Piece("lashes", material, np.vstack(triangles), state, np.vstack(uvs), np.vstack(colours))


def _lash_texture() -> bytes:
    random, canvas = np.random.default_rng(5), Image.new("L", (2048, 512))
    for root in np.linspace(20, 1960, 130) + random.normal(0, 5, 130):
        tip, length = root + random.normal(60, 22), random.uniform(330, 500)
        ImageDraw.Draw(canvas).polygon([(root - 15, 0), (root + 15, 0), (tip, length)], fill=255)
    alpha = np.asarray(canvas.reduce(4)) / 255
    return encoded(np.dstack([np.broadcast_to((0.085, 0.065, 0.06), (*alpha.shape, 3)), alpha]), "PNG")
