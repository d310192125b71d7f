"""The protocol of an input. A new one is a subclass of `Source`, and a line in `live/engine/source_list.py`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from typing import ClassVar, Generic, TypeVar

from emoticon_app.errors import EmoticonError
from emoticon_app.sources.outlet import Outlet
from emoticon_app.sources.status import DeviceStatus, Traffic

Settings = TypeVar("Settings")


class SourceError(EmoticonError):
    """A failure that is no bug: the source is absent, busy or unplugged. A `quiet` one raises no alarm."""

    def __init__(self, problem: str, cure: str = "EmotiCon keeps trying.", *, quiet: bool = False) -> None:
        super().__init__(problem)
        self.cure, self.quiet = cure, quiet


class Source(ABC, Generic[Settings]):
    """Making one opens it. That and `close` may wait; the other methods run within a tick and must not.

    Any of them may raise. The supervisor then releases what the source held, closes it, and later makes another.
    """

    kind: ClassVar[str]
    title: ClassVar[str]
    delays_start: ClassVar[bool] = True  # the instrument is not ready until this has been tried

    def __init__(self, settings: Settings, outlet: Outlet) -> None:
        self.settings, self.outlet = settings, outlet

    @staticmethod
    def address(settings: Settings) -> Hashable | None:
        """What to open, or None to stay closed. When it changes, the source is opened afresh."""
        return ()

    @abstractmethod
    def poll(self, now: float) -> None:
        """Emits to the outlet what has happened since the last tick."""

    def use(self, settings: Settings) -> None:
        """New settings with the same address."""
        self.settings = settings

    def statuses(self) -> Sequence[DeviceStatus]:
        return ()

    def traffic(self) -> Sequence[Traffic]:
        return ()

    def show(self, levels: Callable[[str], float], now: float) -> None:
        """Sets lights and motors from each target's level."""

    def release(self) -> None:
        """Forgets what is latched, after a panic."""

    def reconnect(self) -> None:
        """The user suspects a connection that looks sound."""

    def close(self) -> None:
        """Frees its ports and threads."""
