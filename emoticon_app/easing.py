"""The ease and the limits that every fade shares."""

from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

Along = TypeVar("Along", bound=float | NDArray[Any])


def smoothstep(along: Along) -> Along:
    """From 0 to 1 as `along` goes from 0 to 1, at rest at both ends."""
    each: Any = along
    return cast(Along, each * each * (3 - 2 * each))


def clamped(values: Any, lowest: Any, highest: Any) -> NDArray[Any]:
    """On one row, this is much quicker than `np.clip`."""
    within: NDArray[Any] = np.minimum(np.maximum(values, lowest), highest)
    return within
