"""The workspace's questions, as dialogs. None of them stops the face."""

from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog, QMessageBox, QWidget

from emoticon_app.formats.rigs.character import Character
from emoticon_app.offline.exporting.options import ExportOptions
from emoticon_app.takes.take import Span
from emoticon_app.ui.shell.export_dialog import ExportDialog, ExportManyDialog
from emoticon_app.ui.widgets.file_dialog import choose_file, choose_folder, run_dialog
from emoticon_app.workspace.base.user import CancelledError


class Dialogs:
    def __init__(self, parent: QWidget) -> None:
        self._parent = parent

    def number(self, question: str, usual: float, least: float, most: float, *, whole: bool = False) -> float:
        decimals, step = (0, 1.0) if whole else (2, 0.05)
        value, accepted = QInputDialog.getDouble(
            self._parent, "EmotiCon", question, usual, least, most, decimals, step=step
        )
        if not accepted:
            raise CancelledError
        return value

    def text(self, question: str, usual: str) -> str:
        text, accepted = QInputDialog.getText(self._parent, "EmotiCon", question, text=usual)
        if not accepted:
            raise CancelledError
        return text.strip()

    def choice(self, question: str, *answers: str) -> str:
        """The first answer is the safe one, which Enter gives."""
        box = QMessageBox(
            QMessageBox.Icon.Question, "EmotiCon", question, QMessageBox.StandardButton.Cancel, self._parent
        )
        box.setTextFormat(Qt.TextFormat.PlainText)
        roles = [QMessageBox.ButtonRole.AcceptRole] + [QMessageBox.ButtonRole.DestructiveRole] * len(answers)
        buttons = [box.addButton(answer, role) for answer, role in zip(answers, roles, strict=False)]
        box.setDefaultButton(buttons[0])
        box.exec()
        box.deleteLater()
        for answer, each in zip(answers, buttons, strict=True):
            if each is box.clickedButton():
                return answer
        raise CancelledError

    def file(self, title: str, kinds: str, save_as: str | None = None) -> Path:
        return choose_file(self._parent, title, kinds, save_as)

    def folder(self, title: str) -> Path:
        return choose_folder(self._parent, title)

    def export_options(self, usual: ExportOptions, span: Span | None, duet: bool, rate: Fraction) -> ExportOptions:
        run_dialog(dialog := ExportDialog(self._parent, usual, span, duet, rate))
        return dialog.options

    def takes_to_export(
        self, usual: ExportOptions, takes: Sequence[tuple[str, bool]], duet: bool, lead: Character
    ) -> tuple[ExportOptions, list[int]]:
        run_dialog(dialog := ExportManyDialog(self._parent, usual, takes, duet, lead))
        return dialog.options, dialog.places
