"""OSC output, so that a tablet's faders and labels follow the desk and the cues."""

import ipaddress
import re
import socket
from collections.abc import Collection, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from pythonosc.osc_message_builder import build_msg

from emoticon_app.channels.layout import STANDARD, Layout
from emoticon_app.channels.names import Floats
from emoticon_app.errors import EmoticonError
from emoticon_app.sources.outlet import Outlet
from emoticon_app.sources.source import Source, SourceError
from emoticon_app.sources.status import Traffic
from emoticon_app.streams.address import open_udp
from emoticon_app.streams.osc_addresses import PREFIX, XY_PADS

# More at once would lengthen a tick, and overflow a tablet's buffer.
MOST_VALUES_A_ROUND = 48
_MOST_TEXT_BYTES = 1300  # keeps a datagram within one Ethernet frame


class OscRoute(NamedTuple):
    to: str | None
    listening_on: str | None = None


def open_route(route: OscRoute) -> tuple[socket.socket, Any]:
    if not re.search(r"(^|:)\d+$", to := (route.to or "").strip()):
        raise EmoticonError(f"OSC output needs HOST:PORT, such as 192.168.1.20:8080, not {to!r}")
    udp, address = open_udp(to, 0)
    if _is_own_input(address[0], address[1], route.listening_on or ""):
        udp.close()
        raise EmoticonError(f"OSC to {to} would come back to EmotiCon's own input; name the tablet's port")
    return udp, address


def _is_own_input(host: str, port: int, listening_on: str) -> bool:
    try:
        udp, (own_host, own_port, *_) = open_udp(listening_on, 0)
    except EmoticonError:  # there is none, or it reports its own fault
        return False
    udp.close()
    on_every_address = ipaddress.ip_address(own_host).is_unspecified
    return port == own_port and (host == own_host or (on_every_address and ipaddress.ip_address(host).is_loopback))


class OscOutput(Source[OscRoute]):
    """It plays nothing. As a source it is opened off the tick, and tried again until the tablet's name is found."""

    kind, title = "osc-out", "OSC out"

    def __init__(self, settings: OscRoute, outlet: Outlet) -> None:
        super().__init__(settings, outlet)
        try:
            self._socket, self._address = open_route(settings)
        except EmoticonError as error:
            raise SourceError(str(error), "Check the address of OSC output; EmotiCon keeps trying.") from error
        self._sent, self._last = 0, ""
        self._owed: dict[str, None] = {}  # channels and pads, in the order in which they changed
        self.start_over()

    @staticmethod
    def address(settings: OscRoute) -> OscRoute | None:
        return settings if settings.to else None

    def start_over(self) -> None:
        """The next rounds send everything."""
        self._desk: Floats = np.full_like(STANDARD.rest, np.nan)
        self._labels: dict[str, str | int] = {}

    def send(
        self, labels: Mapping[str, str | int], desk: Floats, layout: Layout, characters: int, in_hand: Collection[str]
    ) -> None:
        """One round of what has changed. A channel `in_hand` waits until the hand has left it."""
        for name, label in labels.items():
            if self._labels.get(name) != label:
                self._labels[name] = label
                self._post(name, [_fitted(label) if isinstance(label, str) else label])
        self._note_changes(desk, layout, characters)
        free = (name for name in self._owed if not any(each in in_hand for each in XY_PADS.get(name, (name,))))
        for name in list(islice(free, MOST_VALUES_A_ROUND)):
            del self._owed[name]
            self._post(name, [desk.item(layout[each]) for each in XY_PADS.get(name, (name,))])

    def poll(self, now: float) -> None:
        pass

    def traffic(self) -> list[Traffic]:
        return [Traffic(self.title, self._sent, self._last)]

    def close(self) -> None:
        self._socket.close()

    def _note_changes(self, desk: Floats, layout: Layout, characters: int) -> None:
        self._desk = layout.widen(self._desk, np.nan)
        changed = desk != self._desk
        changed[characters:] = False
        if changed.any():
            self._desk[changed] = desk[changed]
            channels = dict.fromkeys(layout.named(changed))
            self._owed |= {pad: None for pad, (x, y) in XY_PADS.items() if x in channels or y in channels} | channels

    def _post(self, name: str, arguments: list[Any]) -> None:
        with suppress(OSError):  # no receiver, or no network
            self._socket.sendto(build_msg(PREFIX + name, arguments).dgram, self._address)
            self._sent, self._last = self._sent + 1, PREFIX + name


def _fitted(text: str) -> str:
    data = text.replace("\0", " ").encode(errors="replace")
    return data[:_MOST_TEXT_BYTES].decode(errors="ignore") + "…" * (len(data) > _MOST_TEXT_BYTES)
