"""The ease that every fade shares."""

from typing import Any, TypeVar, cast

from numpy.typing import NDArray

Along = TypeVar("Along", bound=float | NDArray[Any])


def smoothstep(along: Along) -> Along:
    """From 0 to 1 as `along` goes from 0 to 1, at rest at both ends."""
    each: Any = along
    return cast(Along, each * each * (3 - 2 * each))
