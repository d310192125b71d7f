"""The second character: who it is, how it is seen, and how it reacts."""

from typing import Any, get_args

from PySide6.QtWidgets import QVBoxLayout

from emoticon_app.formats.rigs.character import character_name
from emoticon_app.formats.rigs.names import bundled_rigs
from emoticon_app.partner.rules import load_rules
from emoticon_app.partner.settings import BY_HAND, BY_MODEL, Partner
from emoticon_app.rig.staging import View
from emoticon_app.ui.widgets.actions import Actions
from emoticon_app.ui.widgets.forms import Form, button, note, row_of_widgets
from emoticon_app.ui.widgets.panel import Panel
from emoticon_app.workspace.character.partner import PartnerEditor

_VIEWS = dict(
    zip(
        get_args(View),
        ("Side by side", "Facing each other", "Through the lead's eyes", "Through the partner's eyes"),
        strict=True,
    )
)


class PartnerPanel(Panel):
    def __init__(self, editor: PartnerEditor, actions: Actions) -> None:
        super().__init__()
        self._editor, cast, self.verdict = editor, editor.cast, note()
        self.form = form = Form()
        ways = {BY_HAND: "By hand"} | {name: f"Rule: {name}" for name in load_rules()} | {BY_MODEL: "As it has learned"}
        form.check(
            "On stage",
            lambda: bool(cast.partner),
            lambda on: cast.change_partner("Add a partner") if on else cast.remove_partner(),
        )
        form.choice(
            "Rig",
            lambda: {each: character_name(each) for each in (*bundled_rigs(), self._partner.rig)},
            *self._field("rig"),
        )
        form.choice("View", lambda: _VIEWS, *self._field("view"))
        form.choice("Reacts", lambda: ways, *self._field("reacts"))
        form.number("Rule's delay", (0, 10, 0.1), *self._field("delay"), " s")
        form.number("Rule's strength", (0, 2, 0.05), *self._field("strength"))
        self.learn_button = button("Learn", editor.learn, "From every open take in which both are played")
        switch, other_rig = actions.button("switch"), button("Other rig…", editor.open_rig)
        layout = QVBoxLayout(self)
        layout.addLayout(form)
        layout.addLayout(
            row_of_widgets(switch, other_rig, self.learn_button, button("Open a model…", editor.open_model))
        )
        layout.addWidget(self.verdict)
        layout.addStretch()
        self.follow(self._show, editor.changed)

    def _show(self) -> None:
        self.form.refresh()
        self.verdict.setText(self._editor.verdict)

    @property
    def _partner(self) -> Partner:
        return self._editor.cast.partner or Partner()

    def _field(self, name: str) -> tuple[Any, Any]:
        return lambda: getattr(self._partner, name), lambda value: self._editor.cast.change_partner(**{name: value})
