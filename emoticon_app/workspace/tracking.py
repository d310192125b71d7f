"""The face tracker: what to connect, whether it arrives, its calibration, and its share of the face."""

import socket
from contextlib import suppress
from dataclasses import replace
from typing import Any

from psygnal import Signal

from emoticon_app.channels.events import SetDesk
from emoticon_app.channels.table import channel_of
from emoticon_app.channels.tracked import FOUND, TRACKER
from emoticon_app.errors import EmoticonError
from emoticon_app.live.ipc.messages import Notice, TrackingChanged
from emoticon_app.sources.face_source import TrackerState
from emoticon_app.streams.address import own_address_towards
from emoticon_app.takes.curves import Keyed
from emoticon_app.takes.layering import with_layer
from emoticon_app.takes.take import Layer
from emoticon_app.tracking.follower import Calibrated
from emoticon_app.tracking.settings import KINDS, TITLES, Kind, Tracker
from emoticon_app.workspace.base.services import Services
from emoticon_app.workspace.console import Console
from emoticon_app.workspace.face_model import with_face_model
from emoticon_app.workspace.show.health import Light
from emoticon_app.workspace.show.open_show import OpenShow
from emoticon_app.workspace.takes.editor import Editor

_FIRST_ADDRESSES: dict[Kind | None, str] = {"livelink_in": "11111", "vmc_in": "39540", "camera": "0"}
_EVERY_NETWORK = "0.0.0.0:"
# Reserved for examples. It only picks the usual route, and nothing is sent to it.
_ELSEWHERE = "192.0.2.1"
_STEPS: dict[Kind, str] = {
    "livelink_in": "In the app, choose Live Link (ARKit). Under Settings > Live Link > Add Target, "
    "type {address} and port {port}.",
    "ifacialmocap": "Open the app, and type here the address at the top of its screen. This computer is {address}.",
    "vtube_studio": "In the app's settings, switch on 3rd Party PC Clients, and type here the address that it lists. "
    "This computer is {address}.",
    "vmc_in": "In the other program, switch on its VMC sender, to {address} and port {port}.",
    "camera": "Its pictures stay on this computer, and are not stored. A video file can stand in for it.",
}


