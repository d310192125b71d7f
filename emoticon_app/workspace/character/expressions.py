"""Editing one level of one feeling in a character's own expression table."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from psygnal import Signal

from emoticon_app.channels.names import Floats
from emoticon_app.emotion.circumplex import FEELINGS, Feeling
from emoticon_app.emotion.plutchik import INTENSITY_NAMES, LEVELS
from emoticon_app.facs.expressions import Expression, ExpressionTable, load_expressions
from emoticon_app.facs.pose import UNIT_INDEX, Pose, named_units
from emoticon_app.facs.recipe import table_path
from emoticon_app.performance.evaluate import pose_of_feelings
from emoticon_app.workspace.console import Console


class ExpressionEditor:
    changed = Signal()

    def __init__(self, console: Console) -> None:
        self._console, self._drafts = console, console.cast.expressions
        self.feeling: Feeling = FEELINGS[0]
        self.level = next(iter(LEVELS))
        self._previewed = console.recipe
        for signal in (self._drafts.changed, console.switched, console.cast.changed):
            signal.connect(self.changed)

    @property
    def table(self) -> ExpressionTable:
        return self._drafts.of(self._path, self._console.recipe.table)

    @property
    def unsaved(self) -> bool:
        return self._drafts.unsaved(self._path)

    @property
    def units(self) -> Floats:
        units: Floats = self.table.feelings[self.feeling].forms()[list(LEVELS).index(self.level) + 1]
        return units

    @property
    def word(self) -> str:
        return INTENSITY_NAMES.get(self.feeling, ("sleepiness",) * 3)[list(LEVELS).index(self.level)]

    def choose(self, feeling: Feeling, level: str) -> None:
        self.feeling, self.level = feeling, level
        self._console.invalidate()
        self.changed.emit()

    def set_previewing(self, on: bool) -> None:
        self._console.preview(self, self._preview if on else None)

    def set_unit(self, unit: str, side: int | None, value: float) -> None:
        """On both sides, without one."""
        units = self.units
        units[UNIT_INDEX[unit], slice(None) if side is None else side] = value
        edited = self.table.feelings[self.feeling].model_copy(update={self.level: named_units(units)})
        self._edit(f"Change {unit} of {self.word}", edited, continuing=True)

    def reset(self) -> None:
        self._edit(f"Reset {self.feeling}", load_expressions().feelings[self.feeling])

    def save(self) -> None:
        self._drafts.save(self._path)

    @property
    def _path(self) -> Path:
        return table_path(self._console.character.name)

    def _edit(self, title: str, expression: Expression, *, continuing: bool = False) -> None:
        what, edited = (
            f"expressions of {self._console.character.name}",
            self.table.with_expression(self.feeling, expression),
        )
        self._drafts.edit(title, self._path, what, self.table, edited, continuing=continuing)

    def _preview(self) -> Pose:
        if self._previewed.table is not self.table:
            self._previewed = replace(self._console.recipe, table=self.table, partner_table=None)
        return pose_of_feelings(
            np.array([LEVELS[self.level] * (each == self.feeling) for each in FEELINGS]), self._previewed
        )
