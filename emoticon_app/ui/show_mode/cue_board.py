"""The cue that is running, the one on standby with its note, those to come, and GO."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QPainter

from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.performance.cues import Cue
from emoticon_app.ui.show_mode.board import AMBER, CENTRE, GAP, GREEN, RED, Board, fill, width_of, write, write_to_fit
from emoticon_app.ui.widgets.theme import ACCENT, DIM, PANEL, TEXT
from emoticon_app.workspace.console import Console
from emoticon_app.workspace.show.cues import Cues

_ROW, _GO, _COMING = 42, 92, 3
_REFUSAL_MILLISECONDS = 700
_STANDBY = "#22304d"
_TOP_LEFT = Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft


class CueBoard(Board):
    def __init__(self, cues: Cues, console: Console, go: Callable[[], object]) -> None:
        super().__init__()
        self.setAccessibleName("Cues")
        self._cues, self._console, self._go = cues, console, go
        self._refusals = console.snapshot.go_refusals
        self._refused = QTimer(self, singleShot=True, interval=_REFUSAL_MILLISECONDS)
        self._refused.timeout.connect(self.update)
        self.follow(self._note_refusal, console.moved)
        self.follow(self.update, cues.changed, cues.fired, cues.checked)
        self.repaint_for(lambda: self.go_face, console.moved)

    @property
    def go_face(self) -> tuple[str, str]:
        """What the button says, and its colour."""
        now = self._console.snapshot
        if self._refused.isActive():
            return "TOO SOON", RED
        if now.next_start and (waiting := self._cues.find(now.waiting_id)):
            seconds = math.ceil(10 * now.next_start / TICK_RATE) / 10
            return f"Cue {self._number(waiting)} in {seconds:.1f}", RED if now.go_guarded else "#9a5b00"
        return "GO", RED if now.go_guarded else GREEN if now.standby_id else PANEL

    def paint(self, painter: QPainter, area: QRectF) -> None:
        cues, standby = self._cues.all, self._cues.standby
        place = cues.index(standby) if standby else len(cues)
        area = area.adjusted(GAP, 0, -GAP, 0)
        go = QRectF(area.left(), area.bottom() - _GO, area.width(), _GO)
        coming = QRectF(area.left(), go.top() - GAP - _COMING * _ROW, area.width(), _ROW)
        card = QRectF(area.left(), _ROW + GAP, area.width(), coming.top() - _ROW - 2 * GAP)
        write(painter, QRectF(area.left() + 14, 0, 70, _ROW), "NOW", 20, DIM)
        if current := self._cues.current:
            self._paint_row(painter, QRectF(area.left() + 70, 0, area.width() - 70, _ROW), current, TEXT)
        fill(painter, card, _STANDBY)
        if standby:
            self._paint_standby(painter, card.adjusted(14, 6, -14, -8), standby)
        else:
            write(painter, card, "End of the show" if cues else "No cues", 44, DIM, CENTRE)
        for row, cue in enumerate(cues[place + 1 : place + 1 + _COMING]):
            self._paint_row(painter, coming.translated(0, row * _ROW), cue, "#b9bfca")
        title, colour = self.go_face
        fill(painter, go, colour)
        write(painter, go, title, 60, DIM if colour == PANEL else "white", CENTRE)
        self.buttons["GO"] = go, self._go

    def _number(self, cue: Cue) -> str:
        return cue.number or str(self._cues.all.index(cue) + 1)

    def _paint_row(self, painter: QPainter, row: QRectF, cue: Cue, colour: str) -> None:
        indent = max(width_of(painter, self._number(cue), 28), width_of(painter, "0.0", 28)) + 28
        write(painter, row.adjusted(14, 0, 0, 0), self._number(cue), 28, ACCENT)
        write(painter, row.adjusted(indent, 0, -8, 0), cue.name, 28, AMBER if cue.id in self._cues.problems else colour)
        self.buttons[cue.id] = row, partial(self._cues.stand_by, cue.id)

    def _paint_standby(self, painter: QPainter, card: QRectF, cue: Cue) -> None:
        timing = [f"waits {cue.wait:g} s"] * bool(cue.wait) + ["another follows by itself"] * bool(cue.follow)
        write(painter, QRectF(card.left(), card.top(), card.width(), 28), " · ".join(["NEXT", *timing]), 20, ACCENT)
        title, number = QRectF(card.left(), card.top() + 28, card.width(), 92), self._number(cue)
        size = 72 if len(number) <= 4 else 32
        write(painter, title, number, size, ACCENT)
        write_to_fit(painter, title.adjusted(width_of(painter, number, size) + 18, 0, 0, 0), cue.name, range(28, 53, 4))
        problem, below = self._cues.problems.get(cue.id, ""), card.adjusted(0, 124, 0, 0)
        text, colour = "\n".join(filter(None, (problem, cue.notes))), AMBER if problem else "#fff3c4"
        write_to_fit(painter, below, text, range(20, 37, 2), colour, _TOP_LEFT, bold=False)

    def _note_refusal(self) -> None:
        before, self._refusals = self._refusals, self._console.snapshot.go_refusals
        if self._refusals > before and self.isVisible():
            self._refused.start()
