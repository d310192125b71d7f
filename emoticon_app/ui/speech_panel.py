"""The microphone, and lip sync for the take's sound."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QProgressBar, QVBoxLayout

from emoticon_app.errors import EmoticonError
from emoticon_app.facs.pose import Pose
from emoticon_app.live.snapshot import Snapshot
from emoticon_app.sound.microphone import microphones
from emoticon_app.ui.forms import Form, button, row_of_widgets, titled
from emoticon_app.ui.panel import Panel

if TYPE_CHECKING:
    from emoticon_app.ui.main_window import MainWindow


class SpeechPanel(Panel):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        devices: dict[str | None, str] = {None: "The system's own"}
        with suppress(EmoticonError):  # turning it on says what is missing
            devices |= titled(microphones())  # type: ignore[arg-type]
        self.form = form = Form()
        self.meter = QProgressBar(minimum=-80, maximum=0, value=-80)
        self.meter.setFormat("off")
        form.check("The microphone moves the mouth", *self._field("on"))
        form.choice("Device", lambda: devices, *self._field("device"))
        form.addRow("Level", self.meter)
        form.number("Gate", (-80, 0, 1), *self._field("gate"), " dB").setToolTip(
            "Set it a little above the level of the room"
        )
        form.check("Record it into the take's sound", *self._field("records"))
        self.text = QPlainTextEdit(placeholderText="What is said in the take's sound. Optional, and far more exact.")
        self.text.setTabChangesFocus(True)
        self.english = QCheckBox("English")
        self.english.setChecked(True)
        self.sync_button = button(
            "Lip-sync the take's sound",
            lambda: window.edits.lip_sync(self.text.toPlainText().strip(), self.english.isChecked()),
        )
        layout = QVBoxLayout(self)
        layout.addLayout(form)
        layout.addWidget(self.text)
        layout.addLayout(row_of_widgets(self.english, button("Load sound…", window.edits.load_sound), self.sync_button))

    def show_setup(self) -> None:
        self.form.refresh()

    def show_state(self, snapshot: Snapshot, pose: Pose) -> None:
        voice = self.owner.show.voice
        self.meter.setValue(min(max(snapshot.decibels, -80), 0))
        self.meter.setFormat(
            f"%v dB, gate {'open' if snapshot.decibels > voice.gate else 'shut'}" if voice.on else "off"
        )

    def _field(self, name: str) -> tuple[Any, Any]:
        owner = self.owner
        return lambda: getattr(owner.show.voice, name), lambda value: owner.change_show(
            voice=owner.show.voice.changed(**{name: value})
        )
