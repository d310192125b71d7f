"""Moving about a take: frame steps, markers and the range."""

from dataclasses import replace

from emoticon_app.channels.events import Seek
from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.takes import ranges
from emoticon_app.takes.take import Marker
from emoticon_app.ui.editing import Editing


class PlaceCommands(Editing):
    def mark(self, span: ranges.Span | None) -> None:
        self._owner.change_plan(span=span)
        if timeline := self._window.take_panel.timeline:
            timeline.show_span(span)

    def mark_here(self, *, out: bool) -> None:
        (first, last), here = self.span, self.here
        self.mark(
            (first if first < here else 0, here)
            if out
            else (here, last if last > here else max(self.take.length - 1, here + 1))
        )

    def step(self, frames: int) -> None:
        frame = TICK_RATE / self._window.take_panel.rate
        self._owner.send(Seek(round((round(self.here / frame) + frames) * frame)))

    def to_marker(self, direction: int) -> None:
        ahead = [
            tick
            for tick in (0, *(each.tick for each in self.take.markers), self.take.length - 1)
            if (tick - self.here) * direction > 0
        ]
        if ahead:
            self._owner.send(Seek(min(ahead, key=lambda tick: tick * direction)))

    def marker(self) -> None:
        """Adds one at the playhead. On a marker, it renames it, and an empty name removes it."""
        here, markers = self.here, {each.tick: each.text for each in self.take.markers}
        text = (
            self.ask_text("Marker (leave it empty to remove it)", markers[here])
            if here in markers
            else str(len(markers) + 1)
        )
        kept = sorted(Marker(*each) for each in (markers | {here: text}).items() if each[1])
        self.apply("Marker", replace(self.take, markers=tuple(kept)))
