"""What would otherwise be a dialog: alarms, a question, and news. It lies over the hair, and takes no key."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QRectF, QTimer
from PySide6.QtGui import QPainter, QResizeEvent

from emoticon_app.ui.show_mode.board import GAP, RED, Board, columns, write_to_fit
from emoticon_app.ui.widgets.panel import listen
from emoticon_app.ui.widgets.theme import PANEL
from emoticon_app.workspace.base.user import User
from emoticon_app.workspace.show.health import Health

_FIRST_ALARM, _ALARM, _QUESTION, _NEWS = 96, 56, 116, 48
_NEWS_MILLISECONDS, _FLASH_MILLISECONDS = 4000, 500


class Question(NamedTuple):
    text: str
    deed: str
    do: Callable[[], object]


class Messages(Board):
    def __init__(self, health: Health, user: User) -> None:
        super().__init__()
        self.setAccessibleName("Alarms")
        self._health, self._bright = health, True
        self.question: Question | None = None
        self.news = ""
        self._flash, self._expiry = QTimer(self, interval=_FLASH_MILLISECONDS), QTimer(self, singleShot=True)
        self._flash.timeout.connect(self._blink)
        self._expiry.timeout.connect(lambda: self.tell(""))
        self.follow(self._fit, health.changed)
        listen(self, user.told, self.tell)

    def set_in_view(self, in_view: bool) -> None:
        super().set_in_view(in_view)
        self.question, self.news = None, ""
        self._fit()

    def tell(self, text: str) -> None:
        self.news = text
        self._expiry.start(_NEWS_MILLISECONDS) if text else self._expiry.stop()
        self._fit()

    def ask(self, question: Question | None) -> None:
        self.question = question
        self._fit()

    def confirm(self) -> None:
        if question := self.question:
            self.ask(None)
            question.do()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paint(self, painter: QPainter, area: QRectF) -> None:
        top = 0.0

        def strip(height: int, colour: str) -> QRectF:
            nonlocal top
            painter.fillRect(whole := QRectF(0, top, area.width(), height), colour)
            top += height
            return whole.adjusted(14, GAP, -GAP, -GAP)

        if self.news:
            write_to_fit(painter, strip(_NEWS, PANEL), self.news, range(14, 27, 2))
        for place, alarm in enumerate(self._health.alarms):
            row = strip(_ALARM if place else _FIRST_ALARM, RED if self._bright else "#7a0a10")
            write_to_fit(painter, row.adjusted(0, 0, -116, 0), alarm, range(16, 45, 2), "white")
            if not place:
                self.paint_button(painter, row.adjusted(row.width() - 104, 16, -4, -16), "Seen", self._health.dismiss)
        if self.question:
            row = strip(_QUESTION, "#22304d")
            write_to_fit(painter, row.adjusted(0, 0, 0, -54), self.question.text, range(16, 33, 2))
            stay, go = columns(row.adjusted(0, row.height() - 48, -8, 0), 2)
            self.paint_button(painter, stay, "Stay", lambda: self.ask(None))
            self.paint_button(painter, go, f"{self.question.deed} (Ctrl+Enter)", self.confirm)

    def _fit(self) -> None:
        alarms = len(self._health.alarms) * self.in_view
        height = _NEWS * bool(self.news) + _QUESTION * bool(self.question)
        height += _FIRST_ALARM + _ALARM * (alarms - 1) if alarms else 0
        self.setFixedHeight(round(height * self.scale))
        self.setVisible(self.in_view and bool(height))
        if bool(alarms) != self._flash.isActive():
            self._flash.start() if alarms else self._flash.stop()
        self.update()

    def _blink(self) -> None:
        self._bright = not self._bright
        self.update()
