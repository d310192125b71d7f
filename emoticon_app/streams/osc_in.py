"""OSC input: `/emoticon/TARGET`. Whatever is malformed or unknown is counted and dropped."""

import math
import re
import struct
from collections.abc import Iterator
from typing import Any

from pythonosc.osc_message import OscMessage, ParseError

from emoticon_app.channels.events import Arm, Event, FireCue, Seek, SetDesk
from emoticon_app.channels.names import INDEX
from emoticon_app.channels.targets import press_of
from emoticon_app.channels.ticks import to_ticks
from emoticon_app.streams.address import open_udp

_MOST_MESSAGES_A_TICK = 250
_MOST_NESTING = 8
# Checked first, since python-osc pads a missing number with zeros and logs every unknown type.
_MESSAGE = re.compile(rb"/emoticon/[^\0]{1,300}\0{1,4}(,[TFIN]?\0{2,3}|,[fis]\0\0.{4,304}|,[dh]\0\0.{8})?", re.DOTALL)


class OscInput:
    def __init__(self, address: str) -> None:
        self.address = address
        self._socket, _ = open_udp(address, 0, listening=True)
        self.played = self.dropped = 0
        self.last = ""

    def poll(self) -> list[Event]:
        events: list[Event] = []
        budget = self.played + self.dropped + _MOST_MESSAGES_A_TICK
        while self.played + self.dropped < budget:
            try:
                messages = list(_messages(self._socket.recv(65536), 0))
            except OSError:
                break
            except (ValueError, struct.error):
                messages = []
            self.dropped += not messages
            for message in messages:
                events += self._read(message)
        return events

    def close(self) -> None:
        self._socket.close()

    def _read(self, data: bytes) -> list[Event]:
        try:
            if len(data) % 4 or not _MESSAGE.fullmatch(data):
                raise ValueError
            message = OscMessage(data.replace(b",I\0\0", b",T\0\0") if data.endswith(b",I\0\0") else data)
            events = _events(message.address.removeprefix("/emoticon/"), next(iter(message.params), None))
        except (ValueError, ParseError):
            self.dropped += 1
            return []
        self.played += 1
        self.last = message.address
        return events


def _messages(packet: bytes, depth: int) -> Iterator[bytes]:
    """Our own framing: python-osc's never returns from a bundle with a negative size. Time tags are ignored."""
    if not packet.startswith(b"#bundle\0"):
        yield packet
        return
    start = 16
    while start < len(packet):
        (size,) = struct.unpack_from(">i", packet, start)
        start += 4 + size
        if size <= 0 or start > len(packet) or depth == _MOST_NESTING:
            raise ValueError
        yield from _messages(packet[start - size : start], depth + 1)


def _events(path: str, value: Any) -> list[Event]:
    target = path.lower().replace("/", ".")
    if target == "cue" and isinstance(value, str):
        return [FireCue(value)]
    if isinstance(value, str) or (value is not None and not math.isfinite(value)):
        raise ValueError
    if value is not None:
        if target in INDEX:
            return [SetDesk(target, float(value))]
        if target == "seek":
            return [Seek(to_ticks(min(max(value, 0), 1e6)))]
        if target == "cue":
            return [FireCue(int(value))]
    press = press_of(target) or (FireCue(path[4:]) if target.startswith("cue.") else None)
    if press is None:
        raise ValueError
    if isinstance(press, Arm) and value is not None:
        return [Arm(press.channel, bool(value))]
    # A button sends 1 when pressed and 0 when released.
    return [press] if value is None or value else []
