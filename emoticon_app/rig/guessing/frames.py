"""Where the eyes might be, from the shapes alone."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import Floats
from emoticon_app.rig.anatomy.pieces import joined
from emoticon_app.rig.guessing.pictures import COLUMNS, ROWS, Frame
from emoticon_app.rig.structure.model import Indices, Rig

_MOST_VERTICES, _MOST_PIECES = 1500, 200
_TRUSTED = 1.3
_HALF_A_FACE = 0.07  # metres


@dataclass(frozen=True, eq=False)
class Movement:
    """The vertices that one shape clearly moves, thinned out."""

    shape: int
    vertices: Indices
    positions: Floats
    offsets: Floats
    shares: Floats  # of its area times its squared movement
    travel: float


def movements_of(rig: Rig) -> list[Movement]:
    triangles = rig.triangles
    a, b, c = rig.positions[triangles.T].astype(np.float64)
    areas = np.bincount(triangles.ravel(), np.linalg.norm(np.cross(b - a, c - a), axis=1).repeat(3), len(rig.positions))
    found = []
    for place, shape in enumerate(rig.shapes):
        squares = np.einsum("ij,ij->i", shape.offsets, shape.offsets, dtype=np.float64) * (areas[shape.vertices] > 0)
        if squares.any():
            kept = np.flatnonzero(squares > 0.01 * squares.max())
            if len(kept) > _MOST_VERTICES:
                kept = np.random.default_rng(0).choice(kept, _MOST_VERTICES, replace=False)
            vertices, shares = shape.vertices[kept], squares[kept] * areas[shape.vertices[kept]]
            travel = float(np.sqrt(squares.max()))
            found.append(
                Movement(place, vertices, rig.positions[vertices], shape.offsets[kept], shares / shares.sum(), travel)
            )
    return found


def likely_frames(rig: Rig, movements: list[Movement]) -> Iterator[tuple[Frame, float]]:
    """Each with how far it is trusted. After the best blink come those for a rig without a clear one."""
    middle, seen = _midline(movements), list[Frame]()

    def fresh(frames: Iterable[Frame], most: int, apart: float, trust: float = 1) -> Iterator[tuple[Frame, float]]:
        before = len(seen)
        for frame in frames:
            new = all(abs(frame.y - other.y) + abs(frame.unit - other.unit) > apart * other.unit for other in seen)
            if new and frame.unit > 0 and len(seen) < before + most:
                seen.append(frame)
                yield frame, trust

    blinks = _by_blinks(movements, middle)
    yield from fresh(blinks, 1, 0, _TRUSTED)
    yield from fresh(_by_eyeballs(rig, movements, middle), 2, 0.12, _TRUSTED)
    yield from fresh(blinks, 2, 0.25)
    yield from fresh(_by_brows_and_mouth(movements, middle), 3, 0.15)


def _by_blinks(movements: list[Movement], middle: float) -> list[Frame]:
    """A blink moves a small patch off the midline a long way down. Other shapes do so too."""
    ranked = []
    for each in movements:
        folded = np.column_stack([np.abs(each.positions[:, 0] - middle), each.positions[:, 1]])
        x, y = centre = each.shares @ folded
        spread = float(np.sqrt(each.shares @ np.square(folded - centre)).sum()) + 0.1 * x
        directions = each.offsets[:, 1] / np.linalg.norm(each.offsets.astype(np.float64), axis=1)
        downward = each.shares @ np.where(directions < 0, 1, 0.7) * (each.shares @ directions**2)
        if x > 0.05 * each.travel:
            score = downward * min(each.travel / spread, 1.5) * min(x / spread, 2)
            ranked.append((-score, Frame(middle, float(y - 0.08 * x), float(2 * x))))
    return [frame for _, frame in sorted(ranked, key=lambda each: each[0])]


def _by_eyeballs(rig: Rig, movements: list[Movement], middle: float) -> list[Frame]:
    """Twin pieces that are about as tall as wide, on the face or just above what moves. The largest come first."""
    moved = np.concatenate([each.positions for each in movements])
    (_, bottom, back), (_, top, front) = np.quantile(moved, (0.02, 0.98), axis=0)
    if not (reach := float(np.quantile(np.abs(moved[:, 0] - middle), 0.98))):
        return []
    scale, origin = reach / _HALF_A_FACE, np.array([middle, top, front], np.float32)
    _, _, low, high = joined(rig, (rig.positions - origin) / np.float32(scale))
    (x, y, z), (wide, tall, _) = scale * (low + high).T / 2, scale * (high - low).T
    roundish = (wide < 2 * tall) & (tall < 2.2 * wide) & (wide < 1.9 * np.abs(x)) & (wide > 0.3 * np.abs(x))
    placed = (np.abs(x) > 0.2 * reach) & (np.abs(x) < reach) & (y > bottom - top) & (y < 1.5 * reach)
    found = np.flatnonzero(roundish & placed & (z > back - front - reach))
    found = found[np.argsort(-(wide * tall)[found], kind="stable")][:_MOST_PIECES]
    apart = np.abs(x[found, None] + x[found]) + np.abs(y[found, None] - y[found])
    twinned = found[(apart < 0.1 * wide[found]).any(axis=0) & (x[found] > 0)]
    return [Frame(middle, float(top + y[each]), float(2 * x[each])) for each in twinned]


def _by_brows_and_mouth(movements: list[Movement], middle: float) -> list[Frame]:
    """As on a human, between the highest shapes and the lowest; or else above a mouth that is all there is."""
    heights = np.concatenate([each.positions[:, 1] for each in movements])
    asides = np.concatenate([np.abs(each.positions[:, 0] - middle) for each in movements])
    shares = np.concatenate([each.shares for each in movements])
    mouth, brow = np.quantile(heights, (0.3, 0.93), weights=shares, method="inverted_cdf")
    upper = heights > (mouth + brow) / 2
    if not (upper.any() and shares[upper].any()):
        return []
    pupils, drop = 2 * np.average(asides[upper], weights=shares[upper]), (brow - mouth) / 1.5
    lips = np.quantile(heights, 0.5, weights=shares, method="inverted_cdf")
    wide = 2 * np.quantile(asides, 0.8, weights=shares, method="inverted_cdf")
    places = (brow - 0.35 * drop, drop), (brow - 0.3 * pupils, pupils), (lips + 1.1 * wide, wide)
    return [Frame(middle, float(y), float(unit)) for y, unit in places]


def within(frame: Frame, movements: list[Movement]) -> list[Movement]:
    """Those that could be expressions of a face there: not a body's, nor one that moves the whole head."""
    kept = []
    for each in movements:
        x, y, _ = frame.of(each.positions).T
        inside = each.shares @ ((np.abs(x) < COLUMNS[-1]) & (y > ROWS[0]) & (y < ROWS[-1]))
        if inside > 0.6 and each.travel < 2 * frame.unit:
            kept.append(each)
    return kept


