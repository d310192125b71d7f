"""The second character: who it is, how it is seen, and how it reacts."""

from typing import TYPE_CHECKING, Any, get_args

from PySide6.QtWidgets import QToolButton, QVBoxLayout

from emoticon_app.errors import EmoticonError
from emoticon_app.files import blaming, data_folder, unused_name
from emoticon_app.formats.character import bundled_rigs, character_name
from emoticon_app.formats.partner_model import MODEL_SUFFIX, write_model
from emoticon_app.offline.duets import duet_of
from emoticon_app.partner.learning import learn
from emoticon_app.partner.rules import load_rules
from emoticon_app.partner.settings import BY_HAND, BY_MODEL, Partner
from emoticon_app.rig.staging import View
from emoticon_app.takes.take import plays_partner
from emoticon_app.ui.cast_commands import RIGS
from emoticon_app.ui.dialogs import choose_file, in_background
from emoticon_app.ui.forms import Form, button, note, row_of_widgets
from emoticon_app.ui.panel import Panel

if TYPE_CHECKING:
    from emoticon_app.ui.main_window import MainWindow

_VIEWS = dict(
    zip(
        get_args(View),
        ("Side by side", "Facing each other", "Through the lead's eyes", "Through the partner's eyes"),
        strict=True,
    )
)
_HOW = "To teach it: record the lead, switch the controls, overdub the partner (Shift+R), and do so for a few takes."


class PartnerPanel(Panel):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        cast, self.verdict = window.cast, note(_HOW)
        self.form = form = Form()
        ways = {BY_HAND: "By hand"} | {name: f"Rule: {name}" for name in load_rules()} | {BY_MODEL: "As it has learned"}
        form.check(
            "On stage",
            lambda: bool(self.owner.show.partner),
            lambda on: cast.change_partner() if on else cast.remove_partner(),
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
        (switch := QToolButton()).setDefaultAction(window.actions_by_name["switch"])
        window.learning.offer(switch, ["switch"])
        self.learn_button = button("Learn", self._learn, "From every open take in which both are played")
        other_rig = button(
            "Other rig…",
            lambda: cast.change_partner(rig=str(choose_file(self, "Open a rig", RIGS))),
        )
        layout = QVBoxLayout(self)
        layout.addLayout(form)
        layout.addLayout(
            row_of_widgets(switch, other_rig, self.learn_button, button("Open a model…", self._open_model))
        )
        layout.addWidget(self.verdict)
        layout.addStretch()

    def show_setup(self) -> None:
        self.form.refresh()

    @property
    def _partner(self) -> Partner:
        return self.owner.show.partner or Partner()

    def _field(self, name: str) -> tuple[Any, Any]:
        return lambda: getattr(self._partner, name), lambda value: self.main.cast.change_partner(**{name: value})

    def _open_model(self) -> None:
        self.main.cast.change_partner(
            reacts=BY_MODEL, model=str(choose_file(self, "Open a model", f"Models (*{MODEL_SUFFIX})"))
        )

    def _learn(self) -> None:
        takes = [entry.take for entry in self.owner.shelf.entries if plays_partner(entry.take.audible)]
        if not takes:
            raise EmoticonError(f"No open take is a duet. {_HOW}")
        network, verdict = in_background(self, "Learning", lambda progress: learn([*map(duet_of, takes)], progress))
        self.verdict.setText(str(verdict))
        if verdict.learned:
            with blaming(folder := data_folder() / "partners"):
                folder.mkdir(parents=True, exist_ok=True)
            write_model(network, path := unused_name(folder / f"partner{MODEL_SUFFIX}"))
            self.main.cast.change_partner(reacts=BY_MODEL, model=str(path))
            self.verdict.setText(f"{verdict} Saved as {path}.")
