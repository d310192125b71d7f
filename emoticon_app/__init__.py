"""EmotiCon. Only the names in `__all__` are public."""

from emoticon_app.errors import EmoticonError

__all__ = ["EmoticonError"]
