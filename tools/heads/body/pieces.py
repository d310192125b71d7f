"""An outfit's panels as one piece, with one texture."""

from dataclasses import replace

import numpy as np
from scipy.spatial import KDTree

from emoticon_app.rig.structure.material import Material
from tools.heads.body.fabric import Panel
from tools.heads.body.wardrobe import WARDROBE
from tools.heads.head import Head
from tools.heads.mesh import Array, front_first, joined_grids, unit, vectors, vertex_normals
from tools.heads.occlusion import light_seen
from tools.heads.piece import Piece, encoded, still

_SIDE, _MARGIN = 1024, 4


def body(head: Head, name: str) -> Piece:
    trunk, *others = WARDROBE[name](head)
    panels = [trunk, *(_sewn(each, trunk) if each.sewn else each for each in others)]
    atlas, charts = _atlas(panels)
    grids = [(panel.grid, chart) for panel, chart in zip(panels, charts, strict=True)]
    grids += [
        (each.grid[:, ::-1] * (-1, 1, 1), chart[:, ::-1])
        for each, chart in zip(panels, charts, strict=True)
        if each.paired
    ]
    points, triangles = joined_grids([grid for grid, _ in grids])
    # Where a tube closes, two columns lie in one place and must share their normals.
    _, first, place = np.unique(points.round(2) + 0, axis=0, return_index=True, return_inverse=True)
    triangles = front_first(points, triangles[:, ::-1])
    normals = vertex_normals(points[first], place[triangles])[place]
    leaning, share, buried = np.split(_joins(panels), (3, 4), axis=1)
    normals = unit(normals + (leaning - normals) * share)
    scene = np.vstack([points, head.skin]), np.vstack([triangles, head.template.triangles + len(points)])
    shade = 0.3 + 0.7 * light_seen(*scene, points + normals * (4 + 6 * share + buried), normals) @ (0.8, 0.2)
    material = Material(
        roughness=0.9, textures={"colour": encoded(atlas[..., :3], "JPEG"), "normal": encoded(atlas[..., 3:], "JPEG")}
    )
    uvs = np.vstack([chart.reshape(-1, 2) for _, chart in grids])
    colours = np.column_stack([shade, shade, shade, np.ones_like(shade)])
    return Piece("clothes", material, triangles, still(points, np.zeros((len(points), 4))), uvs, colours, normals)


def _sewn(panel: Panel, trunk: Panel) -> Panel:
    points, anchors = panel.grid.reshape(-1, 3).copy(), trunk.grid.reshape(-1, 3)
    gaps, nearest = KDTree(anchors).query(points)
    behind = np.where(points[:, 2] < np.median(points[:, 2]), gaps, np.inf).argmin()
    points[behind] = anchors[nearest[behind]]
    return replace(panel, grid=points.reshape(panel.grid.shape))


def _joins(panels: list[Panel]) -> Array:
    """(point, 5) for the panels and then their mirror images: a join's normal, its share, and the depth under it."""
    joins = [
        np.dstack([each.join.normals, each.join.share, each.join.buried])
        if each.join
        else np.zeros((*each.grid.shape[:2], 5))
        for each in panels
    ]
    joins += [join[:, ::-1] * (-1, 1, 1, 1, 1) for join, each in zip(joins, panels, strict=True) if each.paired]
    return np.vstack([join.reshape(-1, 5) for join in joins])


def _atlas(panels: list[Panel]) -> tuple[Array, list[Array]]:
    """Shelves, tallest panel first. Gives the texels, and the UVs of each panel's grid."""
    atlas, charts = np.full((2 * _SIDE, _SIDE, 6), 0.5), dict[int, Array]()
    top = left = bottom = 0
    for number in sorted(range(len(panels)), key=lambda each: -panels[each].size[0]):
        panel = panels[number]
        texels = np.pad(panel.painted(), ((_MARGIN,) * 2, (_MARGIN,) * 2, (0, 0)), "edge")
        tall, wide = texels.shape[:2]
        if left + wide > _SIDE:
            top, left = bottom, 0
        atlas[top : top + tall, left : left + wide] = texels
        down, across = (
            start + _MARGIN + np.linspace(0.5, size - 0.5, count)
            for start, size, count in zip((top, left), panel.size, panel.grid.shape, strict=False)
        )
        charts[number] = vectors(across, down[:, None], 0)[..., :2]
        left, bottom = left + wide, max(bottom, top + tall)
    return atlas[:bottom], [charts[number] / (_SIDE, bottom) for number in range(len(panels))]
