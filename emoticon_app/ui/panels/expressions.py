"""Edits this character's own expression table, with the face as the preview."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSlider,
    QVBoxLayout,
    QWidget,
)

from emoticon_app.channels.names import SIDES, UNIT_TITLES
from emoticon_app.emotion.circumplex import FEELINGS
from emoticon_app.emotion.plutchik import LEVELS
from emoticon_app.facs.pose import UNIT_INDEX
from emoticon_app.ui.widgets.errors import guarded
from emoticon_app.ui.widgets.panel import Panel
from emoticon_app.ui.widgets.theme import DIM
from emoticon_app.workspace.character.expressions import ExpressionEditor


class ExpressionPanel(Panel):
    def __init__(self, editor: ExpressionEditor) -> None:
        super().__init__()
        self._editor = editor
        self.feeling, self.level = QComboBox(), QComboBox()
        self.feeling.addItems(FEELINGS)
        self.level.addItems(list(LEVELS))
        self.mirror = QCheckBox("Both sides")
        self.mirror.setChecked(True)
        self.sliders = {(unit, side): QSlider(Qt.Orientation.Horizontal) for unit in UNIT_TITLES for side in (0, 1)}
        self._note = QLabel()
        self._note.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._note.setStyleSheet(f"color: {DIM}")
        self.save_button, self.reset_button = QPushButton("Save for this character"), QPushButton("Reset to default")
        self.reset_button.setToolTip("Returns this emotion's three levels to the default table. Save keeps that.")
        self.save_button.clicked.connect(guarded(self, editor.save))
        self.reset_button.clicked.connect(guarded(self, editor.reset))
        for choice in (self.feeling, self.level):
            choice.currentIndexChanged.connect(self._choose)
        self._lay_out()
        self.follow(self._show, editor.changed)

    def set_in_view(self, in_view: bool) -> None:
        super().set_in_view(in_view)
        self._editor.set_previewing(in_view)

    def _choose(self) -> None:
        self._editor.choose(FEELINGS[self.feeling.currentIndex()], self.level.currentText())

    def _move(self, unit: str, side: int, percent: int) -> None:
        self._editor.set_unit(unit, None if self.mirror.isChecked() else side, percent / 100)

    def _show(self) -> None:
        editor, units = self._editor, self._editor.units
        for (unit, side), slider in self.sliders.items():
            with QSignalBlocker(slider):
                slider.setValue(round(100 * float(units[UNIT_INDEX[unit], side])))
        self._note.setText(f"The face shows {editor.word}" + ", not saved" * editor.unsaved)
        self.save_button.setEnabled(editor.unsaved)

    def _lay_out(self) -> None:
        rows = QGridLayout(page := QWidget())
        rows.setVerticalSpacing(2)
        for column, name in enumerate(SIDES, 1):
            rows.addWidget(QLabel(f"Its {name}"), 0, column, Qt.AlignmentFlag.AlignCenter)
        for row, (unit, title) in enumerate(UNIT_TITLES.items(), 1):
            rows.addWidget(QLabel(f"{unit[2:]} {title}"), row, 0)
            for side, name in enumerate(SIDES):
                slider = self.sliders[unit, side]
                slider.setRange(0, 100)
                slider.setAccessibleName(f"{title}, {name}")
                slider.valueChanged.connect(partial(self._move, unit, side))
                rows.addWidget(slider, row, side + 1)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setWidget(page)
        column_layout, top, bottom = QVBoxLayout(self), QHBoxLayout(), QHBoxLayout()
        for widget in (self.feeling, self.level, self.mirror):
            top.addWidget(widget)
        bottom.addWidget(self._note, 1)
        for button in (self.reset_button, self.save_button):
            bottom.addWidget(button)
        column_layout.addLayout(top)
        column_layout.addWidget(scroller)
        column_layout.addLayout(bottom)