def surface_of(rig: Rig, shapes: Indices) -> NDArray[np.bool_]:
    """What these shapes move. Hair and glasses, which they do not, then hide nothing."""
    surface = np.zeros(len(rig.positions), bool)
    for place in shapes:
        squares = np.einsum("ij,ij->i", rig.shapes[place].offsets, rig.shapes[place].offsets)
        surface[rig.shapes[place].vertices[squares > 0.03**2 * squares.max()]] = True
    return surface


def _midline(movements: list[Movement]) -> float:
    """Each shape and its mirror image, which may be itself, vote for the line between them."""
    centres = np.array([each.shares @ each.positions for each in movements])
    spreads = np.sqrt(
        [each.shares @ np.square(each.positions - at) for each, at in zip(movements, centres, strict=True)]
    )
    pushes = np.array([each.shares @ each.offsets / each.travel for each in movements])
    sizes = spreads.sum(axis=1) + np.array([each.travel for each in movements])
    traits = np.column_stack([centres[:, 1:], spreads, sizes])
    apart = np.abs(traits[:, None] - traits).sum(axis=2) / sizes
    apart += np.abs(pushes[:, None] * [-1, 1, 1] - pushes).sum(axis=2)
    # A blink is nearly its own mirror image about its eye, so a twin elsewhere counts for more.
    apart += 0.2 * (np.abs(centres[:, None, 0] - centres[:, 0]) < 0.1 * sizes)
    votes = (centres[:, 0] + centres[apart.argmin(axis=0), 0]) / 2
    return float(np.median(votes))
