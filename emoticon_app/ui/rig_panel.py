"""What this rig can make, what it lacks, and an editor for what drives each shape."""

from typing import TYPE_CHECKING, Any

import numpy as np
from PySide6.QtWidgets import QVBoxLayout

from emoticon_app.channels.names import INDEX, SIDES, UNIT_TITLES, row_of
from emoticon_app.facs.pose import Pose
from emoticon_app.performance.evaluate import evaluate
from emoticon_app.rig.controls import CONTROLS, SIDED_CONTROLS
from emoticon_app.rig.mapping import OwnMapping, ShapeBinding
from emoticon_app.rig.report import coverage, missing_units
from emoticon_app.ui.forms import Form, button, note, row_of_widgets, titled
from emoticon_app.ui.panel import Panel

if TYPE_CHECKING:
    from emoticon_app.ui.main_window import MainWindow

_LOOKS = {
    "look.up": {"gaze.y": 1.0},
    "look.down": {"gaze.y": -1.0},
    "look.out": {"gaze.x": 1.0},
    "look.in": {"gaze.x": -1.0},
}


class RigPanel(Panel):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._shape, self._control, self._trial = "", "au12", 0.0
        self.report, self._driven = note(), note()
        self.form = form = Form()
        controls = {name: f"{name}  {UNIT_TITLES.get(name.partition('.')[0], '')}" for name in SIDED_CONTROLS}
        form.choice("Shape", lambda: titled(window.character.mapping.names), lambda: self._shape, self._choose_shape)
        form.addRow("Driven by", self._driven)
        form.choice("Control", lambda: controls, lambda: self._control, lambda name: self._set("_control", name))
        form.number("Gain", (-10, 10, 0.05), lambda: self._binding().gains.get(self._control, 0), self._bind)
        form.join("Bind to", "Control", "Gain")
        form.number("Least", (0, 1, 0.05), lambda: self._binding().least, lambda value: self._change(least=value))
        form.number("Most", (0, 1, 0.05), lambda: self._binding().most, lambda value: self._change(most=value))
        form.join("Limits", "Least", "Most")
        form.number("Try the control at", (0, 1, 0.1), lambda: self._trial, lambda value: self._set("_trial", value))
        self.save_button = button("Save the mapping", window.cast.save_mapping)
        layout = QVBoxLayout(self)
        layout.addWidget(self.report)
        layout.addLayout(form)
        layout.addLayout(
            row_of_widgets(button("This shape by its name again", lambda: self._use(None)), self.save_button)
        )
        layout.addStretch()

    def show_setup(self) -> None:
        character = self.main.character
        mapping = character.mapping
        if self._shape not in mapping.names:
            self._choose_shape(mapping.names[0])
        shares = ", ".join(
            f"{emotion} {share:.0%}" for emotion, share in coverage(mapping, self.main.recipe.table).items()
        )
        missing = ", ".join(f"{unit[2:]} {UNIT_TITLES[unit].lower()}" for unit in missing_units(mapping)) or "nothing"
        self.report.setText(
            f"{character.name}: {len(character.rig.positions):,} vertices, {len(mapping.names)} shapes.\n"
            f"It can make: {shares}.\nMissing, most visible first: {missing}."
        )
        self._driven.setText(
            ", ".join(f"{name} \N{MULTIPLICATION SIGN} {gain:g}" for name, gain in self._binding().gains.items())
            or "nothing"
        )
        self.save_button.setEnabled(self.main.cast.mapping_unsaved)
        self.form.refresh()

    def preview(self) -> Pose | None:
        if not self._trial:
            return None
        values = {self._control: 1.0} if self._control in INDEX else _LOOKS[".".join(self._control.split(".")[:2])]
        return evaluate(row_of({name: value * self._trial for name, value in values.items()}), self.main.recipe)

    def _binding(self) -> ShapeBinding:
        """The user's own, or else what the tables found, in the same terms."""
        character = self.main.character
        if self._shape in character.own.shapes or self._shape not in character.mapping.names:
            return character.own.shapes.get(self._shape, ShapeBinding())
        found, gains = character.mapping.gains[..., character.mapping.names.index(self._shape)], dict[str, float]()
        for row in np.flatnonzero(found.any(axis=1)):
            left, right = found[row].astype(float).round(3).tolist()
            sided = {f"{CONTROLS[row]}.{side}": gain for side, gain in zip(SIDES, (left, right), strict=True) if gain}
            gains |= sided if left != right and sided.keys() <= set(SIDED_CONTROLS) else {CONTROLS[row]: left + right}
        return ShapeBinding(gains=gains)

    def _choose_shape(self, name: str) -> None:
        self._shape = name
        self._set("_control", next(iter(self._binding().gains), self._control))

    def _set(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self.main.redraw(setup=True)

    def _bind(self, gain: float) -> None:
        self._change(
            gains={name: each for name, each in (self._binding().gains | {self._control: gain}).items() if each}
        )

    def _change(self, **changes: Any) -> None:
        self._use(self._binding().changed(**changes))

    def _use(self, binding: ShapeBinding | None) -> None:
        others = {name: each for name, each in self.main.character.own.shapes.items() if name != self._shape}
        self.main.cast.use_mapping(OwnMapping(shapes=others | ({self._shape: binding} if binding else {})))
