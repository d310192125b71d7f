"""A line under the face of a rig that can show little. The status bar is too short for it, and forgets."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QLabel, QSizePolicy

from emoticon_app.ui.widgets.forms import button
from emoticon_app.ui.widgets.panel import Panel
from emoticon_app.ui.widgets.theme import COLOURS, WELL
from emoticon_app.workspace.character.notice import RigNotice


class RigNoticeBar(Panel):
    def __init__(self, notice: RigNotice, open_rig_panel: Callable[[], object]) -> None:
        super().__init__()
        self._notice, self.text = notice, QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        # A long file name must not widen the window.
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.text.setSizePolicy(policy)
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setStyleSheet(f"RigNoticeBar {{ background: {WELL}; border-left: 3px solid {COLOURS['anticipation']} }}")
        self.mend = button("Map it", open_rig_panel, "Panels > Rig")
        self.mend.clicked.connect(lambda: notice.turn_to_it())
        self.dismiss = button("\N{MULTIPLICATION SIGN}", notice.dismiss, "Say no more about this rig")
        self.dismiss.setAccessibleName("Dismiss")
        layout = QHBoxLayout(self)
        layout.setContentsMargins(10, 5, 5, 5)
        layout.addWidget(self.text, 1)
        layout.addWidget(self.mend)
        layout.addWidget(self.dismiss)
        self.hide()
        self.follow(self._show, notice.changed)

    def _show(self) -> None:
        self.text.setText(text := self._notice.text)
        self.setVisible(bool(text))
