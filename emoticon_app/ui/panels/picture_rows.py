"""The Outputs panel's rows for OBS and NDI."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QHBoxLayout, QLabel, QLineEdit

from emoticon_app.streams.picture.settings import MOST_FPS, PictureOut
from emoticon_app.ui.widgets.forms import Form, button, note, row_of_widgets
from emoticon_app.ui.widgets.theme import ALERT, COLOURS, DIM
from emoticon_app.workspace.picture.health import NDI, PAGE, STREAM, Outlet
from emoticon_app.workspace.picture.output import PictureOutput
from emoticon_app.workspace.show.open_show import OpenShow

_TIPS = {
    PAGE: "In OBS, add a Browser source with this URL, and the width, height and frame rate above.",
    STREAM: "In OBS, add a Media Source: Local File off, this as Input, Input Format nut, Network Buffering 0,\n"
    "Reconnect Delay 1, and FFmpeg Options reconnect_on_network_error=1 reconnect_delay_max=1",
    NDI: "Receivers on the local network list the picture by this name.",
}
_NDI_TIP = "Everyone on the local network can see it. NDI® is a registered trademark of Vizrt NDI AB: ndi.video"


class _OutletRow:
    def __init__(self, form: Form, name: str) -> None:
        self._form = form
        self.address, self.state = QLineEdit(), QLabel(textFormat=Qt.TextFormat.PlainText)
        self.address.setReadOnly(True)
        self.address.setAccessibleName(f"{name} address")
        self.address.setToolTip(_TIPS[name])
        self.address.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the keys keep playing
        self.copy = button("Copy", lambda: QGuiApplication.clipboard().setText(self.address.text()), _TIPS[name])
        self._row: QHBoxLayout = row_of_widgets(self.address, self.copy, self.state)
        form.addRow(name, self._row)

    def show(self, outlet: Outlet | None) -> None:
        self._form.setRowVisible(self._row, bool(outlet and not outlet.problem))
        if outlet and not outlet.problem:
            self.address.setText(outlet.address)
            self.address.setCursorPosition(0)
            self.copy.setEnabled(bool(outlet.address))
            self.state.setText(outlet.state)
            self.state.setStyleSheet(f"color: {COLOURS['fear'] if outlet.receivers else DIM}")


class PictureRows:
    """Only the first row shows until the picture goes somewhere."""

    def __init__(self, form: Form, show: OpenShow, output: PictureOutput) -> None:
        self._form, self._show, self._output = form, show, output
        form.text(
            "Picture out on", "off; 8765 for OBS", lambda: self._now.out, lambda text: self._set(out=text)
        ).setToolTip("A port, for OBS on this computer. 0.0.0.0:8765 lets other computers see the picture too.")
        form.text(
            "NDI name", "off; a name for NDI", lambda: self._now.ndi, lambda text: self._set(ndi=text)
        ).setToolTip(_NDI_TIP)
        form.join("OBS port, NDI", "Picture out on", "NDI name")
        usual = PictureOut().size
        form.text("Picture size", usual, lambda: self._now.size, lambda text: self._set(size=text or usual))
        form.number("Picture rate", (1, MOST_FPS, 1), lambda: self._now.fps, lambda fps: self._set(fps=fps), " fps")
        form.join("Picture size", "Picture size", "Picture rate")
        self._size_row = form.rowCount() - 1
        self.outlets = {name: _OutletRow(form, name) for name in _TIPS}
        self.problems = note()
        self.problems.setStyleSheet(f"color: {ALERT}")
        form.addRow(self.problems)

    def refresh(self) -> None:
        health = {outlet.name: outlet for outlet in self._output.health}
        self._form.setRowVisible(self._size_row, bool(health))
        for name, row in self.outlets.items():
            row.show(health.get(name))
        self.problems.setText("\n".join(self._output.problems))
        self._form.setRowVisible(self.problems, bool(self._output.problems))

    @property
    def _now(self) -> PictureOut:
        return self._show.now.picture

    def _set(self, **changes: Any) -> None:
        self._show.change("Change the picture's output", picture=self._now.changed(**changes))
