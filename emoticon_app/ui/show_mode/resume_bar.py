"""Offers the shows that a crash has cut off. It is no dialog, so the window can be used as it is."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QLabel, QSizePolicy, QVBoxLayout, QWidget

from emoticon_app.ui.widgets.forms import button
from emoticon_app.ui.widgets.panel import Panel
from emoticon_app.workspace.base.user import User
from emoticon_app.workspace.show.resume import Offer, Resume

_STYLE = """
ResumeBar { background: #22304d }
QLabel, QPushButton { font-size: 16px }
QPushButton { padding: 8px 12px }
QPushButton#resume { background: #1f9d55; color: white; font-weight: bold }
"""


class ResumeBar(Panel):
    def __init__(self, resume: Resume, user: User) -> None:
        super().__init__()
        self._resume, self._user, self._rows = resume, user, list[QWidget]()
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.hide()
        self.follow(self._show, resume.offered)

    def _show(self) -> None:
        for row in self._rows:
            row.hide()
            row.deleteLater()
        self._rows = [self._row(offer) for offer in self._resume.on_offer]
        for row in self._rows:
            self._column.addWidget(row)
        self.setStyleSheet(_STYLE * bool(self._rows))
        self.setVisible(bool(self._rows))

    def _accept(self, offer: Offer) -> None:
        with self._user.reporting():
            self._resume.accept(offer)

    def _row(self, offer: Offer) -> QWidget:
        layout = QHBoxLayout(row := QWidget())
        text = QLabel(offer.title, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        accept = button("Bring it back", partial(self._accept, offer))
        accept.setObjectName("resume")
        layout.addWidget(text, 1)
        layout.addWidget(accept)
        layout.addWidget(button("Forget it", partial(self._resume.decline, offer)))
        return row
