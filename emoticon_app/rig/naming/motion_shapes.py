"""A rig's own shapes for follow-through and for breathing, known by their names."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.rig.naming.shape_names import LONGEST_NAME
from emoticon_app.rig.naming.shape_words import Words

_WORDS = Words(
    {"sway": (), "tilt": (), "breath": ("breathe",), "left": ("l",), "right": ("r",), "up": (), "down": ()}, ()
)
# How a name ends, for each end of the sway's yaw, pitch and roll, and of the breath.
_ENDINGS = (
    ("sway left", "sway up", "sway tilt left", "breath in"),
    ("sway right", "sway down", "sway tilt right", "breath out"),
)
_JOBS = tuple(ending.split() for endings in _ENDINGS for ending in endings)
_SWAYS = [job for job, words in enumerate(_JOBS) if words[0] == "sway"]


@dataclass(frozen=True, eq=False)
class MotionShapes:
    gains: Floats  # (job, shape)

    @property
    def sways(self) -> bool:
        return bool(self.gains[_SWAYS].any())

    def weights(self, sway: Floats, breath: Floats) -> Floats:
        both = np.empty((*breath.shape, len(_ENDINGS[0])), np.float32)
        both[..., :-1], both[..., -1] = sway, breath
        return np.asarray(np.maximum(np.concatenate([both, -both], axis=-1), 0) @ self.gains)


def find_motion_shapes(names: Sequence[str], taken: Collection[int]) -> MotionShapes | None:
    """Every shape that has such a name is driven, so ears and a tail may each have their own."""
    gains = np.zeros((len(_JOBS), len(names)), np.float32)
    for place, name in enumerate(names):
        if place not in taken and (job := _job_of(name)) is not None:
            gains[job, place] = 1
    return MotionShapes(gains) if gains.any() else None


@lru_cache(2048)
def _job_of(name: str) -> int | None:
    words = _WORDS.of(name[-LONGEST_NAME:])
    return next((job for job, ending in enumerate(_JOBS) if words[-len(ending) :] == ending), None)
