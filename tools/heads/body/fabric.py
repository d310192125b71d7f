"""Panels of cloth, and what is painted on them: weave, ribs, seams and folds."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter, map_coordinates

from tools.heads.cast import Colour
from tools.heads.mesh import Array, bell, ramp
from tools.heads.noise import noise
from tools.heads.piece import linear

Spot = tuple[float, float]


class Swatch:
    """A panel's texels. Distances are millimetres along the cloth from each edge."""

    def __init__(self, grid: Array, size: tuple[int, int], colour: Colour) -> None:
        places = np.meshgrid(*map(np.linspace, (0, 0), np.subtract(grid.shape[:2], 1), size), indexing="ij")
        points = np.dstack([map_coordinates(axis, places, order=1) for axis in np.moveaxis(grid, -1, 0)])
        self.points = points
        self.x, self.y, self.z = np.moveaxis(points, -1, 0)
        self._steps = [np.linalg.norm(each, axis=-1) + 0.02 for each in np.gradient(points, axis=(0, 1))]
        self.top, start = self._steps[0].cumsum(axis=0), self._steps[1].cumsum(axis=1)
        self.bottom, self.side = self.top[-1] - self.top, np.minimum(start, start[:, -1:] - start)
        self.colour, self.height = np.tile(linear(colour), (*size, 1)), np.zeros(size)
        self._random = np.random.default_rng(5)

    def dye(self, share: Array, colour: Colour) -> None:
        self.colour += (linear(colour) - self.colour) * share[..., None]

    def press(self, height: Array, shade: float) -> None:
        """Hollows are darkened too, since a normal map casts no shadow."""
        self.height += height
        self.colour *= np.exp(shade * height)[..., None]

    def weave(self, strength: float) -> None:
        grain = gaussian_filter(self._random.normal(size=self.height.shape), (1.1, 0.6))
        self.colour *= np.exp(strength * grain / grain.std())[..., None]

    def ribs(self, texels: float, where: Array | float = 1.0, depth: float = 0.3) -> None:
        """Counted in texels, so that they follow the panel and never alias."""
        wave = np.cos(2 * np.pi * np.arange(self.height.shape[1]) / texels)
        self.press(depth * wave * where * np.ones_like(self.height), 0.3)

    def seam(self, distance: Array, where: Array | float = 1.0) -> None:
        width = np.maximum(1.2, 0.8 * np.minimum(*self._steps))
        self.press((0.5 * bell(np.abs(distance), 3 * width, 2 * width) - 1.1 * bell(distance, 0, width)) * where, 0.4)

    def stitch(self, distance: Array, thread: Colour, where: Array | float = 1.0) -> None:
        line = bell(distance, 0, np.maximum(0.55, 0.6 * np.minimum(*self._steps))) * where
        self.press(-0.35 * bell(distance, 0, 1.6) * where, 0.3)
        self.dye(0.55 * line, thread)

    def folds(self, seed: int, across: Array, along: Array, depth: Array | float) -> None:
        """Round ridges between sharper valleys, about one to a unit of `across`."""
        field = gaussian_filter(noise(seed, across + 40, along + 40), 2)
        self.press(
            (np.sqrt(field**2 + 0.08) - 0.8) * depth * ramp(-1.2, 0.8, noise(seed + 1, across / 2, along)), 0.035
        )

    def crease(self, u: Array, start: Spot, end: Spot, sag: float, width: float, depth: Array | float) -> None:
        """One fold that tapers to both ends, with a hollow under it. Its ends are given in `u` and height."""
        run, rise = np.subtract(end, start)
        length = np.hypot(run, rise)
        along = (((u - start[0]) * run + (self.y - start[1]) * rise) / length**2).clip(0, 1)
        arch = 4 * along * (1 - along)
        off = ((self.y - start[1]) * run - (u - start[0]) * rise) / length * np.sign(run) + sag * arch
        off /= width * (0.45 + 0.55 * arch)
        self.press(depth * arch * ramp(0, 0.5, arch) * (bell(off, 0.4, 1.1) - 0.8 * bell(off, -0.8, 0.75)), 0.05)

    def normals(self) -> Array:
        down, rightward = (slope / step for slope, step in zip(np.gradient(self.height), self._steps, strict=True))
        return np.dstack([0.5 - 0.5 * rightward.clip(-0.9, 0.9), 0.5 + 0.5 * down.clip(-0.9, 0.9), np.ones_like(down)])


@dataclass(frozen=True)
class Join:
    """Where a panel runs into another, both are shaded as the one surface that they make."""

    normals: Array
    share: Array
    buried: Array  # how far under the other each point lies


@dataclass(frozen=True)
class Panel:
    """A grid whose rows run down and whose columns run to the right, seen from outside."""

    grid: Array
    colour: Colour
    size: tuple[int, int] = (4, 4)  # its rows and columns of texels
    paint: Callable[[Swatch], None] | None = None
    paired: bool = False  # it has a mirror image on the right
    join: Join | None = None
    sewn: bool = False  # it shares a point with the trunk; a loose piece so high would be taken to turn with the head

    def painted(self) -> Array:
        """(row, column, 6): its colour as displayed, and its normal map."""
        swatch = Swatch(self.grid, self.size, self.colour)
        if self.paint:
            self.paint(swatch)
        return np.dstack([swatch.colour ** (1 / 2.2), swatch.normals()])
