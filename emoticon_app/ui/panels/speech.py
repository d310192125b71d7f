"""The microphone, and lip sync for the take's sound."""

from contextlib import suppress
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPlainTextEdit, QProgressBar, QVBoxLayout

from emoticon_app.errors import EmoticonError
from emoticon_app.sound.microphone import MOST_ACCENTS, microphones
from emoticon_app.ui.widgets.actions import Actions
from emoticon_app.ui.widgets.forms import Form, button, note, row_of_widgets, sound_devices
from emoticon_app.ui.widgets.panel import Panel
from emoticon_app.workspace.speech import Speech


def _opens_a_list(event: QEvent) -> bool:
    if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
        return False
    with_alt = event.key() == Qt.Key.Key_Down and bool(event.modifiers() & Qt.KeyboardModifier.AltModifier)
    return with_alt or event.key() in (Qt.Key.Key_Space, Qt.Key.Key_F4)


class SpeechPanel(Panel):
    def __init__(self, speech: Speech, actions: Actions) -> None:
        super().__init__()
        self._speech = speech
        self._found: list[str] = []
        self.form = form = Form()
        self.meter = QProgressBar(minimum=-80, maximum=0, value=-80)
        self.meter.setFormat("off")
        form.check("The microphone moves the mouth", *self._field("on"))
        form.choice("Device", self._devices, *self._field("device")).installEventFilter(self)
        form.addRow("Level", self.meter)
        form.number("Gate", (-80, 0, 1), *self._field("gate"), " dB").setToolTip(
            "Set it a little above the level of the room"
        )
        form.number(
            "Accents", (0, MOST_ACCENTS, 0.1), lambda: speech.voice.accents or 0, self._field("accents")[1]
        ).setToolTip("How far the voice moves the head and brows. At 0 it moves only the mouth")
        form.check("Record it into the take's sound", *self._field("records"))
        self.text = QPlainTextEdit(placeholderText="What is said in the take's sound. Optional, and far more exact.")
        self.text.setTabChangesFocus(True)
        self.sync_form = Form()
        self.sync_form.choice("Language", lambda: speech.languages, lambda: speech.language, self._set_language)
        self.sync_form.check("With accents", lambda: speech.accents, partial(setattr, speech, "accents")).setToolTip(
            "Nods, brow raises, blinks and breaths, as a layer whose gain you can change"
        )
        self.sync_form.join("Language", "Language", "With accents")
        self.note = note()
        self.text.textChanged.connect(lambda: speech.set_transcript(self.text.toPlainText()))
        self.sync_button = button("Lip-sync the take's sound", speech.lip_sync)
        layout = QVBoxLayout(self)
        layout.addLayout(form)
        layout.addWidget(self.text)
        layout.addLayout(self.sync_form)
        layout.addWidget(self.note)
        layout.addLayout(row_of_widgets(button("Load sound…", actions["sound.load"].trigger), self.sync_button))
        self.follow(form.refresh, speech.voice_changed)
        self.follow(self._show_transcript, speech.take_changed)
        self.follow(self._show_note, speech.take_changed)
        self.follow(self._show_level, speech.console.moved)

    def set_in_view(self, in_view: bool) -> None:
        if in_view and not self.in_view:
            self._look_for_microphones()
            self._speech.look_for_languages()
            self.sync_form.refresh()
        super().set_in_view(in_view)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Looks again as the list is about to open."""
        if event.type() == QEvent.Type.MouseButtonPress or _opens_a_list(event):
            self._look_for_microphones()
        return False

    def _look_for_microphones(self) -> None:
        with suppress(EmoticonError):  # turning it on says what is missing
            self._found = microphones()
        self.form.refresh()

    def _devices(self) -> dict[str | None, str]:
        return sound_devices(self._found, self._speech.voice.device)

    def _show_transcript(self) -> None:
        if self.text.toPlainText() != self._speech.transcript:
            with QSignalBlocker(self.text):
                self.text.setPlainText(self._speech.transcript)

    def _set_language(self, code: str) -> None:
        self._speech.language = code
        self._show_note()

    def _show_note(self) -> None:
        self.note.setText(self._speech.note)
        self.note.setVisible(bool(self._speech.note))

    def _show_level(self) -> None:
        voice, decibels = self._speech.voice, self._speech.console.snapshot.decibels
        self.meter.setValue(min(max(decibels, -80), 0))
        self.meter.setFormat(f"%v dB, gate {'open' if decibels > voice.gate else 'shut'}" if voice.on else "off")

    def _field(self, name: str) -> tuple[Any, Any]:
        return lambda: getattr(self._speech.voice, name), lambda value: self._speech.change_voice(**{name: value})
