"""The status bar: what is connected or missing, slow work, and passing news that must not interrupt a show."""

import html
import time
from collections.abc import Sequence
from textwrap import shorten

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel, QProgressBar, QSizePolicy, QStatusBar

from emoticon_app.inputs.status import DeviceStatus
from emoticon_app.ui.widgets.forms import button
from emoticon_app.ui.widgets.panel import listen
from emoticon_app.ui.widgets.theme import ALERT, COLOURS, DIM, TEXT
from emoticon_app.workspace.base.jobs import Jobs
from emoticon_app.workspace.base.user import User
from emoticon_app.workspace.show.devices import Devices, short_name
from emoticon_app.workspace.show.health import Light
from emoticon_app.workspace.tracking import Tracking

_QUIET_JOB_SECONDS, _ALARM_SECONDS = 0.25, 5
_LONGEST_ENTRY = 48


class StatusLine(QStatusBar):
    def __init__(self, user: User, jobs: Jobs, devices: Devices, tracking: Tracking) -> None:
        super().__init__(sizeGripEnabled=False)
        self._jobs, self._alarm_until = jobs, 0.0
        self._lost: dict[str, str] = {}
        self._problems: set[str | None] = set()
        self.news = QLabel(textFormat=Qt.TextFormat.PlainText, indent=6)
        self.news.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.devices = QLabel("Looking for devices", textFormat=Qt.TextFormat.RichText, indent=8)
        self.devices.setMaximumWidth(700)
        self.addWidget(self.news, 1)
        self.progress, self.cancel = QProgressBar(), button("Cancel", jobs.cancel)
        self.progress.setFixedSize(220, 18)
        self.cancel.setMaximumHeight(18)
        self.cancel.setStyleSheet("padding: 0 9px")
        self.trackers = QLabel(textFormat=Qt.TextFormat.RichText, indent=8)
        listen(self, tracking.heard, lambda: self._show_trackers(tracking))
        for widget in (self.progress, self.cancel, self.trackers, self.devices):
            self.addPermanentWidget(widget)
        self._show_jobs()
        self._show_trackers(tracking)
        listen(self, jobs.progressed, self._show_jobs)
        listen(self, user.told, self.tell)
        listen(self, user.alarmed, self.alarm)
        listen(self, devices.plugged, lambda: self._show_devices(devices.statuses))
        listen(self, devices.lost_changed, lambda: self._show_lost(devices))
        self._expiry = QTimer(self, singleShot=True)
        self._expiry.timeout.connect(self.news.clear)

    def tell(self, text: str, seconds: int = 12) -> None:
        if time.monotonic() < self._alarm_until:
            return
        self._show(text, f"color: {TEXT}")
        self._expiry.start(1000 * seconds)

    def warn(self, text: str) -> None:
        if text != self.news.text():
            self.tell(text, 30)
            self._alarm_until = time.monotonic() + _ALARM_SECONDS

    def alarm(self, text: str) -> None:
        """Stays until other news replaces it, which must first leave time to read it."""
        self._alarm_until = time.monotonic() + _ALARM_SECONDS
        self._show(text, f"color: white; background: {ALERT}; font-weight: bold")
        self._expiry.stop()

    def _show_lost(self, devices: Devices) -> None:
        self._lost = devices.lost
        self._show_devices(devices.statuses)

    def _show_devices(self, statuses: Sequence[DeviceStatus]) -> None:
        """The alarm for a device or a stream ends with its cause."""
        before, self._problems = self._problems, {*self._lost.values(), *(each.problem for each in statuses)}
        if self.news.text() in before - self._problems:
            self._alarm_until = 0.0
            self._show("", "")

        def entry(status: DeviceStatus) -> str:
            colour, mark = (COLOURS["trust"], "●") if status.working else (DIM, "○")
            brief = shorten(status.problem or status.name, _LONGEST_ENTRY, placeholder="…")  # the tip has it whole
            return f'<span style="color:{colour}">{mark} {html.escape(brief)}</span>'

        lost = [f'<b style="color:{ALERT}">✕ {html.escape(short_name(name))}</b>' for name in self._lost]
        shown = (entry(each) for each in statuses if each.kind != "tracker")
        self.devices.setText("&nbsp;&nbsp;&nbsp;".join([*lost, *shown]) + "&nbsp;")
        cures = (html.escape(f"{each.problem}. {each.cure}") for each in statuses if each.problem)
        self.devices.setToolTip("".join(f"<p>{cure}</p>" for cure in cures))

    def _show_trackers(self, tracking: Tracking) -> None:
        def entry(light: Light) -> str:
            colour, mark = (ALERT, "✕") if light.problem else (DIM, "○") if light.doubtful else (COLOURS["trust"], "●")
            return f'<span style="color:{colour}">{mark} {html.escape(light.name)}</span>'

        self.trackers.setText(" ".join(map(entry, tracking.lights)))
        self.trackers.setToolTip(f"<p>{html.escape(tracking.status)}</p>")
        self.trackers.setVisible(bool(tracking.lights))

    def _show_jobs(self) -> None:
        job = next((each for each in self._jobs.running if time.monotonic() - each.began > _QUIET_JOB_SECONDS), None)
        if job:
            self.progress.setFormat(job.title + " %p%" * bool(job.share))
            self.progress.setValue(round(100 * job.share))
        for widget in (self.progress, self.cancel):
            widget.setVisible(bool(job))

    def _show(self, text: str, style: str) -> None:
        self.news.setText(text)
        self.news.setToolTip(f"<p>{html.escape(text)}</p>")
        self.news.setStyleSheet(f"QLabel {{ {style} }}")
