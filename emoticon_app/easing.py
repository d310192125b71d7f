"""The ease that every fade shares."""

from typing import Any, TypeVar

from numpy.typing import NDArray

Along = TypeVar("Along", float, NDArray[Any])


def smoothstep(along: Along) -> Along:
    """From 0 to 1 as `along` goes from 0 to 1, at rest at both ends."""
    eased: Along = along * along * (3 - 2 * along)
    return eased
