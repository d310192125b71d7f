"""Asks what to export, and exports it with progress and Cancel."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QDialog, QDialogButtonBox

from emoticon_app.channels.ticks import USUAL_RATES, parse_rate
from emoticon_app.offline.export import FORMATS, export
from emoticon_app.offline.export_job import ExportJob
from emoticon_app.offline.frames import Frames
from emoticon_app.ui.dialogs import Button, CancelledError, ask, choose_file, in_background
from emoticon_app.ui.forms import Form, titled

if TYPE_CHECKING:
    from emoticon_app.ui.main_window import MainWindow

_SIZES = {
    size: f"{size[0]} x {size[1]}"
    for size in ((640, 360), (1280, 720), (1920, 1080), (1080, 1080), (1080, 1920), (3840, 2160))
}


@dataclass
class ExportChoices:
    format: str = "glb"
    rate: str = "30"
    only_range: bool = False
    size: tuple[int, int] = (1280, 720)
    most_shapes: float = 0
    who: str = "both"


class ExportDialog(QDialog):
    def __init__(self, window: "MainWindow", choices: ExportChoices) -> None:
        super().__init__(window)
        self.setWindowTitle("Export")
        self._window, self._choices, self.form = window, choices, Form()
        form = self.form
        formats = {name: f"{each.title} ({each.suffix})" for name, each in FORMATS.items()}
        form.choice("Format", lambda: formats, *self._field("format")).setMinimumWidth(330)
        form.choice("Frames a second", lambda: titled(USUAL_RATES), *self._field("rate"))
        form.check("Only the marked range", *self._field("only_range")).setEnabled(window.owner.plan.span is not None)
        form.choice("Picture", lambda: _SIZES, *self._field("size"))
        form.number("Most shapes", (0, 5000, 1), *self._field("most_shapes")).setSpecialValueText("all")
        form.choice(
            "Who",
            lambda: {"both": "Both, where the format holds two", "lead": "The lead", "partner": "The partner"},
            *self._field("who"),
        )
        form.setRowVisible(form.fields["Who"], len(window.face.actors) > 1)
        form.addRow(
            buttons := QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.setLayout(form)
        self._enable()

    def _field(self, name: str) -> tuple[Any, Any]:
        def put(value: object) -> None:
            setattr(self._choices, name, value)
            self._enable()

        return lambda: getattr(self._choices, name), put

    def _enable(self) -> None:
        kind = FORMATS[self._choices.format]
        self.form.fields["Frames a second"].setEnabled(not kind.rate)
        self.form.fields["Picture"].setEnabled(kind.filmed)


def export_take(window: "MainWindow", choices: ExportChoices) -> None:
    entry, dialog = window.owner.chosen(), ExportDialog(window, choices)
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        return
    kind, cast = FORMATS[choices.format], window.face.characters
    partner = len(cast) > 1 and choices.who == "partner"
    cast = cast if choices.who == "both" and kind.holds_two else [cast[partner]]
    for character in cast if kind.holds_mesh else ():
        question = f"The export holds the mesh of {character.name}. Its licence:\n\n{character.licence}"
        if character.licence and ask(window, question, Button.Ok | Button.Cancel) != Button.Ok:
            raise CancelledError
    path = choose_file(window, "Export", f"{kind.title} (*{kind.suffix})", entry.file_name + kind.suffix)
    take, span, view = entry.take, window.owner.plan.span if choices.only_range else None, window.view

    def work(progress: Any) -> None:
        frames = Frames(take, parse_rate(choices.rate), progress, span, partner)
        second = (lambda: cast[1]) if len(cast) > 1 else None
        export(
            ExportJob(frames, lambda: cast[0], path, round(choices.most_shapes) or None, choices.size, second, view),
            choices.format,
        )

    in_background(window, "Exporting", work)
    window.status.tell(f"Exported {path}")
