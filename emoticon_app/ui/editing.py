"""What every edit works on: the chosen take, layer, curves and range. Without a marked range, it is the whole take."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QInputDialog

from emoticon_app.channels.names import GENERATED, INDEX
from emoticon_app.errors import EmoticonError
from emoticon_app.takes import layering, ranges
from emoticon_app.takes.take import Layer, Take
from emoticon_app.ui.dialogs import CancelledError, in_background

if TYPE_CHECKING:
    from emoticon_app.ui.main_window import MainWindow

Change = Callable[[Layer, tuple[str, ...], ranges.Span], Layer]


class Editing:
    def __init__(self, window: "MainWindow") -> None:
        self._window, self._owner = window, window.owner

    @property
    def take(self) -> Take:
        return self._owner.chosen().take

    @property
    def here(self) -> int:
        return self._owner.snapshot().position

    @property
    def span(self) -> ranges.Span:
        return self._owner.plan.span or (0, self.take.length - 1)

    @property
    def layer(self) -> Layer:
        if self.take and (layer := self._window.take_panel.layer):
            return layer
        raise EmoticonError("This take has no layer yet.")

    @property
    def channels(self) -> tuple[str, ...]:
        chosen = self._window.take_panel.channel
        return (chosen,) if chosen else tuple(name for name in self.layer.channels if not GENERATED[INDEX[name]])

    def apply(self, title: str, take: Take, *, continuing: bool = False) -> None:
        self._owner.edit(title, take, continuing=continuing)
        self._window.take_panel.show_takes()
        self._window.status.tell(f"{title}. Ctrl+Z undoes it.", 4)

    def change_layer(self, title: str, change: Change) -> None:
        where = self.layer, self.channels, self.span
        self.swap_layer(title, in_background(self._window, title, lambda _: change(*where)), False)

    def swap_layer(self, title: str, layer: Layer, continuing: bool) -> None:
        self.apply(
            title,
            layering.with_swapped_layer(self.take, self._window.take_panel.layers.place or 0, layer),
            continuing=continuing,
        )

    def ask_number(self, question: str, usual: float, least: float, most: float) -> float:
        self._owner.chosen()
        value, accepted = QInputDialog.getDouble(self._window, "EmotiCon", question, usual, least, most, 2, step=0.05)
        if not accepted:
            raise CancelledError
        return value

    def ask_text(self, question: str, usual: str) -> str:
        text, accepted = QInputDialog.getText(self._window, "EmotiCon", question, text=usual)
        if not accepted:
            raise CancelledError
        return text.strip()
