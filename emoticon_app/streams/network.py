"""The streams that go out, changeable in mid-show."""

import logging
import socket
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any, Self

from numpy.typing import NDArray
from pydantic import Field

from emoticon_app.errors import EmoticonError
from emoticon_app.facs.pose import Pose
from emoticon_app.rig.arkit import ArkitFace
from emoticon_app.rig.avatar import Avatar
from emoticon_app.sources.status import DeviceStatus
from emoticon_app.streams.address import open_udp
from emoticon_app.streams.livelink import LIVELINK_PORT, LiveLink, Timecode
from emoticon_app.streams.osc_out import OscRoute, open_route
from emoticon_app.streams.unity_bones import UnityBones
from emoticon_app.streams.vmc import VMC_PORT, Vmc, VmcNames, bone_packet, vrm_presets
from emoticon_app.tables import Table

log = logging.getLogger(__name__)

_RETRY_SECONDS = 4.0  # a receiver's name may be known only once its computer has started
Address = Annotated[str, Field(min_length=1, max_length=300, coerce_numbers_to_str=True)]
Subject = Annotated[str, Field(min_length=1, max_length=64)]


class Outputs(Table):
    livelink: Address | None = None
    subject: Subject = "EmotiCon"
    vmc: Address | None = None
    vmc_names: VmcNames = "jawOpen"
    vmc_bones: bool = False
    partner_subject: Subject = "Partner"
    partner_vmc: Address | None = None
    osc_in: Address | None = None
    osc_out: Address | None = None

    @property
    def vmc_streams(self) -> tuple[str | None, str | None]:
        return self.vmc, self.partner_vmc


@dataclass(frozen=True)
class _Stream:
    protocol: LiveLink | Vmc
    socket: socket.socket
    address: Any
    role: int
    bones: UnityBones | None


class Network:
    def __init__(self, face: ArkitFace, alarm: Callable[[str], None]) -> None:
        self._face, self._alarm = face, alarm
        self._cast: Pose | None = None
        self._values: dict[bool, NDArray[Any]] = {}
        self._streams: list[_Stream] = []
        self.failures: tuple[DeviceStatus, ...] = ()  # each named by its address
        self._timecode = Timecode()
        # Looking a name up can take seconds.
        self._opener = ThreadPoolExecutor(1, "network")
        self._opening: list[Future[list[_Stream]]] = []
        self._sockets: dict[tuple[int, str], tuple[socket.socket, Any]] = {}  # of the last opening
        self._wanted: tuple[Outputs, Sequence[Avatar]] = Outputs(), ()
        self._retry_at = 0.0

    @property
    def streaming(self) -> bool:
        return bool(self._streams)

    def use(self, outputs: Outputs, avatars: Sequence[Avatar] = (), *, wait: bool = False) -> None:
        self._wanted = outputs, avatars
        self._begin_opening(again=False)
        if wait:
            self._opening[-1].result()

    def poll(self) -> None:
        """Changes over to streams that have finished opening."""
        while self._opening and self._opening[0].done():
            before, self._streams = self._streams, self._opening.pop(0).result()
            for udp in {each.socket for each in before} - {each.socket for each in self._streams}:
                udp.close()
            if not any(isinstance(stream.protocol, LiveLink) for stream in self._streams):
                self._timecode = Timecode()
        if self.failures and not self._opening and time.monotonic() > self._retry_at:
            self._begin_opening(again=True)

    def send(self, cast: Pose, frame: int) -> None:
        """`cast` has the characters along its first axis."""
        if cast is not self._cast:
            self._cast, self._values = cast, {}
        for stream in (each for each in self._streams if each.role < len(cast.lean)):
            if (kind := stream.protocol.by_presets) not in self._values:
                self._values[kind] = (vrm_presets(cast) if kind else self._face.values(cast)).astype(">f4")
            number = self._timecode.at(frame) if isinstance(stream.protocol, LiveLink) else frame
            bones = [bone_packet(stream.bones.values(cast, stream.role))] if stream.bones else []
            for packet in bones + stream.protocol.packets(self._values[kind][stream.role].tobytes(), number):
                with suppress(OSError):  # no receiver, or no network
                    stream.socket.sendto(packet, stream.address)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.use(Outputs())
        self._opener.shutdown()
        self.poll()

    def _begin_opening(self, *, again: bool) -> None:
        self._retry_at = time.monotonic() + _RETRY_SECONDS
        self._opening.append(self._opener.submit(self._open, *self._wanted, again=again))

    def _open(self, outputs: Outputs, avatars: Sequence[Avatar], *, again: bool) -> list[_Stream]:
        """A stream whose address stays keeps its socket, since a second look-up in mid-show could fail."""
        kept, self._sockets = self._sockets, {}
        wanted: list[tuple[str | None, int, LiveLink | Vmc]] = [
            (outputs.livelink, LIVELINK_PORT, LiveLink(outputs.subject)),
            (outputs.vmc, VMC_PORT, Vmc(outputs.vmc_names)),
            (outputs.livelink, LIVELINK_PORT, LiveLink(outputs.partner_subject)),
            (outputs.partner_vmc, VMC_PORT, Vmc(outputs.vmc_names)),
        ]
        streams, failures = [], dict[str, str]()
        for place, (address, port, protocol) in enumerate(wanted):
            role, bones = place // 2, None
            if outputs.vmc_bones and isinstance(protocol, Vmc):
                bones = UnityBones(avatars[role] if role < len(avatars) else Avatar())
            try:
                if address:
                    opened = self._sockets[place, address] = kept.get((place, address)) or open_udp(address, port)
                    streams.append(_Stream(protocol, *opened, role, bones))
            except EmoticonError as error:
                failures[str(address)] = str(error)
            except Exception as error:
                if not again:
                    log.exception("The stream to %s failed", address)
                failures[str(address)] = f"cannot stream to {address}: {error}"
        for text in () if again else failures.values():
            self._alarm(text)
        cure = "Correct the address in the Outputs panel."
        self.failures = tuple(DeviceStatus("stream", name, False, None, text, cure) for name, text in failures.items())
        return streams


def check_outputs(outputs: Outputs) -> None:
    """Fails now, where the engine would only raise an alarm."""
    for address in filter(None, (outputs.livelink, outputs.vmc, outputs.partner_vmc)):
        open_udp(address, LIVELINK_PORT)[0].close()
    if outputs.osc_in:
        open_udp(outputs.osc_in, 0, listening=True)[0].close()
    if outputs.osc_out:
        open_route(OscRoute(outputs.osc_out, outputs.osc_in))[0].close()
