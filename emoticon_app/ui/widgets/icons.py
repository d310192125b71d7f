"""Transport symbols, drawn so that they depend on no font."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap

from emoticon_app.ui.widgets.theme import ALERT, TEXT

_POLYGONS = {
    "play": [[(16, 8), (56, 32), (16, 56)]],
    "pause": [[(14, 10), (27, 10), (27, 54), (14, 54)], [(37, 10), (50, 10), (50, 54), (37, 54)]],
    "stop": [[(12, 12), (52, 12), (52, 52), (12, 52)]],
    "rewind": [[(10, 10), (18, 10), (18, 54), (10, 54)], [(54, 10), (20, 32), (54, 54)]],
}


def icon(name: str) -> QIcon:
    pixmap = QPixmap(64, 64)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(ALERT if name == "record" else TEXT))
        if name == "record":
            painter.drawEllipse(8, 8, 48, 48)
        else:
            for polygon in _POLYGONS[name]:
                painter.drawPolygon([QPointF(*corner) for corner in polygon])
    return QIcon(pixmap)
