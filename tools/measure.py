"""python -m tools.measure [NAME...]   The figures in docs/figures.md. Needs a 1366x768 display and jackd."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import numpy as np
import psutil
from PIL import ImageGrab

from emoticon_app.channels.events import Action
from emoticon_app.channels.names import INDEX
from emoticon_app.live.owner import Owner
from emoticon_app.live.setup import Setup
from tools.jack import SimulatedDevice, jack_server

EMOTICON = [sys.executable, "-m", "emoticon_app"]


def _face_on_screen() -> bool:
    red, _, blue = np.asarray(ImageGrab.grab((520, 200, 640, 400)), int).transpose(2, 0, 1)
    return bool((red - blue > 35).mean() > 0.3)


def start_up() -> dict[str, float]:
    """From launch until the screen shows skin, and then the memory of all processes."""
    seconds, megabytes = [], []
    with tempfile.TemporaryDirectory() as shader_cache:
        for _ in range(6):
            began = time.monotonic()
            environment = os.environ | {"MESA_SHADER_CACHE_DIR": shader_cache}
            with subprocess.Popen([*EMOTICON, "--duration", "4"], env=environment) as window:
                time.sleep(1.2)  # looking takes a core from what it measures
                while not _face_on_screen():
                    time.sleep(0.05)
                seconds.append(time.monotonic() - began)
                time.sleep(2.5)
                parent = psutil.Process(window.pid)
                megabytes.append(sum(each.memory_info().rss for each in (parent, *parent.children())) / 1e6)
    return {"first_ever_s": seconds[0], "median_s": statistics.median(seconds[1:]), "resident_mb": max(megabytes)}


def fader() -> dict[str, float]:
    """Through JACK into the engine process: a full jump, then a crawl of ten 7-bit steps a second."""
    with jack_server(), SimulatedDevice("nanoKONTROL2") as mixer, closing(Owner(Setup())) as owner:
        while not owner.listen():
            time.sleep(0.05)
        delays = []
        for target in [1, 0] * 20:
            time.sleep(0.3)
            (sent,) = mixer.send([0xB0, 0, 127 * target])
            while abs(owner.snapshot().channels[INDEX["joy"]] - target) > 0.1:
                time.sleep(0.0005)
            delays.append(1000 * (time.monotonic() - sent))
        time.sleep(0.3)
        owner.send(Action("record"))
        mixer.start([(step / 10, [0xB0, 0, step]) for step in range(1, 40)])
        mixer.finish()
        owner.finish_recording()
        assert owner.current
        steps = np.diff(owner.current.take.layers[0].curves["joy"][120:]) * 127
        return {
            "jump_median_ms": statistics.median(delays),
            "jump_worst_ms": max(delays),
            "crawl_largest_tick_in_steps": float(steps.max()),
            "crawl_smallest_tick_in_steps": float(steps.min()),
        }


MEASURES: list[Callable[[], dict[str, float]]] = [start_up, fader]

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["EMOTICON_HOME"] = str(Path(home))
        for measure in MEASURES:
            if measure.__name__ in (sys.argv[1:] or [measure.__name__]):
                print(measure.__name__, json.dumps({key: round(value, 3) for key, value in measure().items()}))
