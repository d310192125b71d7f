"""OSC input: `/emoticon/TARGET`. Whatever is malformed or unknown is counted and dropped."""

import math
import re
import struct
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from pythonosc.osc_message import OscMessage, ParseError

from emoticon_app.channels.events import (
    STAGE_PARTS,
    Arm,
    Event,
    FireCue,
    PlayGesture,
    ReleaseGesture,
    Restage,
    Seek,
    SetDesk,
    StandBy,
)
from emoticon_app.channels.table import is_channel
from emoticon_app.channels.targets import press_of, spelled_target
from emoticon_app.channels.ticks import to_ticks
from emoticon_app.errors import EmoticonError
from emoticon_app.sources.outlet import Outlet
from emoticon_app.sources.source import Source, SourceError
from emoticon_app.sources.status import Traffic
from emoticon_app.streams.address import open_udp
from emoticon_app.streams.osc_addresses import PREFIX, XY_PADS
from emoticon_app.streams.osc_bundles import messages_in
from emoticon_app.takes.take import MOST_GAIN

_MOST_MESSAGES_A_TICK = 250
_HAND_SECONDS = 0.3  # a fader counts as being moved for this long after its last message
_CUE_EVENTS: dict[str, type[FireCue | StandBy]] = {"cue": FireCue, "standby": StandBy}
# Checked first, since python-osc pads a missing number with zeros and logs every unknown type.
_MESSAGE = re.compile(
    rb"/emoticon/[^\0]{1,300}\0{1,4}(,[TFIN]?\0{2,3}|,[fis]\0\0.{4,304}|,[dh]\0\0.{8}"
    rb"|,[fi]{2}\0.{8}|,([fi][dh]|[dh][fi])\0.{12}|,[dh]{2}\0.{16})?",
    re.DOTALL,
)


class OscInput(Source[str]):
    """Its settings are the address to listen on."""

    kind, title = "osc", "OSC"

    def __init__(self, settings: str, outlet: Outlet) -> None:
        super().__init__(settings, outlet)
        try:
            self._socket, _ = open_udp(settings, 0, listening=True)
        except EmoticonError as error:
            raise SourceError(
                str(error), "Choose another OSC port, or free this one; EmotiCon keeps trying."
            ) from error
        self.played = self.dropped = 0
        self.last = ""
        self._moved_at: dict[str, float] = {}
        self._refresh_wanted = False

    @staticmethod
    def address(settings: str) -> str | None:
        return settings or None

    def poll(self, now: float) -> None:
        budget = self.played + self.dropped + _MOST_MESSAGES_A_TICK
        while self.played + self.dropped < budget:
            try:
                messages = list(messages_in(self._socket.recv(65536)))
            except OSError:
                break
            except (ValueError, struct.error):
                messages = []
            self.dropped += not messages
            for message in messages:
                for event in self._read(message):
                    self.outlet.emit(event)
                    if isinstance(event, SetDesk):
                        self._moved_at[event.channel] = now
        if self._moved_at:
            self._moved_at = {channel: at for channel, at in self._moved_at.items() if now - at < _HAND_SECONDS}

    @property
    def in_hand(self) -> Collection[str]:
        """The channels that it is moving."""
        return self._moved_at.keys()

    def take_refresh_request(self) -> bool:
        wanted, self._refresh_wanted = self._refresh_wanted, False
        return wanted

    def traffic(self) -> list[Traffic]:
        return [Traffic(self.title, self.played, f"{self.last}  ({self.dropped} dropped)", self.dropped)]

    def close(self) -> None:
        self._socket.close()

    def _read(self, data: bytes) -> list[Event]:
        try:
            if len(data) % 4 or not _MESSAGE.fullmatch(data):
                raise ValueError
            message = OscMessage(data.replace(b",I\0\0", b",T\0\0") if data.endswith(b",I\0\0") else data)
            events = self._events(message.address.removeprefix(PREFIX), message.params)
        except (ValueError, ParseError):
            self.dropped += 1
            return []
        self.played += 1
        self.last = message.address
        return events

    def _events(self, path: str, arguments: list[Any]) -> list[Event]:
        if len(arguments) == 2:
            return _pad_events(path, arguments)
        if path.lower() == "refresh":
            self._refresh_wanted |= all(arguments)
            return []
        return _target_events(path, next(iter(arguments), None))


def _pad_events(path: str, values: list[float]) -> list[Event]:
    if (channels := XY_PADS.get(path.lower().replace("/", "."))) is None or not all(map(math.isfinite, values)):
        raise ValueError
    return [SetDesk(channel, float(value)) for channel, value in zip(channels, values, strict=True)]


def _cue_number(value: float) -> float:
    """To six digits, since a 32-bit 1.1 arrives as 1.10000002."""
    return int(value) if value == int(value) else float(f"{value:.6g}")


def _target_events(path: str, value: Any) -> list[Event]:
    target = spelled_target(path.replace("/", "."))
    verb, _, cue = target.partition(".")
    cue_event = _CUE_EVENTS.get(verb)
    if cue_event and not cue and isinstance(value, str):
        return [cue_event(value)]
    if target in STAGE_PARTS and isinstance(value, str):
        return [Restage(target, value)]
    if isinstance(value, str) or (value is not None and not math.isfinite(value)):
        raise ValueError
    if value is not None:
        if is_channel(target):
            return [SetDesk(target, float(value))]
        if target == "seek":
            return [Seek(to_ticks(min(max(value, 0), 1e6)))]
        if cue_event and not cue:
            return [cue_event(_cue_number(value))]
    if isinstance(gesture := press_of(plain := target.removesuffix(".hold")), PlayGesture):
        holder, gain = f"OSC {plain}", 1.0 if value is None else min(float(value), MOST_GAIN)
        if gain <= 0:
            return [ReleaseGesture(holder)]
        return [replace(gesture, gain=gain, holder=holder * (plain != target))]
    press = press_of(target) or (cue_event(path[len(verb) + 1 :]) if cue_event and cue else None)
    if press is None:
        raise ValueError
    if isinstance(press, Arm) and value is not None:
        return [Arm(press.channel, bool(value))]
    # A button sends 1 when pressed and 0 when released.
    return [press] if value is None or value else []
