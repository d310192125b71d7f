"""The curve editor's row of tools: the sheet, the chosen keys' frame and value, their interpolation, and the ruler."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QLocale, QSignalBlocker, Qt
from PySide6.QtGui import QValidator
from PySide6.QtWidgets import QAbstractSpinBox, QComboBox, QDoubleSpinBox, QLabel, QTabBar, QToolButton, QWidget

from emoticon_app.channels.ticks import USUAL_RATES, parse_rate
from emoticon_app.takes.curves import TICK, VALUE
from emoticon_app.takes.key_sets import with_value
from emoticon_app.ui.timeline.timeline import Timeline
from emoticon_app.ui.widgets.actions import Actions
from emoticon_app.ui.widgets.errors import guarded
from emoticon_app.ui.widgets.forms import note, row_of_widgets
from emoticon_app.ui.widgets.settings import window_settings

_INTERPOLATIONS = {"key.smooth": "Smooth", "key.linear": "Linear", "key.stepped": "Stepped", "key.flat": "Flat"}


class _Number(QDoubleSpinBox):
    def __init__(self, title: str, most: float, step: float, put: Callable[[float], None], then: QWidget) -> None:
        super().__init__(decimals=3, minimum=-1, maximum=most, singleStep=step)
        self.setKeyboardTracking(False)
        self.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        self.setFixedWidth(62)
        self.setAccessibleName(title)
        self.valueChanged.connect(lambda value: guarded(self, partial(put, value))())
        self.lineEdit().returnPressed.connect(then.setFocus)

    def textFromValue(self, value: float) -> str:
        return f"{value:.3f}".rstrip("0").rstrip(".")

    def valueFromText(self, text: str) -> float:
        return QLocale.c().toDouble(text.replace(",", "."))[0]

    def validate(self, text: str, place: int) -> object:
        value, whole = QLocale.c().toDouble(text.replace(",", "."))
        return QValidator.State.Acceptable if whole and math.isfinite(value) else QValidator.State.Intermediate

    def show_value(self, value: float | None) -> None:
        self.setEnabled(value is not None)
        with QSignalBlocker(self):
            self.setValue(value or 0)


class KeyBar(QWidget):
    def __init__(self, timeline: Timeline, actions: Actions) -> None:
        super().__init__()
        self._timeline, self._keys = timeline, (keys := timeline.keys)
        self.sheets = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.sheets.addTab("Graph")
        self.sheets.addTab("Dope sheet")
        self.sheets.currentChanged.connect(self.show_choices)
        self.frame = _Number("Frame", 1e8, 1, keys.move_to, timeline)
        self.value = _Number(
            "Value", 1, 0.02, lambda value: keys.edit("Set keys", partial(with_value, value=value)), timeline
        )
        self._on_keys = [self._button(actions, name, word) for name, word in _INTERPOLATIONS.items()]
        self._on_keys.append(self._button(actions, "keys.mirror", "Mirror"))
        self.fit, self.snap = (
            self._button(actions, "key.fit", "Curves to keys"),
            self._button(actions, "key.snap", "Snap"),
        )
        self.snap.setCheckable(True)
        self.units, self.rate, self._count = QComboBox(), QComboBox(), note()
        self._count.setWordWrap(False)
        self.units.addItems(["Frames", "Timecode"])
        self.units.setCurrentText(str(window_settings().value("ruler", "Frames")))
        self.units.activated.connect(self.show_choices)
        self.units.textActivated.connect(lambda text: window_settings().setValue("ruler", text))
        self.rate.addItems([f"{name} fps" for name in USUAL_RATES])
        self.rate.setToolTip("The take's frame rate. Exports follow it.")
        self.rate.activated.connect(lambda place: actions[f"rate.{USUAL_RATES[place]}"].trigger())
        for widget in (self.sheets, self.units, self.rate):
            widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        numbers = QLabel("Frame", indent=8), self.frame, QLabel("Value"), self.value
        self.setLayout(row := row_of_widgets(self.sheets, *numbers, *self._on_keys, self.fit, self._count))
        row.setContentsMargins(0, 0, 0, 0)
        row.addStretch(1)
        for choice in (self.snap, self.units, self.rate):
            row.addWidget(choice)

    def show_choices(self) -> None:
        timeline = self._timeline
        timeline.sheet = timeline.dope_sheet if timeline.editing and self.sheets.currentIndex() else timeline.graph
        timeline.in_frames = timeline.editing and not self.units.currentIndex()
        timeline.redraw()

    def show_keys(self) -> None:
        editor, rows = self._keys.editor, self._keys.rows
        layer, keys = editor.selection.layer, np.concatenate([np.zeros((0, 5)), *rows.values()])
        first = keys[keys[:, TICK].argmin()] if len(keys) else None
        self.frame.show_value(editor.frame_at(layer.start + first[TICK]) if layer and first is not None else None)
        self.value.show_value(None if first is None else first[VALUE])
        for button in self._on_keys:
            button.setEnabled(bool(rows))
        self.fit.setVisible(bool(layer and set(editor.selection.channels) - layer.keyed.keys()))
        self._count.setText(f" {len(keys)} keys" if len(keys) > 1 else "".join(f" {name}" for name in rows))
        self.snap.setChecked(self._keys.snaps)
        rates = [*map(parse_rate, USUAL_RATES)]
        self.rate.setPlaceholderText(f"{float(editor.rate):g} fps")
        self.rate.setCurrentIndex(rates.index(editor.rate) if editor.rate in rates else -1)

    def _button(self, actions: Actions, name: str, word: str) -> QToolButton:
        button, command = QToolButton(), actions.commands[name]
        button.setText(word)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.setToolTip(command.plain_title + f" ({command.key})" * bool(command.key))
        button.clicked.connect(actions[name].trigger)
        return button
