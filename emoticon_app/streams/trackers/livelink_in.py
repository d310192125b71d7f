"""The Live Link Face app in its ARKit mode."""

import struct

import numpy as np

from emoticon_app.rig.arkit import HEAD_SIGNS
from emoticon_app.streams.livelink import LIVELINK_PORT
from emoticon_app.streams.trackers.receiver import Frame, Listener
from emoticon_app.tracking.face import face_of
from emoticon_app.tracking.settings import TITLES

_TIME_BYTES, _VALUES = 16, struct.Struct(">B61f")
_LONGEST_SUBJECT = 40


class LiveLinkInput(Listener):
    tracker, title = "livelink_in", TITLES["livelink_in"]
    port = streams_port = LIVELINK_PORT

    def read(self, packet: bytes) -> Frame:
        version, device_bytes = struct.unpack_from(">BI", packet)
        (name_bytes,) = struct.unpack_from(">I", packet, 5 + device_bytes)
        name_end = 9 + device_bytes + name_bytes
        if version != 6:
            raise ValueError
        subject = packet[name_end - name_bytes : name_end].decode(errors="replace")[:_LONGEST_SUBJECT]
        if len(packet) == name_end + _TIME_BYTES:  # the phone has lost the face
            return Frame(None, subject)
        count, *values = _VALUES.unpack(packet[name_end + _TIME_BYTES :])
        if count != len(values):
            raise ValueError
        return Frame(face_of(values[:52], np.multiply(values[52:55], HEAD_SIGNS)), subject)
