"""The big GO, beside the cue that it will fire."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QWidget

from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.ui.widgets.actions import Actions
from emoticon_app.ui.widgets.theme import ALERT, COLOURS, DIM, TEXT, sized_font
from emoticon_app.workspace.show.cues import Cues

_HEIGHT, _FLASH_MILLISECONDS = 62, 200
_READY, _GUARDED = "#2c6b3f", "#a32328"


def _label(pixels: int, *, bold: bool = False) -> QLabel:
    label = QLabel(textFormat=Qt.TextFormat.PlainText)
    label.setFont(sized_font(pixels, bold=bold))
    label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    return label


class Standby(QWidget):
    def __init__(self, cues: Cues, actions: Actions) -> None:
        super().__init__()
        self._cues, self._refusals = cues, cues.now.go_refusals
        self.go, self.title, self.notes = actions.button("go"), _label(18, bold=True), _label(13)
        self.go.setFixedSize(96, _HEIGHT)
        self.go.setFont(sized_font(28, bold=True))
        self.go.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.notes.setWordWrap(True)
        self.notes.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.countdown = QLabel()
        self.countdown.setStyleSheet(f"color: {COLOURS['joy']}")
        self._flash = QTimer(self, singleShot=True, interval=_FLASH_MILLISECONDS)
        self._flash.timeout.connect(self.show_timing)
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setHorizontalSpacing(10)
        layout.setVerticalSpacing(0)
        layout.addWidget(self.go, 0, 0, 2, 1)
        layout.addWidget(self.title, 0, 1)
        layout.addWidget(self.countdown, 0, 2)
        layout.addWidget(self.notes, 1, 1, 1, 2)
        layout.setColumnStretch(1, 1)
        layout.setRowMinimumHeight(0, 25)
        layout.setRowStretch(1, 1)
        self.setFixedHeight(_HEIGHT)

    def show_cue(self) -> None:
        cues = self._cues
        if cue := cues.find(cues.chosen_id):
            title, notes, colour = f"{cue.number}  {cue.name}".strip(), cue.notes, TEXT
        elif cues.all:
            title, notes, colour = "End of the list", "Click a cue to stand it by.", DIM
        else:
            title, colour = "No cues yet", DIM
            notes = "Make a face, then press Add or C. Or drop a take or a sound below."
        self.title.setText(title)
        self.notes.setText(notes)
        self.notes.setStyleSheet(f"color: {colour}")
        self.show_timing()

    def show_timing(self) -> None:
        now = self._cues.now
        if now.go_refusals > self._refusals:
            self._flash.start()
        self._refusals, stands_by = now.go_refusals, self._cues.find(self._cues.chosen_id)
        colour = ALERT if self._flash.isActive() else _GUARDED if now.go_guarded else _READY if stands_by else "#2a2e37"
        if (style := f"QToolButton {{ background: {colour}; border-radius: 6px }}") != self.go.styleSheet():
            self.go.setStyleSheet(style)
        self.countdown.setText(f"next in {now.next_start / TICK_RATE:.1f} s" * bool(now.next_start))
