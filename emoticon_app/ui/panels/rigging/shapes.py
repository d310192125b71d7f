"""What this rig lacks, and an editor for what drives each shape."""

from PySide6.QtWidgets import QVBoxLayout

from emoticon_app.channels.names import UNIT_TITLES
from emoticon_app.rig.naming.controls import SIDED_CONTROLS
from emoticon_app.rig.report import missing_units
from emoticon_app.ui.widgets.forms import Form, button, note, row_of_widgets, titled
from emoticon_app.ui.widgets.panel import Panel
from emoticon_app.workspace.character.mapping import MappingEditor


class ShapesPage(Panel):
    def __init__(self, editor: MappingEditor) -> None:
        super().__init__()
        self._editor, self.report, self._driven = editor, note(), note()
        self.form = form = Form()
        form.choice("Shape", lambda: titled(editor.character.mapping.names), lambda: editor.shape, editor.choose_shape)
        form.check("Show it", lambda: editor.showing_shape, editor.show_shape).setToolTip(
            "This shape alone on the face, in place of the performance"
        )
        form.addRow("Driven by", self._driven)
        form.choice("Binding", self._bindings, lambda: editor.control, editor.choose_binding)
        form.choice("Control", self._controls, lambda: editor.control, editor.choose_control)
        form.number(
            "Gain", (-10, 10, 0.05), lambda: editor.binding.gains.get(editor.control, 0), editor.set_gain
        ).setPrefix("gain ")
        form.join("Bind to", "Binding", "Control", "Gain")
        form.fields["Binding"].setToolTip("Which of this shape's controls to edit")
        form.fields["Binding"].setFixedWidth(74)
        form.fields["Control"].setToolTip("Another control takes this one's place")
        form.fields["Gain"].setToolTip("0 unbinds the control")
        self.add = button("Add a control", lambda: editor.choose_binding(""), "One more, beside those that drive it")
        self.remove = button("Remove this one", editor.remove_control)
        form.addRow("", row_of_widgets(self.add, self.remove))
        form.number("Least", (0, 1, 0.05), lambda: editor.binding.least, lambda value: editor.change(least=value))
        form.number("Most", (0, 1, 0.05), lambda: editor.binding.most, lambda value: editor.change(most=value))
        form.join("Limits", "Least", "Most")
        form.number(
            "Try the control at", (0, 1, 0.1), lambda: editor.trial, lambda at: editor.try_control(editor.control, at)
        )
        layout = QVBoxLayout(self)
        layout.addWidget(self.report)
        layout.addLayout(form)
        layout.addWidget(button("This shape by its name again", lambda: editor.bind(None)))
        layout.addStretch()
        self.follow(self._show, editor.changed)

    def set_in_view(self, in_view: bool) -> None:
        super().set_in_view(in_view)
        self._editor.set_previewing(in_view)

    def _bindings(self) -> dict[str, str]:
        names = dict.fromkeys([*self._editor.binding.gains, self._editor.control])
        return {name: f"{place} of {len(names)}" for place, name in enumerate(names, 1)}

    def _controls(self) -> dict[str, str]:
        """Without the shape's other controls, which would be lost on the way through the list."""
        edited, bound = self._editor.control, self._editor.binding.gains
        free = (name for name in SIDED_CONTROLS if name == edited or name not in bound)
        titles = {name: f"{name}  {UNIT_TITLES.get(name.partition('.')[0], '')}" for name in free}
        return titles if edited else {"": "Choose a control"} | titles

    def _show(self) -> None:
        editor, character = self._editor, self._editor.character
        mapping = character.mapping
        missing = ", ".join(f"{unit[2:]} {UNIT_TITLES[unit].lower()}" for unit in missing_units(mapping)) or "nothing"
        self.report.setText(
            f"{character.name}: {len(character.rig.positions):,} vertices, {len(mapping.names)} shapes.\n"
            f"Missing, most visible first: {missing}."
        )
        gains = (f"{name} \N{MULTIPLICATION SIGN} {gain:g}" for name, gain in editor.binding.gains.items())
        guess = character.guessed.get(editor.shape) if editor.shape not in character.own.shapes else None
        self._driven.setText((", ".join(gains) or "nothing") + f" (a guess: {guess})" * bool(guess))
        self.form.fields["Binding"].setVisible(len(self._bindings()) > 1)
        self.form.fields["Gain"].setEnabled(bool(editor.control))
        self.add.setEnabled(editor.control in editor.binding.gains)
        self.remove.setEnabled(bool(editor.binding.gains))
        self.form.refresh()
