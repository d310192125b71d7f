"""Repaints what only mirrors the face less often than the face, where the processor draws both."""

from PySide6.QtCore import QRect, QTimer
from PySide6.QtGui import QRegion
from PySide6.QtWidgets import QWidget

from emoticon_app.render.quality import is_software
from emoticon_app.ui.widgets.gl_surfaces import rasteriser

_MILLISECONDS = 50


class LeisurelyRepaint(QTimer):
    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget, singleShot=True, interval=_MILLISECONDS * is_software(rasteriser() or ""))
        self._widget, self._region = widget, QRegion()
        self.timeout.connect(self._repaint)

    def ask(self, part: QRect | None = None) -> None:
        self._region += part or self._widget.rect()
        if not self.isActive():
            self.start()

    def _repaint(self) -> None:
        self._widget.update(self._region)
        self._region = QRegion()
