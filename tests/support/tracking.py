"""An engine with a tracked face before it, and simulated phones on loopback."""

import socket
import threading
from contextlib import contextmanager, suppress

import numpy as np

from emoticon_app.channels.names import ARKIT_SHAPES
from emoticon_app.performance.evaluate import evaluate
from emoticon_app.rig.arkit import ArkitFace
from emoticon_app.rig.naming.shape_names import load_shape_table
from emoticon_app.tracking.face import face_of
from emoticon_app.tracking.follower import Sighting

ARKIT = ArkitFace(load_shape_table())
LOPSIDED = {"mouthSmileLeft": 0.8, "eyeBlinkRight": 0.9, "browOuterUpLeft": 0.6, "jawLeft": 0.3, "eyeLookOutLeft": 0.5}
TURNED = (20, 10, -15)


def face(head=(0, 0, 0), **weights):
    return face_of([weights.get(name, 0) for name in ARKIT_SHAPES], np.radians(head))


def watch(engine, faces, events=(), kind="livelink_in"):
    """A tick for each face. Returns the lead's rows."""
    ticks = (
        engine.tick(events if number == 0 else (), None, None if each is None else Sighting(kind, each.copy()))
        for number, each in enumerate(faces)
    )
    return np.stack([snapshot.channels[0] for snapshot in ticks])


def shapes_of(rows, recipe):
    values = ARKIT.values(evaluate(rows, recipe))
    return dict(zip((*ARKIT_SHAPES, "yaw", "pitch", "roll"), values.T, strict=False))


def udp(host="127.0.0.1", port=0):
    made = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    made.bind((host, port))
    made.settimeout(10)
    return made


def free_port():
    with udp() as probe:
        return probe.getsockname()[1]


@contextmanager
def repeating(sender, packet, address):
    """Sixty times a second. `packet` is a list of one, which the test may change."""
    stop = threading.Event()

    def send():
        while not stop.wait(1 / 60):
            with suppress(OSError):
                sender.sendto(packet[0], address)

    (thread := threading.Thread(target=send)).start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
