"""What the user is asked to do while a control is being learned."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLabel, QVBoxLayout, QWidget

from emoticon_app.ui.widgets.forms import button, row_of_widgets
from emoticon_app.ui.widgets.panel import listen
from emoticon_app.workspace.show.devices import Devices


class LearnPrompt(QDialog):
    """Not modal, so that the show goes on."""

    def __init__(self, devices: Devices, parent: QWidget) -> None:
        super().__init__(parent)
        self._devices = devices
        self.setWindowTitle("Learn a control")
        self._words = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._words.setMinimumSize(380, 48)
        self.back = button("Back", devices.go_back, "Forgets the last control, and asks for it again")
        self.skip = button("Skip", devices.skip, "Leaves this one as it is")
        cancel = button("Cancel", self.reject, "What was learned so far is kept")
        buttons = row_of_widgets(self.back, self.skip, cancel)
        buttons.insertStretch(2)
        layout = QVBoxLayout(self)
        layout.addWidget(self._words)
        layout.addLayout(buttons)
        cancel.setDefault(True)
        cancel.setFocus()
        self.finished.connect(lambda: devices.stop_learning())
        listen(self, devices.prompted, self._show_prompt)

    def text(self) -> str:
        return self._words.text()

    def _show_prompt(self) -> None:
        self._words.setText(self._devices.prompt)
        for each in (self.back, self.skip):
            each.setVisible(self._devices.in_wizard)
        self.back.setEnabled(self._devices.can_go_back)
        self.setVisible(bool(self._devices.prompt))
