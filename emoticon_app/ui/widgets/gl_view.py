"""A widget that is drawn with moderngl, at the quality that was chosen or that suits the rasteriser."""

import moderngl
from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QImage, QResizeEvent
from PySide6.QtWidgets import QWidget

from emoticon_app.render.quality import FIRST_GLIMPSE, LOW_AT_REST, QUALITIES, Quality, automatic_quality, is_software
from emoticon_app.ui.widgets.gl_surfaces import CopiedSurface, DirectSurface, rasteriser

_STILL_MILLISECONDS = 400


class GlView(QWidget):
    frameSwapped = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._quality: str | None = None
        self._automatic = ""
        self.in_software = is_software(rasteriser() or "")
        self.surface = CopiedSurface(self._paint) if self.in_software else DirectSurface(self._paint, self.release)
        self.surface.setParent(self)
        self.surface.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.surface.frameSwapped.connect(self.frameSwapped)
        # The lowest quality has no anti-aliasing while the face moves; it gets some as soon as the face rests.
        self._still = QTimer(self, singleShot=True, interval=_STILL_MILLISECONDS)
        self._still.timeout.connect(self._refine)
        self._refining = self._on_screen = False
        self.frameSwapped.connect(self._arrive, Qt.ConnectionType.SingleShotConnection)

    def draw(self, context: moderngl.Context, target: moderngl.Framebuffer, quality: Quality) -> None:
        raise NotImplementedError

    def release(self) -> None:
        """Frees what `draw` made, before its context is replaced. The context is current."""
        raise NotImplementedError

    def set_quality(self, name: str | None) -> None:
        """None chooses by the rasteriser."""
        if name != self._quality:
            self._quality = name
            self.redraw()

    def redraw(self) -> None:
        self._refining = False
        self.surface.draw_again()

    def grabFramebuffer(self) -> QImage:
        return self.surface.grabFramebuffer()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refining = False
        self.surface.resize(event.size())

    def _paint(self, context: moderngl.Context, target: moderngl.Framebuffer) -> None:
        self._automatic = self._automatic or automatic_quality(context)
        quality = self._quality or self._automatic
        if quality != "low" or self._refining:
            self.draw(context, target, LOW_AT_REST if quality == "low" else QUALITIES[quality])
        else:
            self.draw(context, target, QUALITIES["low"] if self._on_screen else FIRST_GLIMPSE)
            self._still.start()

    def _arrive(self) -> None:
        self._on_screen = True

    def _refine(self) -> None:
        self._refining = True
        self.surface.draw_again()
