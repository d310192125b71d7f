"""Trades a VRoid face's whole emotions for their brows, eyes and mouths, which can give way to blinks and speech."""

import re
from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import Floats
from emoticon_app.rig.structure.overlap import Overlap

_PARTS = ("brw", "eye", "mth")
_MOST_MISFIT = 0.15


def is_part(names: Sequence[str], part: str) -> NDArray[np.bool_]:
    return np.array([f"fcl_{part}_" in name.lower() for name in names])


def in_parts(binds: Floats, names: Sequence[str], overlap: Overlap, kept: Collection[int]) -> None:
    """Changes `binds` (source, shape), but only where the parts do add up to the whole face as it was modelled."""
    places = {name.lower(): place for place, name in enumerate(names)}
    for name, whole in places.items():
        if not (match := re.fullmatch(r"(.*fcl_)all(_[a-z]+)", name)):
            continue
        parts = [places[each] for part in _PARTS if (each := match[1] + part + match[2]) in places]
        if not parts or any(place in kept for place in (whole, *parts)):
            continue
        motions = np.array([overlap.motion(np.arange(len(names)) == each).ravel() for each in (whole, *parts)], float)
        products = motions @ motions.T
        shares = np.clip(np.linalg.lstsq(products[1:, 1:], products[1:, 0], rcond=None)[0], 0, 1)
        if np.linalg.norm(shares @ motions[1:] - motions[0]) <= _MOST_MISFIT * np.sqrt(products[0, 0]):
            binds[:, parts] += binds[:, whole, None] * shares.round(3)
            binds[:, whole] = 0
