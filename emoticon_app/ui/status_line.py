"""The status bar: what is connected or missing, and passing news that must not interrupt a show."""

import html
from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel, QSizePolicy, QStatusBar

from emoticon_app.inputs.status import DeviceStatus
from emoticon_app.ui.theme import ALERT, COLOURS, DIM, TEXT


class StatusLine(QStatusBar):
    def __init__(self) -> None:
        super().__init__(sizeGripEnabled=False)
        self.news = QLabel(textFormat=Qt.TextFormat.PlainText, indent=6)
        self.news.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.devices = QLabel("Looking for devices", textFormat=Qt.TextFormat.RichText, indent=8)
        self.devices.setMaximumWidth(700)
        self.addWidget(self.news, 1)
        self.addPermanentWidget(self.devices)
        self._expiry = QTimer(self, singleShot=True)
        self._expiry.timeout.connect(self.news.clear)

    def tell(self, text: str, seconds: int = 12) -> None:
        self._show(text, f"color: {TEXT}")
        self._expiry.start(1000 * seconds)

    def warn(self, text: str) -> None:
        if text != self.news.text():
            self.tell(text, 30)

    def alarm(self, text: str) -> None:
        """Stays until other news replaces it."""
        self._show(text, f"color: white; background: {ALERT}; font-weight: bold")
        self._expiry.stop()

    def show_devices(self, statuses: Sequence[DeviceStatus]) -> None:
        def entry(status: DeviceStatus) -> str:
            colour, mark = (COLOURS["trust"], "●") if status.working else (DIM, "○")
            return f'<span style="color:{colour}">{mark} {html.escape(status.problem or status.name)}</span>'

        self.devices.setText("&nbsp;&nbsp;&nbsp;".join(map(entry, statuses)) + "&nbsp;")
        cures = (html.escape(f"{each.problem}. {each.cure}") for each in statuses if each.problem)
        self.devices.setToolTip("".join(f"<p>{cure}</p>" for cure in cures))

    def _show(self, text: str, style: str) -> None:
        self.news.setText(text)
        self.news.setToolTip(f"<p>{html.escape(text)}</p>")
        self.news.setStyleSheet(f"QLabel {{ {style} }}")
