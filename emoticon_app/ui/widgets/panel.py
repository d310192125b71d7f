"""A widget that shows a model, and only while it is in view."""

from collections.abc import Callable

from psygnal import SignalInstance
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from emoticon_app.ui.widgets.errors import isolated


def listen(owner: QObject, signal: SignalInstance, slot: Callable[..., object]) -> None:
    """For as long as `owner` lives, which may be less than the model does."""

    # psygnal inspects a method's object to disconnect it, and by then Qt has deleted that.
    def relay(*arguments: object) -> None:
        slot(*arguments)

    signal.connect(relay)
    owner.destroyed.connect(lambda: signal.disconnect(relay))


class Panel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.in_view = False
        self._stale: dict[Callable[[], None], None] = {}

    def follow(self, show: Callable[[], object], *signals: SignalInstance) -> None:
        """Calls `show` when the panel comes into view, and from then on for each signal."""
        safely = isolated(show)

        def changed() -> None:
            safely() if self.in_view else self._stale.setdefault(safely)

        changed()
        for signal in signals:
            listen(self, signal, changed)

    def set_in_view(self, in_view: bool) -> None:
        self.in_view = in_view
        while in_view and self._stale:
            self._stale.pop(show := next(iter(self._stale)))
            show()