class Tracking:
    heard = Signal()

    def __init__(self, services: Services, show: OpenShow, editor: Editor, console: Console) -> None:
        self._services, self._show, self._editor, self.console = services, show, editor, console
        self.changed = show.changed
        self._now = TrackingChanged()
        self._waiting: Kind | None = None  # chosen, but without an address yet
        self._addresses: dict[Kind | None, str] = dict(_FIRST_ADDRESSES)
        self._sliding, self._turned_down = "", False
        console.moved.connect(self._watch_master)
        for signal in (services.engine.devices_changed, show.changed):
            signal.connect(self._review)

    @property
    def settings(self) -> Tracker:
        return self._show.now.tracker

    @property
    def kind(self) -> Kind | None:
        return next(iter(self.settings.kinds), self._waiting)

    @property
    def has_partner(self) -> bool:
        return self._show.now.partner is not None

    @property
    def listens(self) -> bool:
        """Otherwise EmotiCon does the asking, or there is no network."""
        return self.kind in ("livelink_in", "vmc_in")

    @property
    def address(self) -> str:
        return str((self.kind and getattr(self.settings, self.kind)) or "").removeprefix(_EVERY_NETWORK)

    @property
    def hears_network(self) -> bool:
        return bool(self.kind) and str(getattr(self.settings, str(self.kind))).startswith(_EVERY_NETWORK)

    @property
    def prompt(self) -> str:
        return self._now.prompt

    @property
    def steps(self) -> str:
        """What to do on the phone."""
        if not self.kind:
            return "Your own face can give the head, eyes and lips, while your hands play the feelings."
        host, _, port = self.address.rpartition(":")
        if self.listens and not (host or self.hears_network):
            if self.kind == "livelink_in":
                return "A phone cannot reach this computer until you tick “From the network”."
            host = "127.0.0.1"
        return _STEPS[self.kind].format(address=(self.listens and host) or _own_address(), port=port)

    @property
    def lights(self) -> list[Light]:
        return [self._light(kind) for kind in self.settings.kinds]

    @property
    def status(self) -> str:
        if not (self.kind and self.settings.kinds):
            return "Waiting for the phone's address" * bool(self.kind)
        state = self._state(self.kind)
        dropped = f"; {state.dropped} packets dropped" if state and state.dropped else ""
        if not (state and state.sender):
            return self._light(self.kind).problem + dropped
        sender = "" if self.kind == "camera" else f" from {state.sender}"
        return f"{'A face' if state.has_face else 'No face'}{sender}, {state.rate} frames a second{dropped}"

    @property
    def layer(self) -> Layer | None:
        """The tracked face that the sliders mix, while its take is on the face and at rest."""
        take, now = self._editor.takes.take, self.console.snapshot
        if not (take and now.shows_take) or now.mode.records or self.console.is_armed([TRACKER]):
            return None
        return next((each for each in reversed(take.audible) if now.focused(FOUND) in each.curves), None)

    def choose(self, kind: Kind | None) -> None:
        self._addresses |= {each: getattr(self.settings, each) for each in self.settings.kinds}
        self._waiting = kind
        self._change("Choose a tracker", **dict.fromkeys(KINDS) | self._connection(kind))
        self.heard.emit()
        if kind == "camera":
            self._waiting = None
            with_face_model(self._services, lambda: self._change("Choose a tracker", camera=self._addresses[kind]))

    def set_address(self, text: str | None) -> None:
        if kind := self.kind:
            self._waiting, text = kind, text or _FIRST_ADDRESSES.get(kind)
            shared = self.listens and self.hears_network and ":" not in str(text)
            self._change("Change the tracker", **{kind: text and _EVERY_NETWORK * shared + text})

    def hear_network(self, on: bool) -> None:
        if self.listens:
            address = _EVERY_NETWORK * on + self.address.rpartition(":")[2]
            self._change("Change the tracker", **{str(self.kind): address})

    def change(self, **changes: Any) -> None:
        self._change("Change the tracker", **changes)

    def forget_calibration(self) -> None:
        kept = {kind: each for kind, each in self.settings.calibrations.items() if kind != self.kind}
        self._change("Forget the calibration", calibrations=kept)

    def share(self, channel: str) -> float:
        now = self.console.snapshot
        return now.value(now.focused(channel)) if self.layer else now.level(self.settings.prefix + channel)

    def set_share(self, channel: str, value: float, *, sliding: bool = False) -> None:
        """A slide is one step to undo. The show keeps where it ends."""
        continuing, self._sliding = self._sliding == channel, channel * sliding
        if layer := self.layer:
            name = self.console.snapshot.focused(channel)
            curves = {**layer.curves, name: Keyed.through([(0, value)])}
            take = with_layer(self._editor.take, replace(layer, curves=curves, replaces=layer.replaces | {name}))
            self._editor.apply("The tracker's share", take, continuing=continuing)
            return
        self._services.engine.send(SetDesk(self.settings.prefix + channel, value))
        if not sliding:
            mix = self.settings.mix | {channel: value}
            self._change(
                "The tracker's share", mix={name: each for name, each in mix.items() if each != channel_of(name).rest}
            )

    def hear(self, notice: Notice) -> None:
        if isinstance(notice, TrackingChanged):
            before, self._now = self._now, notice
            if notice.prompt != before.prompt:
                self._services.user.tell(notice.prompt)
            self.heard.emit()
        elif isinstance(notice, Calibrated):
            self._show.change(
                "Calibrate the tracker", tracker=self.settings.calibrated(notice.kind, notice.calibration)
            )
            self._now = replace(self._now, prompt="")
            self._services.user.tell(notice.remark)
            self.heard.emit()

    def _watch_master(self) -> None:
        if self._turned_down != (not self.console.snapshot.level(self.settings.prefix + TRACKER)):
            self._turned_down = not self._turned_down
            self.heard.emit()

    def _review(self) -> None:
        self.heard.emit()

    def _connection(self, kind: Kind | None) -> dict[Kind, str | None]:
        """The camera's waits for the model."""
        return {kind: self._addresses.get(kind)} if kind and kind != "camera" else {}

    def _change(self, title: str, **changes: Any) -> None:
        self._show.change(title, tracker=self.settings.changed(**changes))

    def _state(self, kind: Kind) -> TrackerState | None:
        return next((each for each in self._now.states if each.kind == kind), None)

    def _light(self, kind: Kind) -> Light:
        title, state = TITLES[kind], self._state(kind)
        if state and state.sender:
            doubt = "Tracker at 0" if self._turned_down else "No face" * (not state.has_face)
            return Light(doubt or f"{title} input", doubtful=bool(doubt))
        failures = (each for each in self._services.engine.devices if (each.kind, each.name) == ("tracker", title))
        usual = "The webcam is starting" if kind == "camera" else f"Nothing arrives from {title}"
        return Light(f"{title} input", next((each.problem for each in failures), None) or usual)


def _own_address() -> str:
    with suppress(EmoticonError):
        return own_address_towards(_ELSEWHERE)
    return socket.gethostname()
