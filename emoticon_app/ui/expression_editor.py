"""Edits this character's own expression table, with the face as the preview."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import Qt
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
from emoticon_app.emotion.circumplex import FEELINGS, Feeling
from emoticon_app.emotion.plutchik import INTENSITY_NAMES, LEVELS
from emoticon_app.facs.expressions import ExpressionTable, load_expressions
from emoticon_app.facs.pose import UNIT_INDEX, Pose, named_units
from emoticon_app.facs.recipe import Recipe, table_of
from emoticon_app.performance.evaluate import pose_of_feelings
from emoticon_app.ui.dialogs import guarded
from emoticon_app.ui.panel import Panel
from emoticon_app.ui.theme import DIM

if TYPE_CHECKING:
    from emoticon_app.ui.main_window import MainWindow


class ExpressionEditor(Panel):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._drafts: dict[str, ExpressionTable] = {}  # by character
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
        self.save_button.clicked.connect(guarded(self, self._save))
        self.reset_button.clicked.connect(guarded(self, self._reset))
        for choice in (self.feeling, self.level):
            choice.currentIndexChanged.connect(self._show_form)
        self._lay_out()
        self._show_form()

    @property
    def draft(self) -> ExpressionTable:
        return self._drafts.get(self.main.character.name, self.main.recipe.table)

    @property
    def unsaved(self) -> bool:
        return self.draft != self.main.recipe.table

    def take_drafts(self, wanted: Callable[[str], bool]) -> list[tuple[str, ExpressionTable]]:
        """Those to save. The editor forgets them all, unless `wanted` raises."""
        edited = [(name, table) for name, table in self._drafts.items() if table != table_of(name)]
        kept = [(name, table) for name, table in edited if wanted(f"expressions of {name}")]
        self._drafts.clear()
        return kept

    def show_setup(self) -> None:
        self._show_form()

    def preview(self) -> Pose | None:
        strengths = np.array([LEVELS[self.level.currentText()] * (feeling == self._feeling) for feeling in FEELINGS])
        return pose_of_feelings(strengths, Recipe(self.draft, self.main.recipe.circumplex))

    def _save(self) -> None:
        self.main.cast.save_table(self.main.character.name, self.draft)

    @property
    def _feeling(self) -> Feeling:
        return FEELINGS[self.feeling.currentIndex()]

    def _move(self, unit: str, side: int, percent: int) -> None:
        expression = self.draft.feelings[self._feeling]
        units = expression.forms()[self.level.currentIndex() + 1]
        units[UNIT_INDEX[unit], slice(None) if self.mirror.isChecked() else side] = percent / 100
        edited = expression.model_copy(update={self.level.currentText(): named_units(units)})
        self._drafts[self.main.character.name] = self.draft.with_expression(self._feeling, edited)
        self._show_form()

    def _reset(self) -> None:
        self._drafts[self.main.character.name] = self.draft.with_expression(
            self._feeling, load_expressions().feelings[self._feeling]
        )
        self._show_form()

    def _show_form(self) -> None:
        units = self.draft.feelings[self._feeling].forms()[self.level.currentIndex() + 1]
        for (unit, side), slider in self.sliders.items():
            slider.blockSignals(True)
            slider.setValue(round(100 * float(units[UNIT_INDEX[unit], side])))
            slider.blockSignals(False)
        word = INTENSITY_NAMES.get(self._feeling, ("sleepiness",) * 3)[self.level.currentIndex()]
        self._note.setText(f"The face shows {word}" + (", not saved" if self.unsaved else ""))
        self.save_button.setEnabled(self.unsaved)
        self.main.redraw()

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
