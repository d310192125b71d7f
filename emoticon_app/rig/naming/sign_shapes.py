"""A rig's own shapes for tears, a blush and pallor, known by their names."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from emoticon_app.channels.names import SIDES, Floats
from emoticon_app.files import bundled
from emoticon_app.rig.naming.presets import Preset
from emoticon_app.rig.naming.shape_names import LONGEST_NAME
from emoticon_app.rig.naming.shape_words import Words
from emoticon_app.tables import Versioned, read_table

_WORDS = Words({}, ())
_SIDE_OF = {"left": "left", "l": "left", "左": "left", "right": "right", "r": "right", "右": "right"}
# (sign, job): tears, a blush, and pallor, which is a blush below 0.
_JOBS = np.array([[1, 0, 0], [0, 1, -1], [0, 0, 0]], np.float32)


class SignNames(Versioned):
    tears: tuple[str, ...]
    blush: tuple[str, ...]
    pallor: tuple[str, ...]
    endings: tuple[str, ...]
    spoilers: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class SignShapes:
    gains: Floats  # (job, shape)
    snaps: Floats  # the same for a VRM's binary expressions

    def weights(self, signs: Floats) -> Floats:
        jobs = np.maximum(signs @ _JOBS, 0)
        return np.asarray(jobs @ self.gains + (jobs > 0.5) @ self.snaps, np.float32)


def find_sign_shapes(names: Sequence[str], presets: Sequence[Preset], taken: Collection[int]) -> SignShapes | None:
    """A VRM's expressions come first. Shapes that are `taken` have another job, or the user's own binding."""
    free = {name: place for place, name in enumerate(names) if place not in taken}
    sources = [*presets, *(Preset(name, {name: 1}) for name in free if _meaning(name))]
    found = sorted(
        (place >= len(presets), meaning, place)
        for place, each in enumerate(sources)
        if (meaning := _meaning(each.name)) and not free.keys().isdisjoint(each.shapes)
    )
    gains, done = np.zeros((2, _JOBS.shape[1], len(names)), np.float32), set[tuple[int, str]]()
    for _, (job, _, side), place in found:
        if done.isdisjoint(halves := {(job, each) for each in ([side] if side else SIDES)}):
            done |= halves
            for name in free.keys() & sources[place].shapes:
                gains[int(sources[place].binary), job, free[name]] = sources[place].shapes[name]
    return SignShapes(*gains) if found else None


@lru_cache(2048)
def _meaning(name: str) -> tuple[int, int, str] | None:
    """Its job, its place in that job's list, and its side if it has one."""
    table, known = _table()
    words = _WORDS.of(re.sub("([左右])", r" \1 ", name[-LONGEST_NAME:]))
    side = next((_SIDE_OF[word] for word in words if word in _SIDE_OF), "")
    words = [word for word in words if not (word in _SIDE_OF or word.isdigit() or word in table.endings)]
    if not set(words).isdisjoint(table.spoilers):
        return None
    return next(((*known[end], side) for at in range(len(words)) if (end := "".join(words[at:])) in known), None)


@cache
def _table() -> tuple[SignNames, dict[str, tuple[int, int]]]:
    table = read_table(SignNames, bundled("assets/shapes/signs.toml"))
    jobs = enumerate((table.tears, table.blush, table.pallor))
    return table, {"".join(_WORDS.of(name)): (job, rank) for job, names in jobs for rank, name in enumerate(names)}
