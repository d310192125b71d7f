"""One tick of the instrument. It has no clock and no devices of its own, so tests can drive it exactly."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from emoticon_app.channels.events import Action, Arm, Event, HandEvent, Plan, Seek
from emoticon_app.channels.names import CHANNELS, PARTNERS, Floats, row_of
from emoticon_app.channels.ticks import MOST_HOURS, MOST_TICKS, TICK_RATE
from emoticon_app.facs.recipe import Recipe
from emoticon_app.formats.journal import Opening
from emoticon_app.formats.take_file import StoredRecipe
from emoticon_app.live.journals import JournalWriter
from emoticon_app.live.messages import Alarm, Notify
from emoticon_app.live.recorder import Catcher, Recorder
from emoticon_app.live.setup import Setup
from emoticon_app.live.snapshot import Snapshot
from emoticon_app.partner.network import Network, NetworkReaction
from emoticon_app.partner.rules import Rule, RuleReaction
from emoticon_app.performance.monitor import Monitor
from emoticon_app.performance.performer import Performer, Reaction
from emoticon_app.performance.transport import Mode, Transport
from emoticon_app.sound.microphone import Heard
from emoticon_app.takes.take import Layer, plays_partner

_FORWARD_TICKS = 5 * TICK_RATE


def _reaction_of(source: Rule | Network | None, delay: float) -> Reaction | None:
    if isinstance(source, Network):
        return NetworkReaction(source)
    return None if source is None else RuleReaction(source, delay)


class Engine:
    def __init__(self, setup: Setup, journals: JournalWriter, notify: Notify) -> None:
        self._journals, self._notify = journals, notify
        self._performer = Performer(setup.recipe, row_of(setup.start), setup.seed)
        self.hands = self._performer.hands
        self._reacting_by: tuple[object, float] | None = None
        self._reaction: Reaction | None = None
        self.transport = Transport()
        self._monitor = Monitor()
        self._catcher = Catcher(journals, notify)
        self._recorder: Recorder | None = None
        self._passes = self._still_for = 0
        self._last = Snapshot()
        self.use(setup)
        self.load((), 0, setup.recipe)

    @property
    def recipe(self) -> Recipe:
        """The one that the face is made with now."""
        return self._take_recipe if self._monitor.shows_take else self._recipe

    @property
    def at_rest(self) -> bool:
        """A face that has stood still for a second stays so until something happens."""
        return self._still_for >= TICK_RATE and not self._reaction and self.hands.settled

    def use(self, setup: Setup) -> None:
        self._recipe, self._still_for = setup.recipe, 0
        partner = setup.show.partner
        self.roles = len(setup.show.rigs)
        self._performer.use(setup.recipe, setup.pools[: self.roles])
        self.hands.cues.use(setup.show.cues)
        self.hands.on_partner &= partner is not None
        # Unless it has changed, a reaction keeps its memory.
        identity = setup.reaction.into.tobytes() if isinstance(setup.reaction, Network) else setup.reaction
        if (reacting_by := (identity, partner.delay if partner else 0)) != self._reacting_by:
            self._reacting_by, self._reaction = reacting_by, _reaction_of(setup.reaction, reacting_by[1])
        self._performer.react_by(
            self._reaction, partner.strength if partner and isinstance(setup.reaction, dict) else 1
        )

    def load(
        self, layers: Sequence[Layer], length: int, recipe: Recipe, file: Path | None = None, *, edited: bool = False
    ) -> None:
        self._take_recipe, self._take_file, self._still_for = recipe, file, 0
        self._monitor.load(layers)
        self._take_has_partner = plays_partner(layers)
        self.transport.load(length, edited=edited)

    def tick(self, events: Sequence[Event] = (), heard: Heard | None = None) -> Snapshot:
        if events or heard or not self.at_rest:
            before, self._last = self._last, self._advance(events, heard)
            still = (
                not (events or self.transport.speed or self._last.countdown)
                and before.channels.tobytes() == self._last.channels.tobytes()
            )
            self._still_for = self._still_for + 1 if still else 0
        self._catcher.add(self._last.channels)
        return self._last

    def _advance(self, events: Sequence[Event], heard: Heard | None) -> Snapshot:
        transport, hands = self.transport, self.hands
        if self.roles == 1:
            events = [event for event in events if not (isinstance(event, Action) and event.name == "switch")]
        for event in events:
            self._steer(event)
        # A partner that the take plays already would count twice, unless it is armed.
        reacting = not (transport.mode.shows_take and self._take_has_partner) or bool(
            self._monitor.armed[PARTNERS].any()
        )
        moves_on = transport.position.is_integer()
        live = self._performer.step(events, heard.visemes if heard else None, reacting=reacting, moves_on=moves_on)
        snapshot = Snapshot(
            channels=self._monitor.advance(live, transport),
            desk=hands.desk.values.astype(np.float32),
            ghosts=hands.desk.ghosts.astype(np.float32),
            armed=self._monitor.armed,
            mode=transport.mode,
            position=int(transport.position),
            countdown=transport.countdown,
            cue=hands.cues.current,
            clearings=hands.clearings,
            shows_take=self._monitor.shows_take,
            looping=transport.looping,
            on_partner=hands.on_partner,
            decibels=round(heard.decibels) if heard else Snapshot.decibels,
        )
        self._performer.see(snapshot.channels, snapshot.shows_take)
        if transport.keeps_this_tick:
            self._record(live, heard.samples if heard and transport.speed == 1 and not transport.window.loops else b"")
        before = transport.position
        transport.advance()
        if self._recorder and (transport.position < before or not transport.mode.records):
            self._end_pass()
            if before + 1 >= MOST_TICKS:
                self._notify(Alarm(f"Recording stopped at the limit of {MOST_HOURS} hours a take."))
        return snapshot

    def stop(self) -> None:
        self.transport.stop()
        self._end_pass()

    def _record(self, live: Floats, voice: bytes) -> None:
        transport = self.transport
        if self._recorder is None:
            overdub = transport.mode is Mode.OVERDUBBING
            self._passes += transport.window.loops
            opening = Opening(
                recipe=StoredRecipe.of(self.recipe),
                over=self._take_file,
                overdub=overdub,
                start=transport.window.start,
                replaces=frozenset(CHANNELS[column] for column in np.flatnonzero(self._monitor.armed & overdub)),
                loop_pass=self._passes,
            )
            self._recorder = Recorder(opening, self._journals, self._notify)
        self._recorder.add(self._monitor.recordable(live, transport), transport.speed, voice)

    def _end_pass(self) -> None:
        if self._recorder:
            self._recorder.finish(goes_on=self.transport.mode.records)
            if self.transport.mode is Mode.PAUSED:
                # What the hands hold is in the take now.
                self.hands.clear(0, sparing=self._monitor.armed)
                self._monitor.hand_leads = False
        self._recorder = None

    def _steer(self, event: Event) -> None:
        transport, monitor = self.transport, self._monitor
        if isinstance(event, HandEvent):
            monitor.hand_leads = True
            return
        showed_take = transport.mode.shows_take
        match event:
            case Action("record" | "overdub" | "play") if transport.mode.records:
                self.stop()
            case Action("record" | "overdub" as name):
                self._passes = 0
                over_the_take = transport.length and (name == "overdub" or monitor.armed.any())
                if over_the_take:
                    transport.overdub()
                    # Or the layer would begin with the tail of faders on their way to rest.
                    self.hands.skip_smoothing()
                else:
                    transport.record()
            case Action("stop"):
                self.stop()
            case Action("panic") if transport.mode.shows_take:
                self.stop()
                transport.stop()
            case Action("play"):
                transport.play_or_pause()
            case Action("rewind"):
                self._steer(Seek(0))
            case Action("forward"):
                self._steer(Seek(min(int(transport.position) + _FORWARD_TICKS, transport.length - 1)))
            case Action("loop"):
                transport.looping = not transport.looping
            case Action("keep"):
                self._catcher.keep(Opening(recipe=StoredRecipe.of(self._recipe)))
            case Seek(tick):
                transport.seek(tick)
                monitor.hand_leads = False
            case Arm(channel, armed) if not transport.mode.records:
                monitor.arm(channel, armed)
            case Plan():
                transport.plan = event
        if transport.mode.shows_take and not showed_take:
            # Faders left up from the recording would count twice.
            self.hands.clear(0, sparing=monitor.armed)
