"""What the graph and the dope sheet both draw, and what they draw it from."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import numpy as np
import shiboken6
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap, QPolygonF

from emoticon_app.takes.curves import INTERPOLATION, TICK, Interpolation, Keys
from emoticon_app.takes.key_sets import KeySet
from emoticon_app.takes.take import Layer, Take
from emoticon_app.ui.timeline.time_view import TimeView
from emoticon_app.ui.widgets.theme import WELL

GRAB_PIXELS = 8
_DOT_PIXELS = 14


@dataclass(frozen=True)
class Scene:
    take: Take | None = None
    layer: Layer | None = None
    rows: tuple[str, ...] = ()  # the layer's channels that are shown
    bright: tuple[str, ...] = ()  # of those, the ones that edits apply to
    keys: KeySet = field(default_factory=dict)
    clip: Layer | None = None  # the chosen clip's motion
    clip_id: int = 0


def keys_in_view(layer: Layer, channel: str, view: TimeView) -> Keys:
    curve = layer.keyed.get(channel)
    return (
        curve.between(view.tick_at(-GRAB_PIXELS) - layer.start, view.last - layer.start) if curve else np.zeros((0, 5))
    )


def polygon(x: NDArray[Any], y: NDArray[Any]) -> QPolygonF:
    """Through its memory: point by point would take longer than painting it."""
    points = QPolygonF()
    points.resize(len(x))
    if len(x):
        memory: Any = shiboken6.VoidPtr(points.data(), 16 * len(x), True)  # type: ignore[call-arg,arg-type]
        both = np.frombuffer(memory, np.float64)
        both[::2], both[1::2] = x, y
    return points


def paint_keys(
    painter: QPainter, keys: Keys, x: NDArray[Any], y: NDArray[Any], colour: QColor, chosen: NDArray[Any] | None
) -> None:
    """A diamond is smooth, a circle linear and a square stepped. Keys that crowd each other are thinned to dots."""
    picked = np.isin(keys[:, TICK], chosen) if chosen is not None else np.zeros(len(keys), bool)
    if len(keys) > 1 and (x[-1] - x[0]) / (len(keys) - 1) < 5:
        for shade, among in ((colour, ~picked), (QColor("white"), picked)):
            apart = np.flatnonzero(among)[np.diff(x[among] // 3, prepend=-np.inf) > 0]
            painter.setPen(QPen(shade, 3))
            painter.drawPoints(polygon(x[apart], y[apart]))
        return
    ratio, half, name = painter.device().devicePixelRatioF(), _DOT_PIXELS / 2, colour.name()
    for left, top, kind, lit in zip(
        *(each.tolist() for each in (x - half, y - half, keys[:, INTERPOLATION], picked)), strict=True
    ):
        painter.drawPixmap(QPointF(left, top), _dot(name, kind, lit, ratio))


@lru_cache(512)
def _dot(colour: str, kind: float, chosen: bool, ratio: float) -> QPixmap:
    picture = QPixmap(round(_DOT_PIXELS * ratio), round(_DOT_PIXELS * ratio))
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(colour), 1.5) if chosen else QPen(QColor(WELL), 1))
        painter.setBrush(QColor("white" if chosen else colour))
        painter.translate(_DOT_PIXELS / 2, _DOT_PIXELS / 2)
        painter.rotate(45 * (kind != Interpolation.STEPPED))
        half = 4.2 if chosen else 3.7
        box = QRectF(-half, -half, 2 * half, 2 * half)
        painter.drawEllipse(box) if kind == Interpolation.LINEAR else painter.drawRect(box)
    return picture
