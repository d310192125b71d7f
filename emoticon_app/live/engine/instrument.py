"""The running instrument: the engine with its clock, sources, streams and sound."""

import gc
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack

from emoticon_app.channels.events import Event, RunCommand, Seek
from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.facs.pose import Pose
from emoticon_app.inputs.gamepad.source import Gamepads
from emoticon_app.inputs.midi import MidiInputs
from emoticon_app.inputs.status import Learned
from emoticon_app.live.engine.clock import Clock
from emoticon_app.live.engine.core import Engine
from emoticon_app.live.engine.cue_player import Reel
from emoticon_app.live.engine.cue_supplies import CueSupplies
from emoticon_app.live.engine.lock import unlocked
from emoticon_app.live.engine.osc_feedback import feed_back
from emoticon_app.live.engine.priority import go_first
from emoticon_app.live.engine.source_list import SOURCES, SourceSettings
from emoticon_app.live.engine.trackers import Trackers
from emoticon_app.live.ipc import messages as say
from emoticon_app.live.ipc.handover import TakeReceiver
from emoticon_app.live.ipc.snapshot import Snapshot
from emoticon_app.live.recovery.journals import JournalWriter
from emoticon_app.live.setup import Setup
from emoticon_app.performance.evaluate import evaluate_together
from emoticon_app.rig.arkit import ArkitFace
from emoticon_app.sound.microphone import Microphone
from emoticon_app.sound.speaker import Speaker
from emoticon_app.sources.status import DeviceStatus
from emoticon_app.sources.supervisor import Supervisor
from emoticon_app.streams.livelink import STREAM_RATE
from emoticon_app.streams.network import Network

_TICKS_A_FRAME = TICK_RATE // STREAM_RATE
_LIGHT_TICKS, _REPORT_TICKS = 4, 12
_MOST_COMMANDS_A_TICK = 4
_UNSEEN_DOZE = 11
# Seconds. A tick lets go of the interpreter a dozen times, and each time a busy thread may keep it for this long.
_LONGEST_TURN = 0.0005
Inbox = Callable[[], Iterable[Event | say.Command]]


