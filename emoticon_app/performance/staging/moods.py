"""The lighting moods. Each sets the same three lamps and the room, so that any two can be crossfaded."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

Vector = tuple[float, float, float]


class Light(NamedTuple):
    """Directions point at the lamp: x to the audience's right, y up, z to the audience. Colours are linear."""

    key: Vector
    key_colour: Vector
    fill: Vector
    fill_colour: Vector
    rim: Vector
    rim_colour: Vector
    room_colour: Vector  # as a share of the studio's


USUAL_MOOD = "studio"
MOODS = {
    USUAL_MOOD: Light((-0.61, 0.585, 0.535), (1.8, 1.66, 1.43), (0.45, -0.08, 0.889), (0.14, 0.175, 0.24),
                      (0.78, 0.4, -0.481), (2.6, 3.4, 4.7), (1, 1, 1)),
    "sunset": Light((-0.8, 0.2, 0.566), (2.2, 1.42, 0.72), (0.75, 0.2, 0.63), (0.13, 0.16, 0.4),
                    (-0.72, 0.4, -0.567), (5.0, 2.6, 0.9), (0.55, 0.5, 0.8)),
    "moonlight": Light((0.64, 0.52, 0.566), (0.48, 0.92, 1.65), (-0.7, 0, 0.714), (0.03, 0.07, 0.18),
                       (-0.75, 0.42, -0.51), (1.6, 3.0, 5.2), (0.16, 0.3, 0.55)),
    "noir": Light((-0.88, 0.38, 0.285), (1.85, 1.9, 2.0), (0.7, 0.05, 0.712), (0.015, 0.018, 0.026),
                  (0.75, 0.36, -0.555), (2.6, 3.0, 3.7), (0.09, 0.1, 0.13)),
    "footlights": Light((0.05, -0.7, 0.712), (1.85, 1.3, 0.72), (-0.3, 0.72, 0.626), (0.025, 0.04, 0.09),
                        (0.7, 0.45, -0.555), (0.7, 1.2, 2.8), (0.18, 0.15, 0.17)),
    "neon": Light((-0.82, 0.27, 0.505), (1.6, 0.36, 1.2), (0.92, 0.05, 0.389), (0.05, 0.62, 1.3),
                  (0.75, 0.37, -0.548), (0.3, 3.0, 4.6), (0.26, 0.2, 0.55)),
    "silhouette": Light((-0.62, 0.28, -0.733), (2.2, 2.3, 2.5), (0, 0.2, 0.98), (0.005, 0.007, 0.011),
                        (0.6, 0.3, -0.742), (4.2, 4.4, 5.0), (0.03, 0.034, 0.05)),
}  # fmt: skip
_DIRECTIONS = [Light._fields.index(name) for name in ("key", "fill", "rim")]


def light_of(shares: Sequence[tuple[str, float]]) -> Light | None:
    """None is the studio alone, which has quicker shaders."""
    if all(name == USUAL_MOOD for name, _ in shares):
        return None
    mixed = np.sum([np.array(MOODS[name]) * share for name, share in shares], axis=0)
    mixed[_DIRECTIONS] /= np.maximum(np.linalg.norm(mixed[_DIRECTIONS], axis=1, keepdims=True), 1e-6)
    return Light(*map(tuple, mixed.tolist()))
