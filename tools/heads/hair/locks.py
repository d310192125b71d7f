"""The forms that hair is sculpted from: a sheet between guides, the locks that lie on it, and wisps."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from tools.heads.canvas import through
from tools.heads.hair.scalp import SKULL
from tools.heads.mesh import Array, ramp, unit, vectors

COLUMNS = 4  # of the strand textures
_FINE = 48
# A lock's section, as shares of its half width and thickness, and the light that reaches each corner.
_ACROSS, _UP = np.array([-1, -0.42, 0.42, 1, -1]), np.array([-0.45, 0.55, 0.55, -0.45, -0.45])
_CREST = np.array([0.8, 1, 1, 0.8, 0.8])


@dataclass(frozen=True)
class Tuft:
    """A grid whose rows run from root to tip, and whose columns run to the right when the tip is up."""

    points: Array
    normals: Array
    uvs: Array
    tone: Array | float = 1.0

    def lining(self) -> "Tuft":
        """The other side of its lower half."""
        part = np.s_[len(self.points) // 2 :, ::-1]
        return Tuft(self.points[part], -self.normals[part], self.uvs[part], self.tone)


def strip_uvs(column: int, across: Array, along: Array) -> Array:
    return vectors((column + across) / COLUMNS, along[:, None], 0)[..., :2]


def _evenly(curve: Array, count: int) -> Array:
    """Points along a curve, closer together where it bends."""
    steps = np.diff(curve, axis=0)
    bends = np.linalg.norm(np.gradient(unit(steps), axis=0), axis=1)
    cost = np.append(0, np.cumsum(np.linalg.norm(steps, axis=1) + 45 * bends))
    places: Array = np.interp(np.linspace(0, cost[-1], count), cost, np.linspace(0, 1, len(curve)))
    return places


class Sheet:
    """A surface through guides. `across` runs from the first guide to the last, and `along` from root to tip."""

    def __init__(self, guides: Iterable[Array], centre: Array = SKULL) -> None:
        curves = np.stack([through(guide, _FINE) for guide in guides])
        self._points = np.stack([through(curves[:, step], _FINE) for step in range(_FINE)], axis=1)
        sideways, onward = np.gradient(self._points, axis=(0, 1))
        normals, radial = unit(np.cross(sideways, onward)), unit(self._points - centre)
        self._facing = 1 if (normals * radial).sum() > 0 else -1
        self._normals = unit(normals * self._facing + 0.7 * radial)
        self._breadth = np.linalg.norm(np.cross(sideways, unit(onward)), axis=-1, keepdims=True) * _FINE

    def backing(self, columns: int, reach: float = 0.9) -> Tuft:
        """The dark mass under the locks."""
        across, along = np.linspace(0.03, 1, columns)[:: self._facing], np.linspace(0, 1, 11)[:, None] ** 1.2 * reach
        normals = _sampled(self._normals, across, along)
        uvs = vectors(across * 2, along, 0)[..., :2]
        return Tuft(_sampled(self._points, across, along) - 1.6 * normals, normals, uvs, 0.72)

    def locks(
        self,
        random: np.random.Generator,
        count: int,
        *,
        wave: float = 0,
        loose: float = 0,
        depth: float = 6,
        spread: float = 0.3,
    ) -> list[Tuft]:
        """Broad locks side by side, and half as many narrow ones that stray over them. Their tones are `spread`."""
        tufts = []
        widths = np.r_[0.55, random.permutation(np.linspace(0.55, 1.6, count - 2)), 0.55]
        middles = np.cumsum(widths) - widths / 2
        for across, width in zip((middles - middles[0]) / np.ptp(middles), widths, strict=True):
            path = self._path(random, across, 0.25 / count, wave, loose, depth * random.uniform(-0.05, 0.2))
            tufts.append(_lock(random, *path, (0.2 + 0.78 * width) / count, depth, loose > 0))
        for across in (np.arange(count // 2) + random.uniform(0.2, 0.8, count // 2)) / (count // 2):
            path = self._path(random, across, 1.1 / count, wave * 1.3, loose * 1.7, depth * random.uniform(0.35, 0.6))
            tufts.append(_lock(random, *path, random.uniform(0.3, 0.5) / count, depth * 0.7, pointed=True))
        return [replace(tuft, tone=tuft.tone * (1 - spread * random.random() ** 1.5)) for tuft in tufts]

    def strays(self, random: np.random.Generator, count: int, wave: float = 0) -> list[Tuft]:
        """Single hairs that arch over the locks and break the outline."""
        tufts = []
        for across in np.linspace(0, 1, count):
            spine, normals, _ = self._path(random, across, 0.1, wave * 1.3, 6, random.uniform(3, 5.5) + wave * 0.7)
            part = slice(int(random.integers(0, 3)), -int(random.integers(3, 6)))
            spine, normals = through(spine[part], 12), through(normals[part], 12)
            # Turned on edge, since a ribbon that lies flat on the hair is not seen against the backdrop.
            tilt = unit(np.cross(np.gradient(spine, axis=0), normals)) * random.choice((-1, 1))
            tufts.append(wisp(spine, normals, 4.5, int(random.integers(2, 4)), unit(normals + tilt)))
        return tufts

    def _path(
        self, random: np.random.Generator, across: float, drift: float, wave: float, loose: float, rise: float
    ) -> tuple[Array, Array, Array]:
        along = np.linspace(0, 1, _FINE)
        wander = np.clip(across + drift * random.normal() * (along - 0.3), 0, 1)
        spine, normals, breadth = (
            _sampled(each, wander, along * (1 - random.uniform(0, 0.009) * loose))
            for each in (self._points, self._normals, self._breadth)
        )
        side = unit(np.cross(np.gradient(spine, axis=0), normals))
        phase = (spine[:, 1:2] + 75) / 19 + 1.2 * across + random.normal(0, 0.35)
        free, tip = ramp(0.4, 0.8, along)[:, None], ramp(0.7, 1.15, along)[:, None]
        spine = spine + wave * free * (normals * np.sin(phase) + side * np.cos(phase) * self._facing * 0.8)
        spine += loose * tip**2 * (normals * random.normal(-1.0, 0.9) + side * random.normal(1.0 * self._facing, 0.9))
        spine += normals * (rise * _relief(along, loose > 0) * (1 if loose else ramp(1, 0.8, along)))[:, None]
        chosen = _evenly(spine, 20 if wave else 16) * (_FINE - 1)
        spine, normals, breadth = (_between(each, chosen) for each in (spine, normals, breadth))
        return spine, unit(normals), breadth


def _relief(along: Array, hanging: bool) -> Array:
    """Locks lie flat where they leave the scalp, so that the crown has one smooth outline."""
    return 0.22 * ramp(0, 0.2, along) + 0.78 * ramp(0.2, 0.65 if hanging else 0.45, along)


def _between(values: Array, places: Array) -> Array:
    return np.column_stack([np.interp(places, np.arange(len(values)), each) for each in values.T])


def _sampled(grid: Array, across: Array, along: Array) -> Array:
    first, second = (np.clip(each * (_FINE - 1), 0, _FINE - 1.001) for each in np.broadcast_arrays(across, along))
    i, j, s, t = first.astype(int), second.astype(int), first[..., None] % 1, second[..., None] % 1
    values: Array = (grid[i, j] * (1 - s) + grid[i + 1, j] * s) * (1 - t)
    values += (grid[i, j + 1] * (1 - s) + grid[i + 1, j + 1] * s) * t
    return values


def _lock(
    random: np.random.Generator, spine: Array, up: Array, breadth: Array, share: float, depth: float, pointed: bool
) -> Tuft:
    along = np.linspace(0, 1, len(spine))
    taper = ramp(1.02, 0.8, along) ** 0.42 if pointed else np.ones_like(along)
    return _strip(
        random,
        spine,
        up,
        np.clip(breadth[:, 0] * share, 3, 22) * taper * ramp(-0.22 if pointed else -0.1, 0.15, along),
        depth * taper * (0.08 + 0.92 * _relief(along, pointed)),
    )


def _strip(random: np.random.Generator, spine: Array, up: Array, half_width: Array, thickness: Array) -> Tuft:
    side = unit(np.cross(np.gradient(spine, axis=0), up))[:, None]
    up = up[:, None]
    points = spine[:, None] + side * np.outer(half_width, _ACROSS)[..., None]
    points += up * np.outer(thickness, _UP)[..., None]
    uvs = strip_uvs(int(random.integers(COLUMNS)), (_ACROSS + 1) / 2, np.linspace(0, 1, len(spine)) + random.random())
    roundness = (0.2 + 0.05 * thickness)[:, None, None]
    tone = _CREST * np.linspace(0.82, 1, len(spine))[:, None]
    return Tuft(points, unit(up + side * _ACROSS[:, None] * roundness), uvs, tone)


def frayed(lock: Tuft, random: np.random.Generator) -> Tuft:
    """Fine hairs that run on past a lock's tip."""
    spine, normals = lock.points[-4:, 1:3].mean(axis=1), lock.normals[-4:, 1]
    spine[-1] += unit(spine[-1] - spine[-2]) * random.uniform(10, 19)
    tilt = unit(np.cross(np.gradient(spine, axis=0), normals)) * random.normal(0, 0.7)
    return wisp((spine + normals)[::-1], normals[::-1], 10, int(random.integers(2)), unit(normals + tilt)[::-1])


def wisp(spine: Array, normals: Array, half_width: float, column: int, facing: Array | None = None) -> Tuft:
    side = unit(np.cross(np.gradient(spine, axis=0), normals if facing is None else facing)) * half_width
    uvs = strip_uvs(column, np.array([0.0, 1.0]), np.linspace(0.005, 0.995, len(spine)))
    return Tuft(np.stack([spine - side, spine + side], axis=1), np.stack([normals, normals], axis=1), uvs)
