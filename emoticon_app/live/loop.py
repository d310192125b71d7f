"""The running instrument: the engine with its clock, devices, network and sound."""

import gc
from collections.abc import Callable, Iterable
from contextlib import ExitStack

from emoticon_app.channels.events import Event
from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.facs.pose import Pose
from emoticon_app.inputs.status import Traffic
from emoticon_app.live import messages as say
from emoticon_app.live.clock import Clock
from emoticon_app.live.devices import Devices
from emoticon_app.live.engine import Engine
from emoticon_app.live.handover import Taker
from emoticon_app.live.journals import JournalWriter
from emoticon_app.live.setup import Setup
from emoticon_app.live.snapshot import Snapshot
from emoticon_app.performance.evaluate import evaluate_together
from emoticon_app.rig.arkit import ArkitFace
from emoticon_app.sound.microphone import Microphone
from emoticon_app.sound.speaker import Speaker
from emoticon_app.streams.livelink import STREAM_RATE
from emoticon_app.streams.network import Network

_TICKS_A_FRAME = TICK_RATE // STREAM_RATE
_LIGHT_TICKS, _REPORT_TICKS = 4, 12
Inbox = Callable[[], Iterable[Event | say.Command]]


class Instrument(ExitStack):
    """Its first notice, `DevicesChanged`, means that the devices and the network are open."""

    def __init__(self, setup: Setup, notify: say.Notify) -> None:
        super().__init__()
        self._setup, self._notify = setup, notify
        # Entered first and so closed last: the journals are safe even if a driver hangs.
        self._devices = self.enter_context(Devices(setup.profiles, setup.show.controls, notify))
        self._speaker = self.enter_context(Speaker(lambda text: notify(say.News(text))))
        self._microphone = self.enter_context(Microphone(lambda text: notify(say.Alarm(text))))
        self._microphone.use(setup.show.voice)
        self._network = self.enter_context(Network(ArkitFace(setup.shapes), lambda text: notify(say.Alarm(text))))
        self._network.use(setup.show.outputs, wait=True)
        self._engine = Engine(setup, self.enter_context(JournalWriter(notify)), notify)
        self.callback(self._engine.stop)
        self._taker = Taker()
        self._ticks = self._panics = 0
        self._reported: dict[type, say.Notice] = {}
        self._streamed: tuple[Snapshot, object, Pose] | None = None
        self.sound_lag = 0.0

    @property
    def may_doze(self) -> bool:
        return self._engine.at_rest and not (self._network.streaming or self._setup.show.voice.on)

    def tick(self, now: float, messages: Iterable[Event | say.Command]) -> Snapshot:
        events = self._devices.poll(now) + self._network.poll()
        for message in messages:
            if isinstance(message, say.Command):
                self._obey(message, now)
            else:
                events.append(message)
        engine = self._engine
        snapshot = engine.tick(events, self._microphone.poll())
        self._devices.on_partner = snapshot.on_partner
        if self._network.streaming and self._ticks % _TICKS_A_FRAME == 0:
            self._stream(snapshot)
        transport = engine.transport
        self.sound_lag = self._speaker.follow(transport.position, transport.speed, snapshot.countdown)
        if engine.hands.panics != self._panics:
            self._panics = engine.hands.panics
            self._devices.release()
        if self._ticks % _LIGHT_TICKS == 1:
            self._devices.show(snapshot.level, now)
        if self._ticks % _REPORT_TICKS == 0:
            self._report()
        self._ticks += 1
        return snapshot

    def _stream(self, snapshot: Snapshot) -> None:
        last, recipe = self._streamed, self._engine.recipe
        if last is None or last[1] is not recipe or last[0].channels.tobytes() != snapshot.channels.tobytes():
            last = self._streamed = snapshot, recipe, evaluate_together(snapshot.channels, recipe, self._engine.roles)
        self._network.send(last[2], self._ticks // _TICKS_A_FRAME)

    def _report(self) -> None:
        traffic = self._devices.traffic()
        if osc := self._network.osc:
            traffic += (Traffic("OSC", osc.played, f"{osc.last}  ({osc.dropped} dropped)", osc.dropped),)
        for notice in (say.DevicesChanged(self._devices.statuses()), say.TrafficChanged(traffic)):
            if self._reported.get(type(notice)) != notice:
                self._reported[type(notice)] = notice
                self._notify(notice)

    def _obey(self, command: say.Command, now: float) -> None:
        match command:
            case say.LoadTake(take, edited):
                layers, sound = self._taker.take(take)
                self._speaker.load(sound)
                facts = (take.length, take.recipe, take.file) if take else (0, self._setup.recipe, None)
                self._engine.load(layers, *facts, edited=edited)
            case say.UseSetup(setup):
                self._engine.use(setup)
                self._devices.use(setup.show.controls)
                self._microphone.use(setup.show.voice)
                if setup.show.outputs != self._setup.show.outputs:
                    self._network.use(setup.show.outputs)
                self._setup = setup
            case say.Learn(target):
                self._devices.midi.learn(target, now)
            case say.Reconnect():
                self._devices.midi.close()


def run(setup: Setup, inbox: Inbox, notify: say.Notify, show: Callable[[Snapshot], None]) -> None:
    """Until `inbox` says `Quit`. The window runs this in a child process, and `emoticon live` in its own."""
    with Instrument(setup, notify) as instrument:
        gc.freeze()  # a full collection through every module's objects would take several ticks
        for now in (clock := Clock()):
            messages = list(inbox())
            if any(isinstance(message, say.Quit) for message in messages):
                return
            show(instrument.tick(now, messages))
            clock.dozing = instrument.may_doze
            clock.follow(instrument.sound_lag - 1 / TICK_RATE if instrument.sound_lag else 0)
