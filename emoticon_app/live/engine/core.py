"""One tick of the instrument. It has no clock and no devices of its own, so tests can drive it exactly."""

from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np

from emoticon_app.channels.events import Action, Arm, Event, HandEvent, Plan, PlayGesture, Seek, Tweak, channels_in
from emoticon_app.channels.layout import LEAD, SECOND
from emoticon_app.channels.names import Floats
from emoticon_app.channels.table import channel_of
from emoticon_app.channels.ticks import MOST_HOURS, MOST_TICKS, TICK_RATE
from emoticon_app.facs.recipe import Recipe
from emoticon_app.formats.native.journal import Opening
from emoticon_app.formats.native.take_schema import StoredRecipe
from emoticon_app.live.engine.cue_player import CuePlayer
from emoticon_app.live.engine.recorder import MOST_GESTURES, RecentPlay, Recorder
from emoticon_app.live.ipc.messages import Alarm, Notify, RecordingEnded
from emoticon_app.live.ipc.snapshot import Snapshot
from emoticon_app.live.recovery.journals import JournalWriter
from emoticon_app.live.setup import Setup
from emoticon_app.partner.network import Network, NetworkReaction
from emoticon_app.partner.rules import Rule, RuleReaction
from emoticon_app.performance.live_gestures import LiveGestures
from emoticon_app.performance.monitor import Monitor
from emoticon_app.performance.performer import Performer, Reaction
from emoticon_app.performance.staging.director import Director
from emoticon_app.performance.sway.live import LiveSway
from emoticon_app.performance.transport import Mode, Transport
from emoticon_app.sound.microphone import Heard
from emoticon_app.takes.take import CROSSFADE_TICKS, Clip, Layer, channels_of, plays_partner
from emoticon_app.tracking.follower import Follower, Sighting
from emoticon_app.tracking.routines import ROUTINES

_FORWARD_TICKS = 5 * TICK_RATE


def _reaction_of(source: Rule | Network | None, delay: float) -> Reaction | None:
    if isinstance(source, Network):
        return NetworkReaction(source)
    return None if source is None else RuleReaction(source, delay)


