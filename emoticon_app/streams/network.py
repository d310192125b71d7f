"""The streams that go out and the OSC that comes in, changeable in mid-show."""

import socket
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any, Self

from numpy.typing import NDArray
from pydantic import Field

from emoticon_app.channels.events import Event
from emoticon_app.errors import EmoticonError
from emoticon_app.facs.pose import Pose
from emoticon_app.rig.arkit import ArkitFace
from emoticon_app.streams.address import open_udp
from emoticon_app.streams.livelink import LIVELINK_PORT, LiveLink
from emoticon_app.streams.osc_in import OscInput
from emoticon_app.streams.vmc import VMC_PORT, Vmc, VmcNames, vrm_presets
from emoticon_app.tables import Table

Address = Annotated[str, Field(min_length=1, max_length=300, coerce_numbers_to_str=True)]
Subject = Annotated[str, Field(min_length=1, max_length=64)]


class Outputs(Table):
    livelink: Address | None = None
    subject: Subject = "EmotiCon"
    vmc: Address | None = None
    vmc_names: VmcNames = "jawOpen"
    partner_subject: Subject = "Partner"
    partner_vmc: Address | None = None
    osc_in: Address | None = None


@dataclass(frozen=True)
class _Stream:
    protocol: LiveLink | Vmc
    socket: socket.socket
    address: Any
    role: int


class Network:
    def __init__(self, face: ArkitFace, alarm: Callable[[str], None]) -> None:
        self._face, self._alarm = face, alarm
        self.osc: OscInput | None = None
        self._cast: Pose | None = None
        self._values: dict[bool, NDArray[Any]] = {}
        self._streams: list[_Stream] = []
        # Looking a name up can take seconds.
        self._opener = ThreadPoolExecutor(1, "network")
        self._opening: list[Future[tuple[list[_Stream], OscInput | None]]] = []
        self._newest_osc: OscInput | None = None

    @property
    def streaming(self) -> bool:
        return bool(self._streams)

    def use(self, outputs: Outputs, *, wait: bool = False) -> None:
        self._opening.append(self._opener.submit(self._open, outputs))
        if wait:
            self._opening[-1].result()

    def poll(self) -> list[Event]:
        while self._opening and self._opening[0].done():
            for stream in self._streams:
                stream.socket.close()
            self._streams, self.osc = self._opening.pop(0).result()
        return self.osc.poll() if self.osc else []

    def send(self, cast: Pose, frame: int) -> None:
        """`cast` has the characters along its first axis."""
        if cast is not self._cast:
            self._cast, self._values = cast, {}
        for stream in (each for each in self._streams if each.role < len(cast.lean)):
            if (kind := stream.protocol.by_presets) not in self._values:
                self._values[kind] = (vrm_presets(cast) if kind else self._face.values(cast)).astype(">f4")
            for packet in stream.protocol.packets(self._values[kind][stream.role].tobytes(), frame):
                with suppress(OSError):  # no receiver, or no network
                    stream.socket.sendto(packet, stream.address)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.use(Outputs())
        self._opener.shutdown()
        self.poll()

    def _open(self, outputs: Outputs) -> tuple[list[_Stream], OscInput | None]:
        wanted: list[tuple[str | None, int, LiveLink | Vmc]] = [
            (outputs.livelink, LIVELINK_PORT, LiveLink(outputs.subject)),
            (outputs.vmc, VMC_PORT, Vmc(outputs.vmc_names)),
            (outputs.livelink, LIVELINK_PORT, LiveLink(outputs.partner_subject)),
            (outputs.partner_vmc, VMC_PORT, Vmc(outputs.vmc_names)),
        ]
        streams = []
        for place, (address, port, protocol) in enumerate(wanted):
            try:
                streams += [_Stream(protocol, *open_udp(address, port), place // 2)] if address else []
            except EmoticonError as error:
                self._alarm(str(error))
        if self._newest_osc and self._newest_osc.address != outputs.osc_in:
            self._newest_osc.close()
            self._newest_osc = None
        try:
            self._newest_osc = self._newest_osc or (OscInput(outputs.osc_in) if outputs.osc_in else None)
        except EmoticonError as error:
            self._alarm(str(error))
        return streams, self._newest_osc


def check_outputs(outputs: Outputs) -> None:
    """Fails now, where the engine would only raise an alarm."""
    for address in filter(None, (outputs.livelink, outputs.vmc, outputs.partner_vmc)):
        open_udp(address, LIVELINK_PORT)[0].close()
    if outputs.osc_in:
        OscInput(outputs.osc_in).close()