class Instrument(ExitStack):
    """Its first notice, `DevicesChanged`, means that the devices and the network are open."""

    def __init__(self, setup: Setup, notify: say.Notify) -> None:
        super().__init__()
        self._setup, self._notify = setup, notify
        self._profiles = setup.profiles  # later setups come without them
        # Entered first and so closed last: the journals are safe even if a driver hangs.
        self._sources = self.enter_context(
            Supervisor(SOURCES, SourceSettings(setup.show, self._profiles), notify, self._alarm)
        )
        self._trackers, self._tracks = Trackers(self._sources), bool(setup.show.tracker.kinds)
        self._speaker = self.enter_context(Speaker(lambda text: notify(say.News(text)), self._alarm))
        self._speaker.use(setup.show.sound, may_rescan=not setup.show.voice.on)
        self._network = self.enter_context(Network(ArkitFace(setup.shapes), self._alarm))
        self._network.use(setup.show.outputs, setup.avatars, wait=True)
        self._networked = setup.show.outputs, setup.avatars
        self._engine = Engine(setup, self.enter_context(JournalWriter(notify)), notify)
        self.callback(self._engine.stop)
        self._receiver, self._clip_receiver = TakeReceiver(), TakeReceiver()
        self._supplies, self._guest = CueSupplies(), self._engine.cued.guest
        self._ticks = self._panics = 0
        self._reported: dict[type, say.Notice] = {}
        self._streamed: tuple[Snapshot, object, Pose] | None = None
        self.sound_lag, self._hidden = 0.0, False

    @property
    def ticks_to_doze(self) -> int:
        show = self._setup.show
        if self._network.streaming or show.voice.on or self._tracks or not self._engine.left_alone:
            return 0
        # A cue's sound has an audience even without a picture.
        return _UNSEEN_DOZE if self._hidden and not (show.picture.is_on or show.cues) else 1

    def tick(self, now: float, messages: Iterable[Event | say.Command]) -> Snapshot:
        self._network.poll()
        events = unlocked(self._sources.poll(now), self._setup.only_actions)
        for message in messages:
            if isinstance(message, say.Command):
                self._obey(message, now)
            else:
                events.append(message)
        engine, microphone = self._engine, self._sources.opened(Microphone)
        sighting = self._trackers.sighting() if self._tracks else None
        snapshot = engine.tick(self._pass_on_commands(events), microphone.heard if microphone else None, sighting)
        self._sources.on_partner = snapshot.on_partner
        engine.cued.latency = self._speaker.latency
        self._speaker.play(engine.cued.tracks(now))
        if engine.cued.guest is not self._guest:
            self._use_network(self._setup)
        if self._network.streaming and self._ticks % _TICKS_A_FRAME == 0:
            self._stream(snapshot)
        transport = engine.transport
        if not transport.speed and any(isinstance(event, Seek) for event in events):
            self._speaker.scrub(snapshot.position)
        self.sound_lag = self._speaker.follow(transport.position, transport.speed, snapshot.countdown)
        if engine.hands.panics != self._panics:
            self._panics = engine.hands.panics
            self._sources.release()
        if self._ticks % _LIGHT_TICKS == 1:
            self._sources.show(snapshot.level, now)
            feed_back(self._sources, snapshot, self._setup.show)
        if self._ticks % _REPORT_TICKS == 0:
            self._report()
        self._ticks += 1
        return snapshot

    def _pass_on_commands(self, events: list[Event]) -> list[Event]:
        """Returns the other events. Most of a flood of commands is dropped, since each may cost the window an edit."""
        commands = [event for event in events if isinstance(event, RunCommand)]
        for command in commands[:_MOST_COMMANDS_A_TICK]:
            self._notify(command)
        return [event for event in events if not isinstance(event, RunCommand)] if commands else events

    def _alarm(self, text: str) -> None:
        self._notify(say.Alarm(text))

    def _use_network(self, setup: Setup) -> None:
        self._guest = guest = self._engine.cued.guest
        avatars = (guest.avatar, *setup.avatars[1:]) if guest else setup.avatars
        if (setup.show.outputs, avatars) != self._networked:
            self._networked = setup.show.outputs, avatars
            self._network.use(*self._networked)

    def _stream(self, snapshot: Snapshot) -> None:
        last, recipe = self._streamed, self._engine.recipe
        if last is None or last[1] is not recipe or last[0].channels.tobytes() != snapshot.channels.tobytes():
            last = self._streamed = (
                snapshot,
                recipe,
                evaluate_together(snapshot.channels, recipe, self._engine.roles, snapshot.layout),
            )
        self._network.send(last[2], self._ticks // _TICKS_A_FRAME)

    def _report(self) -> None:
        statuses = self._sources.statuses() + self._network.failures
        if self._speaker.problem and any(cue.take or cue.sound for cue in self._setup.show.cues):
            statuses += (DeviceStatus("sound", "Sound", False, problem=self._speaker.problem),)
        tracking = say.TrackingChanged(self._trackers.states(), self._engine.follower.prompt)
        for notice in (say.DevicesChanged(statuses), say.TrafficChanged(self._sources.traffic()), tracking):
            if self._reported.get(type(notice)) != notice:
                self._reported[type(notice)] = notice
                self._notify(notice)

    def _obey(self, command: say.Command, now: float) -> None:
        match command:
            case say.LoadTake(take, edited):
                layers, sound = self._receiver.receive(take)
                self._speaker.load(sound)
                facts = (take.length, take.recipe, take.file) if take else (0, self._setup.recipe, None)
                self._engine.load(layers, *facts, edited=edited)
            case say.PlayClip(clip):
                self._engine.play_clip(self._clip_receiver.receive_clip(clip))
            case say.Supply(need):
                self._engine.cued.supply(need, ready := self._supplies.receive(command))
                self._engine.recast()
                if isinstance(ready, Reel) and ready.samples is not None:
                    self._speaker.reopen()
            case say.DismissGuest():
                self._engine.cued.put_on("")
                self._engine.recast()
            case say.UseSetup(setup):
                self._speaker.use(setup.show.sound, may_rescan=not setup.show.voice.on)
                self._engine.use(setup)
                self._sources.use(SourceSettings(setup.show, self._profiles))
                self._use_network(setup)
                self._setup, self._tracks = setup, bool(setup.show.tracker.kinds)
            case say.Learn(target):
                if midi := self._sources.opened(MidiInputs):
                    midi.learn(target, now)
                if gamepads := self._sources.opened(Gamepads):
                    gamepads.learn(target, now)
                if target and not (midi or gamepads):
                    self._notify(Learned(target))
            case say.Hidden(on):
                self._hidden = on
            case say.Reconnect():
                self._sources.reconnect()
                self._speaker.reconnect()


def run(setup: Setup, inbox: Inbox, notify: say.Notify, show: Callable[[Snapshot], None]) -> None:
    """Until `inbox` says `Quit`. The window runs this in a child process, and `emoticon live` in its own."""
    go_first()  # before its threads, which inherit it and share its interpreter
    with Instrument(setup, notify) as instrument:
        gc.freeze()  # a full collection through every module's objects would take several ticks
        sys.setswitchinterval(_LONGEST_TURN)
        for now in (clock := Clock()):
            messages = list(inbox())
            if any(isinstance(message, say.Quit) for message in messages):
                return
            show(snapshot := instrument.tick(now, messages))
            if clock.skipped and snapshot.mode.records:
                notify(say.Alarm(f"The computer fell behind, so the recording is {clock.skipped:.0f} s short here."))
            clock.dozing = instrument.ticks_to_doze
            clock.follow(instrument.sound_lag - 1 / TICK_RATE if instrument.sound_lag else 0)