class Engine:
    def __init__(self, setup: Setup, journals: JournalWriter, notify: Notify) -> None:
        self._journals, self._notify = journals, notify
        self._performer = Performer(setup.recipe, setup.show.tracker.desk | setup.start, setup.seed, setup.manners)
        self.hands = self._performer.hands
        self._gestures = LiveGestures(setup.seed)
        self.follower = Follower(notify, lambda text: notify(Alarm(text)))
        self._tracker_mix = setup.show.tracker.desk
        self._ungestured = self.hands.layout.rest  # the face on the last tick, without the gestures
        self._reacting_by: tuple[object, float] | None = None
        self._reaction: Reaction | None = None
        self.transport = Transport()
        self._monitor, self._sway = Monitor(), LiveSway()
        self._monitor.widen(self.hands.layout)
        self._recent = RecentPlay(journals, notify)
        self._recorder: Recorder | None = None
        self._passes = self._still_for = 0
        self._between_passes, self._complaint = False, ""
        self._last = Snapshot()
        self._director = Director(setup.show.stage, setup.start_staging, self._complain)
        self.cued = CuePlayer(self._performer, setup, self._include, self._complain)
        self.use(setup)
        self.hands.cues.resume(*setup.start_cues)
        self.load((), 0, setup.recipe)

    @property
    def recipe(self) -> Recipe:
        """The one that the face is made with now."""
        return self._take_recipe if self._monitor.shows_take else self._recipe

    @property
    def at_rest(self) -> bool:
        """A face that has stood still for a second stays so until something happens."""
        return self._still_for >= TICK_RATE and not self._reaction and self.left_alone

    @property
    def left_alone(self) -> bool:
        """At most idle life and a partner's reaction move the face."""
        playing = self.transport.speed or self._last.countdown or self._performer.clips or self._gestures
        return self.hands.settled and not (
            playing or self._gestures.sounded or self.cued.busy or self._director.moving or self.follower.busy
        )

    def use(self, setup: Setup) -> None:
        self._setup, partner = setup, setup.show.partner
        self.roles = len(setup.show.rigs)
        self.cued.use(setup)
        self.recast()
        self._gestures.use(setup.gestures)
        self._use_tracker_mix(setup.show.tracker.desk)
        self.hands.cues.use(setup.show.cues, setup.show.go_guard)
        self._director.use(setup.show.stage)
        self.hands.cues.stage_lengths = self._director.lengths(setup.show.cues)
        self.hands.cues.opening = dict(setup.show.stage.opening)
        self.hands.on_partner &= partner is not None
        # Unless it has changed, a reaction keeps its memory.
        identity = setup.reaction.into.tobytes() if isinstance(setup.reaction, Network) else setup.reaction
        if (reacting_by := (identity, partner.delay if partner else 0)) != self._reacting_by:
            self._reacting_by, self._reaction = reacting_by, _reaction_of(setup.reaction, reacting_by[1])
        self._performer.react_by(
            self._reaction, partner.strength if partner and isinstance(setup.reaction, dict) else 1
        )

    def recast(self) -> None:
        """Takes up the tables of whoever is in the lead's place."""
        setup, guest = self._setup, self.cued.guest
        self._guest, self._recipe, self._still_for = guest, (guest or setup).recipe, 0
        self._sway.use(self.roles * (self.cued.character in setup.swaying))
        self._performer.use(self._recipe, (guest.pools if guest else setup.pools[0], setup.pools[1])[: self.roles])
        self._performer.tracked_role = role = (
            SECOND if setup.show.tracker.plays == "partner" and self.roles > 1 else LEAD
        )
        self.follower.use(setup.show.tracker, (self._recipe.partner if role else self._recipe).expressions)

    def load(
        self, layers: Sequence[Layer], length: int, recipe: Recipe, file: Path | None = None, *, edited: bool = False
    ) -> None:
        self._take_recipe, self._take_file, self._still_for = recipe, file, 0
        self._include(channels_of(layers))
        self._monitor.load(layers)
        self._sway.load(layers, recipe)
        self._take_has_partner = plays_partner(layers)
        self.transport.load(length, edited=edited)

    def play_clip(self, clip: Clip) -> None:
        self._include(channels_of(clip.layers))
        self._performer.clips.start(clip)
        self._still_for = 0

    def tick(
        self, events: Sequence[Event] = (), heard: Heard | None = None, sighting: Sighting | None = None
    ) -> Snapshot:
        if events or heard or sighting or not self.at_rest:
            before, self._last = self._last, self._advance(events, heard, sighting)
            still = (
                not (events or self.transport.speed or self._last.countdown)
                and before.channels.tobytes() == self._last.channels.tobytes()
            )
            self._still_for = self._still_for + 1 if still else 0
        self._recent.add(self._ungestured, self._last.layout, self._gestures.sounded)
        return self._last

    def _advance(self, events: Sequence[Event], heard: Heard | None, sighting: Sighting | None) -> Snapshot:
        transport, hands = self.transport, self.hands
        if self.roles == 1:
            events = [event for event in events if not (isinstance(event, Action) and event.name == "switch")]
        events = self.cued.hear(events)
        # Most events are a hand's moves, which need not pass all that steers.
        steering: list[Event] = []
        for event in events:
            if isinstance(event, HandEvent):
                self._monitor.touch(channels_in(event))
            else:
                self._steer(event)
                steering.append(event)
        if steering:
            self._start_gestures(steering)
        # A partner that the take plays already would count twice, unless it is armed.
        reacting = not (transport.mode.shows_take and self._take_has_partner) or bool(self._monitor.armed[SECOND].any())
        moves_on = transport.position.is_integer()
        voice, face = heard.channels if heard else None, self.follower.advance(sighting)
        live = self._performer.step(events, voice, face, reacting=reacting, moves_on=moves_on)
        self.cued.advance(hands.fired)
        if self.cued.guest is not self._guest:
            self.recast()
        self._monitor.widen(layout := hands.layout)
        gestured = self._gestures.over(live, layout, moves_on=moves_on)
        channels, performed = self._monitor.advance(gestured, transport), self._monitor.performed
        self._ungestured = performed if gestured is live else layout.clamp(performed - (gestured - live))
        snapshot = Snapshot(
            layout=layout,
            reaction=self._performer.reaction,
            channels=channels,
            sway=self._sway.advance(channels, self.recipe, transport.position, self._monitor.presence),
            desk=hands.desk.values.astype(np.float32),
            ghosts=hands.desk.ghosts.astype(np.float32),
            armed=self._monitor.armed,
            mode=transport.mode,
            position=int(transport.position),
            countdown=transport.countdown,
            cue_id=hands.cues.current_id,
            cue_number=hands.cues.current_number,
            standby_id=hands.cues.standby_id,
            waiting_id=hands.cues.waiting_id,
            next_start=hands.cues.next_start,
            go_guarded=hands.cues.guarded,
            go_refusals=hands.cues.refusals,
            character=self.cued.character,
            clips=len(self._performer.clips),
            gestures=self._gestures.targets,
            clearings=hands.clearings,
            shows_take=self._monitor.shows_take,
            looping=transport.looping,
            on_partner=hands.on_partner,
            staging=self._director.step(steering, hands.fired),
            decibels=round(heard.decibels) if heard else Snapshot.decibels,
        )
        self._performer.see(self._ungestured, snapshot.shows_take)
        if transport.keeps_this_tick:
            with_sound = transport.speed == 1 and not transport.window.loops
            self._record(live, heard.samples if heard and with_sound else b"", self.cued.sound if with_sound else b"")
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

    def _use_tracker_mix(self, mix: dict[str, float]) -> None:
        """Only what has changed in the show, so that a controller's moves stay."""
        before, self._tracker_mix = self._tracker_mix, mix
        for name in {name for name, _ in before.items() ^ mix.items()}:
            self.hands.set(name, mix.get(name, channel_of(name).rest))
            self._still_for = 0

    def _include(self, channels: Collection[str]) -> bool:
        placed = self.hands.include(channels)
        self._monitor.widen(self.hands.layout)
        return placed

    def _start_gestures(self, events: Sequence[Event]) -> None:
        if self._recorder and self._recorder.full and any(isinstance(event, PlayGesture) for event in events):
            events = [event for event in events if not isinstance(event, PlayGesture)]
            self._complain(f"A recording holds {MOST_GESTURES} gestures at most. Start another to play more.")
        self._include(self._gestures.hear(events, self._ungestured, self.recipe))
        for name in self._gestures.unknown[:1]:
            self._complain(f"A control asks for the gesture {name!r}, which this computer does not have.")

    def _complain(self, text: str) -> None:
        if text != self._complaint:
            self._complaint = text
            self._notify(Alarm(text))

    def _record(self, live: Floats, voice: bytes, cued: bytes) -> None:
        transport = self.transport
        if self._recorder is None:
            overdub = transport.mode is Mode.OVERDUBBING
            self._passes += transport.window.loops
            opening = Opening(
                recipe=StoredRecipe.of(self.recipe),
                over=self._take_file,
                overdub=overdub,
                start=transport.window.start,
                replaces=frozenset(self.hands.layout.named(self._monitor.armed & overdub)),
                loop_pass=self._passes,
            )
            self._recorder = Recorder(opening, self._journals, self._notify)
        row = self._monitor.recordable(live, transport)
        self._recorder.add(row, self.hands.layout, self._gestures.sounded, transport.speed, voice, cued)

    def _end_pass(self) -> None:
        goes_on = self.transport.mode.records
        if self._recorder:
            self._recorder.finish(goes_on=goes_on)
        elif self._between_passes:
            self._notify(RecordingEnded(goes_on=False))
        if (self._recorder or self._between_passes) and self.transport.mode is Mode.PAUSED:
            # What the hands hold is in the take now.
            self.hands.clear(0, sparing=self._monitor.armed)
            self._gestures.fade_out(CROSSFADE_TICKS)
            self._monitor.let_the_take_lead()
        self._recorder, self._between_passes = None, goes_on

    def _steer(self, event: Event) -> None:
        transport, monitor = self.transport, self._monitor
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
                self._recent.keep(Opening(recipe=StoredRecipe.of(self._recipe)))
            case Action(name) if name in ROUTINES:
                self.follower.calibrate(name)
            case Seek(tick):
                transport.seek(tick)
                monitor.let_the_take_lead()
            case Tweak(_, values):
                self._include(values)
                monitor.tweak(event)
            case Arm(channel, armed) if not transport.mode.records and self._include([channel]):
                monitor.arm(channel, armed)
            case Plan():
                transport.plan = event
        if transport.mode.shows_take and not showed_take:
            # Faders left up from the recording would count twice.
            self.hands.clear(0, sparing=monitor.armed)
