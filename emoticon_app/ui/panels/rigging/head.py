"""Which way the rig faces, which bone is its head, and how it is framed."""

from PySide6.QtWidgets import QVBoxLayout

from emoticon_app.rig.structure.skeleton import JOINTS
from emoticon_app.ui.widgets.forms import Form, button, note, titled
from emoticon_app.ui.widgets.panel import Panel
from emoticon_app.workspace.character.mapping import MappingEditor

_AXES = {f"{sign}{axis}": f"{sign}{axis.upper()} in the file" for axis in "xyz" for sign in "+-"}


class HeadPage(Panel):
    def __init__(self, editor: MappingEditor) -> None:
        super().__init__()
        self._editor, self.bones = editor, note()
        self.form = form = Form()
        self._axis_field("front")
        self._axis_field("up")
        form.choice(
            "Head bone",
            lambda: self._options("head", titled(editor.character.bone_names)),
            lambda: editor.anatomy.head,
            lambda name: editor.correct("Choose the head bone", head=name),
        )
        form.number("Zoom", (0.25, 4, 0.1), lambda: editor.anatomy.zoom, lambda zoom: editor.frame(zoom=zoom))
        form.number("Lift", (-1, 1, 0.05), lambda: editor.anatomy.lift, lambda lift: editor.frame(lift=lift))
        self.reset = button("All automatic again", editor.forget_corrections)
        layout = QVBoxLayout(self)
        layout.addLayout(form)
        layout.addWidget(self.bones)
        layout.addWidget(self.reset)
        layout.addStretch()
        self.follow(self._show, editor.changed)

    def _axis_field(self, key: str) -> None:
        self.form.choice(
            key.capitalize(),
            lambda: self._options(key, _AXES),
            lambda: getattr(self._editor.anatomy, key),
            lambda axis: self._editor.turn(**{key: axis}),
        )

    def _options(self, key: str, choices: dict[str, str]) -> dict[str | None, str]:
        found = self._editor.found_automatically(key)
        automatic = "Automatic" + f" ({choices.get(found, found)})" * bool(found)
        return dict([(None, automatic), *choices.items()])

    def _show(self) -> None:
        found = self._editor.character.found_bones
        bones = ", ".join(f"{joint} ({found[joint] or 'supplied'})" for joint in JOINTS if joint in found)
        self.bones.setText(f"Joints: {bones}." if bones else "No bone turns.")
        self.reset.setEnabled(self._editor.corrected)
        self.form.refresh()
