"""All that plays the show besides the mixer, and the receivers that misbehave. Every one is simulated."""

import itertools
import math
import socket
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from emoticon_app.channels.names import ARKIT_SHAPES
from emoticon_app.live.link import _engine_main
from emoticon_app.performance.cues import Cue
from tools import gamepad, phones
from tools.benchmark.engine import PHONE
from tools.soak.stalls import account_for_stalls

PICTURE = ("127.0.0.1", 47313)
# None touches `joy`, whose edges are counted.
CUES = (
    Cue(name="Warm", mix={"blush": 0.6}, sets="named", fade=1, light="sunset", gesture="laugh"),
    Cue(name="Cold", mix={"blush": 0, "tears": 0.7}, sets="named", light="moonlight", gesture="sigh"),
    Cue(name="Dry", mix={"tears": 0}, sets="named", gesture="nod"),
)


def engine_with_a_gamepad(ledger: Path, *arguments: Any) -> None:
    """SDL's virtual pad exists only in the process that reads it. It is unplugged for one second in twenty."""

    def play() -> None:
        time.sleep(3)
        while True:
            pad = gamepad.SimulatedGamepad()
            for step in range(380):
                pad.move({gamepad.LEFT_X: math.sin(step / 20), gamepad.RIGHT_Y: math.cos(step / 13)})
                time.sleep(0.05)
            pad.unplug()
            time.sleep(1)

    threading.Thread(target=play, daemon=True).start()
    account_for_stalls(ledger)
    _engine_main(*arguments)


def phone() -> None:
    """In every ten seconds it loses the face for one, and is silent for two."""
    faces = [phones.livelink(dict.fromkeys(ARKIT_SHAPES, 0.02 * step), (step, 0, 0)) for step in range(15)]
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as udp:
        for frame in itertools.cycle(range(600)):
            if frame < 480:
                udp.sendto(faces[abs(frame % 28 - 14)] if frame < 420 else phones.livelink(None), PHONE)
            time.sleep(1 / 60)


def picture_receiver(received: Any) -> None:
    """It reads for five seconds, stalls for five, and vanishes for six. `received` counts the bytes.

    Its round differs from the soak's own, or its thread would be there at every count for half an hour on end.
    """
    while True:
        with suppress(OSError), socket.create_connection(PICTURE, 5) as connection:
            connection.sendall(b"GET /frames HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
            end = time.monotonic() + 5
            while time.monotonic() < end and (data := connection.recv(1 << 20)):
                received.value += len(data)
            time.sleep(5)
        time.sleep(6)
