"""The backdrops that come with EmotiCon, painted when they are wanted. All are soft, as behind a portrait lens."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Plane = NDArray[Any]  # (colour, row, column): NumPy is several times slower along a short last axis
_WIDTH, _HEIGHT = 1280, 720
# In heights: across from the middle, and down from the top.
_X = ((np.arange(_WIDTH, dtype=np.float32) - _WIDTH / 2) / _HEIGHT)[None, None, :]
_Y = (np.arange(_HEIGHT, dtype=np.float32) / _HEIGHT)[None, :, None]


def painted_picture(name: str) -> Image.Image:
    random = np.random.default_rng(7)
    grain = random.random((_HEIGHT, _WIDTH), np.float32)  # or a gradient shows bands
    planes = (np.clip(plane + grain, 0, 255).astype(np.uint8) for plane in _PAINTERS[name](random))
    return Image.merge("RGB", [*map(Image.fromarray, planes)]).convert("RGBA")


def _rgb(*levels: float) -> Plane:
    return np.array(levels, np.float32)[:, None, None]


def _sky(*stops: tuple[float, tuple[int, int, int]]) -> Plane:
    heights, colours = zip(*stops, strict=True)
    column = np.concatenate([np.interp(_Y, heights, each) for each in zip(*colours, strict=True)])
    return np.repeat(column.astype(np.float32), _WIDTH, axis=2)


def _glow(x: float, y: float, width: float, height: float) -> Plane:
    return np.asarray(np.exp(-(((_X - x) / width) ** 2)) * np.exp(-(((_Y - y) / height) ** 2)))


def _waves(random: np.random.Generator, *frequencies: float) -> Plane:
    return np.asarray(
        sum(np.sin(_X * each + random.uniform(0, 6.3)) / rank for rank, each in enumerate(frequencies, 1))
    )


def _add_disc(picture: Plane, x: float, y: float, radius: float, blur: float, colour: Plane) -> None:
    across, down = (
        slice(*np.searchsorted(axis.ravel(), (at - radius, at + radius))) for axis, at in ((_X, x), (_Y, y))
    )
    picture[:, down, across] += np.clip((radius - np.hypot(_X[..., across] - x, _Y[:, down] - y)) / blur, 0, 1) * colour


def _grey(_: np.random.Generator) -> Plane:
    return np.asarray(_rgb(24, 26, 31) + _glow(0, 0.45, 0.62, 0.55) * _rgb(92, 95, 102))


def _cyclorama(random: np.random.Generator) -> Plane:
    """A pool of light behind the cheek that is in shadow, a warm spill on the key's side, and a few far lamps."""
    picture = _sky((0, (16, 23, 36)), (0.7, (19, 29, 42)), (1, (13, 17, 26)))
    picture += _glow(0.13, 0.46, 0.5, 0.44) * _rgb(40, 66, 76)
    picture += _glow(-0.68, 0.62, 0.3, 0.36) * _rgb(58, 24, -2)
    for side, colour in ((-1, _rgb(60, 34, 6)), (1, _rgb(12, 24, 28))):
        for away, height, size, bright in random.random((11, 4)).tolist():
            x, y = side * (0.4 + 0.48 * away), 0.2 + 0.55 * height
            _add_disc(picture, x, y, 0.035 + 0.04 * size, 0.02, colour * (0.12 + 0.5 * bright**2))
    return picture


def _dusk(random: np.random.Generator) -> Plane:
    picture = _sky((0, (30, 34, 78)), (0.35, (98, 66, 118)), (0.6, (214, 112, 102)), (0.78, (250, 178, 110)))
    picture += _glow(-0.55, 0.72, 0.3, 0.16) * _rgb(60, 62, 40)
    for top, colour in ((0.75, _rgb(132, 76, 100)), (0.83, _rgb(76, 48, 80)), (0.92, _rgb(36, 27, 52))):
        picture += np.clip((_Y - top - 0.028 * _waves(random, 3.7, 8.3, 19)) / 0.012, 0, 1) * (colour - picture)
    return picture


def _stars(random: np.random.Generator) -> Plane:
    picture = _sky((0, (4, 7, 20)), (0.6, (11, 21, 50)), (1, (26, 46, 82)))
    picture += _glow(0.58, 0.2, 0.24, 0.24) * _rgb(26, 38, 58)
    for x, y, bright in random.random((420, 3)).tolist():
        _add_disc(picture, 1.8 * x - 0.9, y, 0.002 + 0.002 * bright**4, 0.002, _rgb(190, 205, 230) * bright * (1.1 - y))
    _add_disc(picture, 0.58, 0.2, 0.055, 0.008, _rgb(185, 180, 150))
    return picture


def _curtain(random: np.random.Generator) -> Plane:
    folds = np.abs(np.sin(_X * 27 + _waves(random, 7, 17, 31) * (0.45 + 0.5 * _Y)))
    lit = 0.22 + 0.78 * _glow(0, 0.42, 0.7, 0.62)
    return np.asarray((_rgb(30, 2, 7) + folds * _rgb(105, 9, 17) + folds**8 * _rgb(28, 12, 10)) * lit)


def _city(random: np.random.Generator) -> Plane:
    picture = _sky((0, (8, 9, 24)), (0.6, (28, 18, 48)), (1, (14, 12, 28)))
    lamps = _rgb(255, 170, 70), _rgb(255, 200, 130), _rgb(255, 70, 140), _rgb(60, 180, 255)
    for x, size, bright in random.random((110, 3)).tolist():
        colour = lamps[random.integers(len(lamps))] * (0.05 + 0.3 * bright**2)
        _add_disc(picture, 1.8 * x - 0.9, random.normal(0.6, 0.2), 0.025 + 0.045 * size**2, 0.009, colour)
    return picture


_PAINTERS: dict[str, Callable[[np.random.Generator], Plane]] = {
    "cyclorama": _cyclorama,
    "grey": _grey,
    "dusk": _dusk,
    "stars": _stars,
    "curtain": _curtain,
    "city": _city,
}
