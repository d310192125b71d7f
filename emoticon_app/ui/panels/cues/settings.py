"""What holds for all cues: where and when the sound is heard, and the guard on GO."""

from contextlib import suppress
from typing import Any

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QVBoxLayout, QWidget

from emoticon_app.channels.durations import seconds_in_words
from emoticon_app.errors import EmoticonError
from emoticon_app.sound.speaker import speakers
from emoticon_app.ui.widgets.forms import Form, note, sound_devices
from emoticon_app.ui.widgets.panel import listen
from emoticon_app.workspace.show.open_show import OpenShow


class CueSettings(QDialog):
    def __init__(self, show: OpenShow, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Sound and GO")
        self.setMinimumWidth(400)
        self._show, self._found, self.form = show, list[str](), Form()
        form = self.form
        form.choice("Sound output", self._devices, lambda: show.now.sound.device, lambda name: self._sound(device=name))
        form.text(
            "Sound delay",
            "such as 120ms",
            lambda: seconds_in_words(show.now.sound.delay) * bool(show.now.sound.delay),
            lambda text: self._sound(delay=text or 0),
        )
        form.addRow("", note("Raise it if the picture is late. Below 0, the face waits for late speakers."))
        form.text(
            "Least time between GOs",
            "none",
            lambda: seconds_in_words(show.now.go_guard) * bool(show.now.go_guard),
            lambda text: show.change("Change the guard on GO", go_guard=text or 0),
        )
        closing, layout = QDialogButtonBox(QDialogButtonBox.StandardButton.Close), QVBoxLayout(self)
        closing.rejected.connect(self.reject)
        layout.addLayout(form)
        layout.addWidget(closing)
        closing.button(QDialogButtonBox.StandardButton.Close).setAutoDefault(False)
        listen(self, show.changed, form.refresh)

    def look_and_show(self) -> None:
        with suppress(EmoticonError):  # the engine says what is missing, once there is a sound to play
            self._found = speakers()
        self.form.refresh()
        self.show()

    def _devices(self) -> dict[str | None, str]:
        return sound_devices(self._found, self._show.now.sound.device)

    def _sound(self, **changes: Any) -> None:
        self._show.change("Change the sound's output", sound=self._show.now.sound.changed(**changes))
