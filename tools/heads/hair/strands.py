"""The textures of hair: grey strands that the material tints."""

import numpy as np
from PIL import Image, ImageDraw
from scipy.ndimage import gaussian_filter

from tools.heads.hair.locks import COLUMNS
from tools.heads.mesh import Array, ramp
from tools.heads.piece import encoded

_SIZE = 512


def _grain(random: np.random.Generator, down: float, across: float) -> Array:
    """Noise of unit spread that tiles."""
    values: Array = gaussian_filter(random.normal(size=(_SIZE, _SIZE)), (down, across), mode="wrap")
    return values / float(values.std())


def solid_strands(random: np.random.Generator, *, coiled: bool) -> bytes:
    if coiled:
        # Two plies wind round each twist.
        row, column = np.mgrid[:_SIZE, :_SIZE] * 2 * np.pi / _SIZE
        wound = 9 * row + 2 * COLUMNS * column + 0.7 * _grain(random, 9, 9)
        grey = 0.72 + 0.12 * np.sin(2 * wound) + 0.06 * np.sin(5 * wound) + 0.08 * _grain(random, 1.5, 1.5)
    else:
        grooves = ramp(0.5, 0, np.abs(_grain(random, 110, 7)))
        grey = 0.82 + 0.035 * _grain(random, 90, 6) + 0.055 * _grain(random, 45, 1.3) - 0.06 * grooves
    return encoded(np.dstack([grey] * 3), "JPEG")


def fine_strands(random: np.random.Generator, *, coiled: bool) -> bytes:
    """Columns that run from root to tip: fuzz if coiled, or else two for the hairline and two of stray hairs."""
    canvas, width = Image.new("L", (2 * _SIZE, 2 * _SIZE)), 2 * _SIZE / COLUMNS
    draw, along = ImageDraw.Draw(canvas), np.linspace(0, 1, 40)
    for column in range(COLUMNS):
        for _ in range(60 if coiled else 34 if column < 2 else 5):
            middle, phase = random.uniform(0.15, 0.85), random.uniform(0, 6)
            if coiled:
                x = middle + 0.09 * np.cos(phase + 5 * along)
                y = random.uniform(0.15, 0.85 - 2.2 * (middle - 0.5) ** 2) + 0.09 * np.sin(phase + 5 * along)
            else:
                x = middle + 0.12 * np.sin(phase + along * random.uniform(2, 6))
                y = 1 - along * random.uniform(0.5, 1) * (1 - 2.4 * (middle - 0.5) ** 2)
            line = np.column_stack([(column + x) * width, y * 2 * _SIZE]).ravel().tolist()
            draw.line(line, fill=int(random.uniform(150, 255)), width=6 if coiled or column < 2 else 10)
    row = np.linspace(0, 1, _SIZE)[:, None]
    alpha = np.asarray(canvas.reduce(2)) / 255 * ramp(0, 0.25, row) * ramp(1, 0.8, row)
    return encoded(np.dstack([np.full_like(alpha, 0.8), alpha]), "PNG")
