"""A crew-neck shirt, cut as a sculptor cuts a bust and closed underneath."""

import numpy as np
import trimesh
from scipy.ndimage import gaussian_filter1d

from emoticon_app.rig.model import Material
from tools.heads.head import Head
from tools.heads.mesh import Array, bell, grid_triangles, ramp, triangulated, unit, vectors
from tools.heads.noise import noise
from tools.heads.piece import Piece, linear, still
from tools.heads.template import neckline

_AROUND, _SAMPLES, _ROWS = 72, 160, 14


def shirt(head: Head) -> Piece:
    source = head.source
    base, quads = source.centred(source.positions), source.quads["body"]
    triangles = triangulated(quads[(base[quads][..., 1].max(axis=1) < -90) & (base[quads][..., 1].min(axis=1) > -420)])
    body = trimesh.Trimesh(base, triangles, process=False)

    # Rays from inside the chest give a regular grid, whose first and last rows are the collar and the cut.
    bearing = np.linspace(0, 2 * np.pi, _AROUND, endpoint=False)[:, None]
    polar = np.linspace(0.15, 1.75, _SAMPLES)
    rays = vectors(np.sin(polar) * np.sin(bearing), np.cos(polar), np.sin(polar) * np.cos(bearing)).reshape(-1, 3)
    hits, ray, face = body.ray.intersects_location(np.tile((0, -290, -100), (len(rays), 1)), rays, multiple_hits=False)
    shares = trimesh.triangles.points_to_barycentric(base[triangles[face]], hits)
    fitted = (head.body[triangles[face]] * shares[..., None]).sum(axis=1)
    columns = []
    for column in range(_AROUND):
        mine = np.flatnonzero(ray // _SAMPLES == column)[np.argsort(ray[ray // _SAMPLES == column])]
        below_collar = -neckline(hits[mine])
        past_cut = np.hypot(hits[mine, 0] / 178, (hits[mine, 1] + 150) / 150)
        start, end = (
            np.interp(level, np.maximum.accumulate(rising), np.arange(len(mine)))
            for level, rising in ((0, below_collar), (1, past_cut))
        )
        at = start + (end - start) * np.linspace(0, 1, _ROWS) ** 1.3
        columns.append(np.column_stack([np.interp(at, np.arange(len(mine)), axis) for axis in fitted[mine].T]))
    cloth = gaussian_filter1d(np.stack(columns, axis=1), 1.8, axis=1, mode="wrap")
    cloth[1:-1] = (cloth[:-2] + 2 * cloth[1:-1] + cloth[2:]) / 4

    downward = unit(np.gradient(cloth, axis=0))
    outward = unit(np.cross(downward, np.roll(cloth, -1, axis=1) - np.roll(cloth, 1, axis=1)))
    collar = [cloth[0] + outward[0] * out + downward[0] * down for out, down in ((-3, -3), (3, -4), (6, -1), (6.5, 4))]
    hem = cloth[-1] + outward[-1] * 4
    centre = hem.mean(axis=0)
    rows = [*collar, *(cloth[1:] + outward[1:] * 4), *(hem + (centre - hem) * share for share in (0.012, 0.03, 0.5, 1))]
    grid = np.stack(rows)

    row = np.arange(len(grid))[:, None]
    shade = (1 - 0.4 * bell(row, 4, 0.7) - 0.6 * (row == 0)) * (1 - 0.6 * ramp(8, len(grid) - 4, row))
    heather = 1 + 0.05 * noise(3, *np.moveaxis(grid / 16, -1, 0))
    colours: Array = np.pad(
        (linear(head.look.shirt) * (shade * heather)[..., None]).reshape(-1, 3), ((0, 0), (0, 1)), constant_values=1
    )
    points = grid.reshape(-1, 3)
    faces = grid_triangles(len(grid), _AROUND, closed=True)[:, ::-1]
    return Piece("shirt", Material(roughness=0.95), faces, still(points, np.zeros((len(points), 4))), colours=colours)
