"""EmotiCon. Only the names in `__all__` are public."""

import importlib
from typing import TYPE_CHECKING, Any

from emoticon_app.errors import EmoticonError

if TYPE_CHECKING:
    from emoticon_app.api.face import Face
    from emoticon_app.api.take import Take

__all__ = ["EmoticonError", "Face", "Take"]


def __getattr__(name: str) -> Any:
    # Late, so that the command line can set numpy's threads before numpy loads.
    if name in __all__:
        return getattr(importlib.import_module(f"emoticon_app.api.{name.lower()}"), name)
    raise AttributeError(f"module 'emoticon_app' has no attribute {name!r}")
