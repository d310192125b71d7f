"""A small picture of a face with a caption, to be clicked."""

import html

from PIL import Image
from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import QColor, QEnterEvent, QImage, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton

from emoticon_app.ui.widgets.theme import ACCENT, COLOURS, DIM, TEXT, WELL, sized_font

_BADGES = {"wanted": ACCENT, "guess": COLOURS["anticipation"], "?": COLOURS["anticipation"]}


def image_of(picture: Image.Image) -> QImage:
    pixels = picture.tobytes()
    return QImage(pixels, *picture.size, 3 * picture.width, QImage.Format.Format_RGB888).copy()


class FaceTile(QAbstractButton):
    pointed_at = Signal(bool)

    def __init__(self, side: int, lines: int = 2, text_pixels: int = 10) -> None:
        super().__init__()
        self._side, self._lines, self._text_pixels, self._line, self._badge = (
            side,
            lines,
            text_pixels,
            text_pixels + 2,
            "",
        )
        self.picture: Image.Image | None = None
        self.captions: tuple[str, ...] = ()
        self._image = QImage()
        self.setFixedSize(side, side + lines * self._line + 2)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_face(self, picture: Image.Image | None, captions: tuple[str, ...], badge: str = "") -> None:
        if picture is not self.picture:
            self.picture, self._image = picture, image_of(picture) if picture else QImage()
        self.captions, self._badge = captions, badge
        self.setAccessibleName(", ".join(filter(None, (badge, *captions))))
        self.setToolTip(f"<p>{'<br>'.join(map(html.escape, captions))}</p>")
        self.update()

    def enterEvent(self, event: QEnterEvent) -> None:
        self.pointed_at.emit(True)
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed_at.emit(False)
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click may have put another face here, which the second must not choose unseen."""

    def paintEvent(self, event: QPaintEvent) -> None:
        square = QRect(0, 0, self._side, self._side)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setFont(sized_font(self._text_pixels))
            painter.fillRect(square, QColor(WELL))
            painter.drawImage(square, self._image)
            if self._badge:
                patch = QRect(0, 0, painter.fontMetrics().horizontalAdvance(self._badge) + 8, self._line + 1)
                painter.fillRect(patch, QColor(_BADGES.get(self._badge, DIM)))
                painter.setPen(QColor(WELL))
                painter.drawText(patch, Qt.AlignmentFlag.AlignCenter, self._badge)
            lit = self.isEnabled() and (self.underMouse() or self.hasFocus() or self.isChecked())
            if lit:
                painter.setPen(QPen(QColor(ACCENT), 2))
                painter.drawRect(square.adjusted(1, 1, -1, -1))
            painter.setPen(QColor(TEXT if lit else DIM))
            for line, caption in enumerate(self.captions[: self._lines]):
                # Names in one family differ at their ends.
                fitted = painter.fontMetrics().elidedText(caption, Qt.TextElideMode.ElideMiddle, self._side)
                row = QRect(0, self._side + 1 + line * self._line, self._side, self._line + 1)
                painter.drawText(row, Qt.AlignmentFlag.AlignCenter, fitted)
