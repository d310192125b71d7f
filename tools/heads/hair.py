"""Hair: a painted, padded scalp under cards of strands that follow the style's comb."""

import numpy as np
from PIL import Image, ImageDraw
from scipy.spatial import KDTree

from emoticon_app.rig.model import Material
from tools.heads.cast import Look
from tools.heads.head import Head
from tools.heads.mesh import Array, bell, grid_triangles, ramp, relaxed, unit, vectors, vertex_normals
from tools.heads.piece import Piece, encoded, linear, still

_SKULL = np.array([0, 30, -72])
# The hairline's height at each bearing from the nose: forehead, temple, sideburn, over the ear, nape.
_BEARINGS = (0, 18, 34, 46, 57, 68, 78, 88, 100, 112, 128, 150, 180)
_HAIRLINES = {
    "bun": (72, 72, 67, 54, 32, 8, -6, 14, 14, -4, -42, -60, -64),
    "crop": (73, 73, 72, 64, 36, 14, -14, 14, 16, 0, -40, -56, -58),
    "swept": (70, 71, 68, 55, 32, 6, -8, 13, 13, -6, -46, -64, -68),
}
_PADDING = {"bun": 8.0, "crop": 6.0, "swept": 13.0}
_BUNS = {"bun": (np.array([0, 96, -158]), 37), "swept": (np.array([0, -14, -178]), 33)}
_STEPS = 7
_CARDS = 340


def into_hair(points: Array, look: Look) -> Array:
    """Roughly how far inside the hairline template points lie; negative on bare skin."""
    bearing = np.degrees(np.arctan2(np.abs(points[..., 0]), points[..., 2] - _SKULL[2]))
    table = np.convolve(np.interp(np.arange(-4, 185), _BEARINGS, _HAIRLINES[look.style]), np.ones(9) / 9, "valid")
    slope = np.interp(bearing, np.arange(181), np.gradient(table)) / 1.4
    depth: Array = (points[..., 1] - np.interp(bearing, np.arange(181), table)) / np.hypot(
        1, np.minimum(np.abs(slope), 1.2)
    )
    return depth


def padding(head: Head) -> Array:
    """What the scalp gains to give the hair its volume."""
    t = head.template
    thickness = ramp(1, 30, into_hair(t.points, head.look)) * (0.5 + 0.5 * ramp(10, 95, t.y)) * (1 - t.ears)
    if head.look.style != "crop":
        thickness *= 1 - 0.3 * bell(t.x, _parting(head.look), 9) * ramp(-90, -40, t.z)
    offsets: Array = unit(t.points - _SKULL) * (relaxed(thickness, t.graph, 3) * _PADDING[head.look.style])[:, None]
    return offsets


def _parting(look: Look) -> float:
    return 24.0 if look.style == "bun" else 0.0


def _comb(points: Array, side: Array, look: Look) -> Array:
    if look.style == "crop":
        return unit(points - (0, 130, -100))
    from_parting = ramp(35, 85, points[:, 1]) * ramp(-120, -20, points[:, 2])
    combed: Array = unit(_BUNS[look.style][0] - points) + vectors(side * 1.5, -0.55, 0.1) * from_parting[:, None]
    return combed


def hair(head: Head, normals: Array) -> Piece:
    t, look, random = head.template, head.look, np.random.default_rng(11)
    scalp = np.flatnonzero((into_hair(t.points, look) > -12) & (t.y > -80) & (t.ears < 0.1))
    skin, tree = head.skin + padding(head), KDTree(t.points[scalp])
    smooth = unit(relaxed(normals, t.graph, 12))

    def on_scalp(points: Array, values: Array) -> Array:
        distance, nearest = tree.query(points, 8)
        weights = 1 / (distance + 2) ** 3
        blended: Array = (values[scalp[nearest]] * weights[..., None]).sum(axis=-2) / weights.sum(axis=-1)[..., None]
        return blended

    template_normals = unit(relaxed(vertex_normals(t.points, t.triangles), t.graph, 12))

    def settled(points: Array) -> Array:
        normal = unit(on_scalp(points, template_normals))
        on_surface: Array = points - normal * ((points - on_scalp(points, t.points)) * normal).sum(
            axis=-1, keepdims=True
        )
        return on_surface

    roots = _roots(head, random)
    side, curly = np.sign(roots[:, 0] - _parting(look)), look.style == "crop"
    stride = 3.6 if curly else 15.0
    wander = random.normal(0, 0.6 if curly else 0.06, roots.shape)
    spine, directions = [roots], []
    for _ in range(_STEPS):
        normal = unit(on_scalp(spine[-1], template_normals))
        wish = _comb(spine[-1], side, look) + wander
        directions.append(unit(wish - normal * (wish * normal).sum(axis=1, keepdims=True)))
        spine.append(settled(spine[-1] + directions[-1] * stride))
    middle, along = np.stack(spine[:-1], axis=1), np.stack(directions, axis=1)
    across = np.cross(along, unit(on_scalp(middle, template_normals))) * random.uniform(5, 8, (len(roots), 1, 1))
    edges = settled(np.stack([middle - across, middle + across], axis=2))

    layer = np.linspace(0, 1, len(roots))[:, None, None]
    progress = np.linspace(0, 1, _STEPS)[:, None]
    lift = 1.0 + layer * (2.0 if curly else 2.8) * np.sin(np.pi * (0.03 + 0.85 * progress)) * ramp(
        -5, 25, into_hair(edges, look)
    )
    card_normals = unit(on_scalp(edges, smooth))
    points = edges + on_scalp(edges, skin - t.points) + card_normals * lift[..., None]
    fade = ramp(-5, 3, into_hair(edges, look))
    if not curly:
        bun, bun_normals, bun_along = _bun(head, random)
        points, card_normals, along = (
            np.vstack(pair) for pair in ((points, bun), (card_normals, bun_normals), (along, bun_along))
        )
        fade = np.vstack([fade, np.ones(bun.shape[:-1])])
        layer = np.vstack([layer, np.linspace(0, 1, len(bun))[:, None, None]])
    return _cards(look, points, card_normals, along, fade, layer, random)


