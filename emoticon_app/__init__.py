"""EmotiCon. Only the names in `__all__` are public."""

from typing import TYPE_CHECKING, Any

from emoticon_app.errors import EmoticonError

if TYPE_CHECKING:
    from emoticon_app.offline.face import Face

__all__ = ["EmoticonError", "Face"]


def __getattr__(name: str) -> Any:
    # Late, so that the command line can set numpy's threads before numpy loads.
    if name == "Face":
        from emoticon_app.offline.face import Face

        return Face
    raise AttributeError(f"module 'emoticon_app' has no attribute {name!r}")
