"""What the network's trackers share: a socket that is read for a bounded time on each tick."""

import ipaddress
import socket
import struct
import time
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar, NamedTuple

from emoticon_app.channels.names import Floats
from emoticon_app.errors import EmoticonError
from emoticon_app.sources.face_source import FaceSource
from emoticon_app.sources.outlet import Outlet
from emoticon_app.sources.source import Settings, SourceError
from emoticon_app.streams.address import listen_udp, look_up

MOST_PACKET_BYTES = 16384
_MOST_SECONDS_A_TICK = 0.001
# Small, so that what a flood leaves behind is soon read.
_BUFFER_BYTES = 1 << 17
_MALFORMED = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError, struct.error)


class Frame(NamedTuple):
    face: Floats | None
    subject: str = ""


def is_loopback(host: str) -> bool:
    return ipaddress.ip_address(host).is_loopback


class Receiver(FaceSource[Settings]):
    """It stays with the first sender until that falls silent."""

    _socket: socket.socket

    @abstractmethod
    def read(self, packet: bytes) -> Frame | None:
        """None for a part of a frame. It may raise any of `_MALFORMED`."""

    def hears(self, host: str) -> bool:
        return not self.sender or self.sender.partition(" ")[0] == host

    def poll(self, now: float) -> None:
        deadline = time.perf_counter() + _MOST_SECONDS_A_TICK
        while time.perf_counter() < deadline:
            try:
                packet, (host, *_) = self._socket.recvfrom(65536)
            except ConnectionResetError:  # how Windows says that a request found nobody
                continue
            except OSError:
                break
            self.dropped += not (
                len(packet) <= MOST_PACKET_BYTES and self.hears(host) and self._take(packet, host, now)
            )
        self.age(now)

    def close(self) -> None:
        self._socket.close()

    def _take(self, packet: bytes, host: str, now: float) -> bool:
        try:
            frame = self.read(packet)
        except _MALFORMED:
            return False
        if frame and self.sender in ("", sender := host + f" ({frame.subject})" * bool(frame.subject)):
            self.see(frame.face, sender, now)
        return True

    def _listen(self, family: socket.AddressFamily, address: Any) -> None:
        self._socket = listen_udp(family, address, "{}:{}".format(*address))
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _BUFFER_BYTES)

    @contextmanager
    def _opening(self) -> Iterator[None]:
        try:
            yield
        except EmoticonError as error:
            cure = "Correct it in the Tracker panel, or free the port; EmotiCon keeps trying."
            raise SourceError(f"{self.title} input: {error}", cure) from error


class Listening(NamedTuple):
    address: str | None
    own_streams: tuple[str | None, ...] = ()  # where EmotiCon sends in the same protocol


class Listener(Receiver[Listening]):
    """For a sender that is told this computer's address."""

    port: ClassVar[int]
    streams_port: ClassVar[int]

    def __init__(self, settings: Listening, outlet: Outlet) -> None:
        super().__init__(settings, outlet)
        with self._opening():
            _, port, family, address = look_up(str(settings.address), self.port)
            for stream in filter(None, settings.own_streams):
                _, to_port, _, (to_host, *_) = look_up(stream, self.streams_port)
                if to_port == port and is_loopback(to_host):
                    raise EmoticonError(f"port {port} is where EmotiCon's own stream goes; give one of them another")
            self._listen(family, address)

    @staticmethod
    def address(settings: Listening) -> Listening | None:
        return settings if settings.address else None
