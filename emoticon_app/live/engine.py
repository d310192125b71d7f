"""One tick of the instrument. It has no clock and no devices of its own, so tests can drive it exactly."""

from collections.abc import Sequence

import numpy as np

from emoticon_app.channels.events import Action, Event, Seek
from emoticon_app.channels.names import REST, Floats
from emoticon_app.channels.ticks import MOST_HOURS, MOST_TICKS
from emoticon_app.facs.recipe import Recipe
from emoticon_app.live.journals import JournalWriter
from emoticon_app.live.messages import Alarm, Notify
from emoticon_app.live.recorder import Recorder
from emoticon_app.live.snapshot import Snapshot
from emoticon_app.performance.hands import Hands
from emoticon_app.performance.transport import Mode, Transport
from emoticon_app.takes.mix import add_over, mix
from emoticon_app.takes.take import Layer


class Engine:
    def __init__(self, recipe: Recipe, journals: JournalWriter, notify: Notify) -> None:
        self._recipe, self._journals, self._notify = recipe, journals, notify
        self._hands = Hands(recipe.table)
        self._transport = Transport()
        self._take: Layer | None = None
        self._recorder: Recorder | None = None

    def use_recipe(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self._hands.use_timing(recipe.table)

    def load(self, take: Layer | None) -> None:
        self._take = take
        self._transport.load(take.length if take else 0)

    def tick(self, events: Sequence[Event] = ()) -> Snapshot:
        transport = self._transport
        for event in events:
            self._steer(event)
        live = self._hands.step(events)
        snapshot = Snapshot(
            channels=add_over(self._under_the_hands(), live),
            desk=self._hands.desk.values.astype(np.float32),
            ghosts=self._hands.desk.ghosts.astype(np.float32),
            mode=transport.mode,
            position=transport.position,
            shows_take=transport.presence > 0,
            clearings=self._hands.clearings,
        )
        if self._recorder:
            self._recorder.add(live)
            if transport.position + 1 >= MOST_TICKS:
                self.stop()
                self._notify(Alarm(f"Recording stopped at the limit of {MOST_HOURS} hours a take."))
        transport.advance()
        return snapshot

    def stop(self) -> None:
        if self._recorder:
            self._recorder.finish()
            self._recorder = None
        self._transport.stop()

    def _steer(self, event: Event) -> None:
        transport = self._transport
        showed_take = transport.shows_take
        match event:
            case Action("record") if transport.mode is not Mode.RECORDING:
                transport.record()
                self._recorder = Recorder(self._recipe, self._journals, self._notify)
            case Action("record" | "stop"):
                self.stop()
            case Action("panic") if transport.shows_take:
                transport.stop()
            case Action("play"):
                transport.play_or_pause()
            case Action("rewind"):
                transport.seek(0)
            case Seek(tick):
                transport.seek(tick)
        if transport.shows_take and not showed_take:
            # Faders left up from the recording would count twice.
            self._hands.clear(0)

    def _under_the_hands(self) -> Floats:
        if self._take is None or not (presence := self._transport.presence):
            return REST
        row: Floats = REST + (mix([self._take], self._transport.position)[0] - REST) * presence
        return row
