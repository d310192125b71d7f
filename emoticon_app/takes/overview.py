"""Takes reduced to what a screen can show, at a cost that does not grow with what is out of view."""

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import EMOTIONS, Floats
from emoticon_app.emotion.circumplex import FEELINGS
from emoticon_app.takes.mix import mix
from emoticon_app.takes.take import Take

_PATH_POINTS = 600


def outline(values: Floats, first: float, last: float, columns: int) -> tuple[NDArray[np.intp], Floats]:
    """Ticks and values to draw. Where ticks outnumber the columns, each column keeps its least and its most."""
    start, end = min(max(int(first) - 1, 0), len(values)), min(max(int(last) + 3, 0), len(values))
    if (step := (end - start) // max(columns, 1)) < 2:
        return np.arange(start, end), values[start:end]
    # On a fixed grid, so that the outline does not shimmer as it scrolls.
    edges = np.arange(start := start - start % step, end, step)
    extremes = [reduce.reduceat(values[start:end], edges - start) for reduce in (np.minimum, np.maximum)]
    return np.repeat(edges, 2), np.column_stack(extremes).ravel()


def circumplex_path(take: Take, first: float, last: float, prefix: str = "") -> Floats:
    """(point, 2): valence and arousal, with each emotion pulling towards its own anchor."""
    ticks = np.linspace(max(first, 0), min(last, take.length - 1), _PATH_POINTS)
    rows = mix(take.audible, ticks, [prefix + name for name in (*EMOTIONS, "valence", "arousal")])
    return circumplex_place(rows, [take.recipe.circumplex.anchors[feeling] for feeling in FEELINGS[:-1]])


def circumplex_place(rows: Floats, anchors: list[float]) -> Floats:
    """From the eight emotions, valence and arousal."""
    angles = np.radians(anchors)
    place = rows[..., 8:10] + rows[..., :8] @ np.column_stack([np.cos(angles), np.sin(angles)])
    return np.asarray(place / np.maximum(np.linalg.norm(place, axis=-1, keepdims=True), 1), np.float32)
