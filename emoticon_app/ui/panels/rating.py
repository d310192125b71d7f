"""Rating faces, one key for each."""

from functools import partial

from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QDialog, QPushButton, QVBoxLayout, QWidget

from emoticon_app.ui.widgets.errors import guarded
from emoticon_app.ui.widgets.forms import note, row_of_widgets
from emoticon_app.variety.ratings import INTENSITIES, NONE
from emoticon_app.workspace.character.ratings import RatedSet


def rate_faces(parent: QWidget, rated: RatedSet) -> None:
    dialog, advice = QDialog(parent), note(rated.advice)

    def rate(label: str) -> None:
        rated.rate(label)
        advice.setText(rated.advice)

    buttons = [
        QPushButton(f"{key}: {f'not {rated.emotion}' if label == NONE else label}")
        for key, label in enumerate(INTENSITIES)
    ]
    for key, (each, label) in enumerate(zip(buttons, INTENSITIES, strict=True)):
        each.clicked.connect(guarded(dialog, partial(rate, label)))
        # A button's own shortcut clicks a tenth of a second late, and drops a second press meanwhile.
        shortcut = QShortcut(str(key), dialog)
        shortcut.setAutoRepeat(False)
        shortcut.activated.connect(each.click)
    dialog.setWindowTitle(f"How much {rated.emotion} does the face show? Esc ends.")
    layout = QVBoxLayout(dialog)
    layout.addLayout(row_of_widgets(*buttons))
    layout.addWidget(advice)
    rated.show_next()
    # Beside the face, which is what is being rated.
    dialog.move(parent.window().geometry().right() - 520, parent.window().geometry().center().y())
    dialog.exec()
    dialog.deleteLater()
    rated.finish()
