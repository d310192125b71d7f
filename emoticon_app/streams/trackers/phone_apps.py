"""iFacialMocap and VTube Studio, which send only to a computer that has asked."""

import json
import math
import re
import socket
from abc import abstractmethod
from contextlib import suppress
from typing import ClassVar

from emoticon_app.errors import EmoticonError
from emoticon_app.sources.outlet import Outlet
from emoticon_app.streams.address import look_up, own_address_towards
from emoticon_app.streams.trackers.receiver import Frame, Receiver, is_loopback
from emoticon_app.tracking.face import face_of, weights_named
from emoticon_app.tracking.settings import TITLES

_ASKING_SECONDS = 1.0
_WEIGHT = re.compile(r"(?:^|\|)(\w{1,40})[-&](-?[\d.]{1,12})(?=\|)")
_HEAD = re.compile(r"head#([^,|]+),([^,|]+),([^,|]+)")


class _PhoneApp(Receiver[str]):
    """It listens only on the network that leads to the phone, and only to the phone."""

    port: ClassVar[int]
    answers_to: ClassVar[int] = 0  # any port, where the app is told which

    def __init__(self, settings: str, outlet: Outlet) -> None:
        super().__init__(settings, outlet)
        self._asked_at = float("-inf")
        with self._opening():
            *_, family, self._phone = look_up(settings, self.port)
            if family != socket.AF_INET:
                raise EmoticonError(f"{settings} is not an address such as the app shows, 192.168.1.20")
            own = own_address_towards(self._phone[0])
            # A program on this very computer holds the usual port itself.
            self._listen(family, (own, 0 if (own, self.answers_to) == self._phone else self.answers_to))

    @staticmethod
    def address(settings: str) -> str | None:
        return settings or None

    @abstractmethod
    def request(self) -> bytes | None: ...

    def hears(self, host: str) -> bool:
        return host == self._phone[0] or (is_loopback(host) and is_loopback(self._phone[0]))

    def poll(self, now: float) -> None:
        if now - self._asked_at >= _ASKING_SECONDS and (request := self.request()):
            self._asked_at = now
            with suppress(OSError):  # no network
                self._socket.sendto(request, self._phone)
        super().poll(now)


class IFacialMocapInput(_PhoneApp):
    tracker, title = "ifacialmocap", TITLES["ifacialmocap"]
    port = answers_to = 49983

    def request(self) -> bytes | None:
        return None if self.sender else b"iFacialMocap_sahuasouryya9218sauhuiayeta91555dy3719"

    def read(self, packet: bytes) -> Frame:
        text = packet.decode()
        weights = [(name, float(value)) for name, value in _WEIGHT.findall(text)]
        if ("trackingStatus", 0) in weights:
            return Frame(None)
        down, left, right = (math.radians(float(each)) for each in _HEAD.findall(text)[0])
        return Frame(face_of([each / 100 for each in weights_named(weights)], (left, -down, -right)))


class VTubeStudioInput(_PhoneApp):
    tracker, title = "vtube_studio", TITLES["vtube_studio"]
    port = 21412

    def request(self) -> bytes:
        wanted = {"messageType": "iOSTrackingDataRequest", "time": 3, "sentBy": "EmotiCon"}
        return json.dumps(wanted | {"ports": [self._socket.getsockname()[1]]}).encode()

    def read(self, packet: bytes) -> Frame:
        content = json.loads(packet)
        if not content["FaceFound"]:
            return Frame(None)
        left, down, right = (math.radians(content["Rotation"][axis]) for axis in "xyz")
        weights = weights_named((each["k"], each["v"]) for each in content["BlendShapes"])
        return Frame(face_of(weights, (left, -down, -right)))