def _roots(head: Head, random: np.random.Generator) -> Array:
    """Spread over the scalp, with more along the hairline and the parting, where bare patches would show."""
    t, look = head.template, head.look
    corners = t.points[t.triangles]
    centres, depth = corners.mean(axis=1), into_hair(corners.mean(axis=1), look)
    area = np.linalg.norm(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]), axis=1)
    crowd = 1 + 4 * bell(depth, 0, 5) + 4 * bell(centres[:, 0], _parting(look), 4) * (centres[:, 2] > -90)
    chance = area * crowd * (depth > -1) * (centres[:, 1] > -75) * (t.ears[t.triangles[:, 0]] < 0.1)
    roots: Array = centres[random.choice(len(centres), _CARDS, p=chance / chance.sum())] + random.normal(
        0, 0.8, (_CARDS, 3)
    )
    if look.style != "crop":
        # A lock to each side all along the parting.
        line = np.flatnonzero((np.abs(centres[:, 0] - _parting(look)) < 4) & (depth > -2) & (centres[:, 1] > 60))
        line = line[centres[line, 2] > -110]
        places = centres[line[np.argsort(centres[line, 2])][np.linspace(0, len(line) - 1, 24).astype(int)]]
        places[:, 0] = _parting(look)
        roots[-48:] = np.vstack([places - (0.5, 0, 0), places + np.array([0.5, 0, 0])])
    return roots


def _bun(head: Head, random: np.random.Generator) -> tuple[Array, Array, Array]:
    centre, radius = _BUNS[head.look.style]
    t, count = head.template, 70
    nearest = np.linalg.norm(t.points - centre, axis=1).argmin()
    outward = unit(centre - _SKULL)
    middle = head.skin[nearest] * (0, 1, 1) + outward * radius * 0.55
    start = unit(random.normal(size=(count, 1, 3)))
    heading = unit(np.cross(outward + random.normal(0, 0.25, (count, 1, 3)), start))
    angle = np.linspace(0, 2.6, _STEPS)[:, None]
    spine, along = (start * np.cos(angle) + heading * np.sin(angle), heading * np.cos(angle) - start * np.sin(angle))
    across = np.cross(along, spine) * 0.3
    normals = unit(np.stack([spine - across, spine + across], axis=2))
    return middle + normals * radius * np.linspace(0.8, 1, count)[:, None, None, None], normals, along


def _cards(
    look: Look, points: Array, normals: Array, along: Array, fade: Array, layer: Array, random: np.random.Generator
) -> Piece:
    count = len(points)
    column = (random.integers(0, 4, (count, 1, 1)) + np.array([0.0, 1.0])) / 4
    uvs = vectors(column, np.linspace(0.01, 0.995, _STEPS)[:, None], 0)[..., :2]
    tone = np.broadcast_to(random.uniform(0.6, 1, (count, 1, 1)), fade.shape)
    detail = np.concatenate(
        [np.repeat(along[:, :, None], 2, axis=2), np.broadcast_to(0.6 + 0.4 * layer, fade.shape)[..., None]], axis=-1
    )
    material = Material(
        colour=(*np.minimum(linear(look.hair) * 1.9, 1).tolist(), 1),
        roughness=0.85 if look.style == "crop" else 0.45,
        shading="hair",
        alpha="BLEND",
        textures={"colour": _strands(random, curly=look.style == "crop")},
    )
    return Piece(
        "hair",
        material,
        grid_triangles(_STEPS, 2, copies=count),
        still(points.reshape(-1, 3), detail.reshape(-1, 4)),
        uvs.reshape(-1, 2),
        np.stack([tone, tone, tone, fade], axis=-1).reshape(-1, 4),
        normals.reshape(-1, 3),
    )


def _strands(random: np.random.Generator, *, curly: bool) -> bytes:
    """Four locks side by side, each running from top to bottom."""
    canvas = Image.new("LA", (2048, 1024), (190, 0))
    draw = ImageDraw.Draw(canvas)
    for lock in range(4):
        for _ in range(420 if curly else 85):
            x, ink = (
                256 + 512 * lock + np.clip(random.normal(0, 105), -225, 225),
                (int(random.uniform(120, 255)), 255),
            )
            if curly:
                y, size = np.clip(random.normal(512, 230), 40, 984), random.uniform(14, 28)
                draw.arc(
                    (x - size, y - size, x + size, y + size),
                    random.uniform(0, 360),
                    random.uniform(0, 360),
                    fill=ink,
                    width=7,
                )
            else:
                down = np.linspace(random.uniform(-60, 70), random.uniform(650, 1024), 24)
                sway = x + random.normal(0, 14) * np.sin(down / 300 + random.uniform(0, 6))
                draw.line(list(zip(sway.tolist(), down.tolist(), strict=True)), fill=ink, width=6)
    grey, alpha = (np.asarray(band.reduce(2)) / 255 for band in canvas.split())
    ends = ramp(0, 12, np.arange(512)) * ramp(512, 400, np.arange(512))
    return encoded(np.dstack([grey, alpha * ends[:, None]]), "PNG")
