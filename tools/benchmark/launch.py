"""The window as a user starts it, watched from outside, so that any checkout can be measured in the same way."""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import psutil
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication
from pythonosc.udp_client import SimpleUDPClient

from emoticon_app.ui.shell.application import make_application
from tools.benchmark.engine import OSC_PORT
from tools.benchmark.streams import EMOTICON

CHECKOUT = Path(__file__).parents[2]


def _grab(x: int, y: int, side: int) -> QImage:
    return QApplication.primaryScreen().grabWindow(0, x, y, side, side).toImage()


def _face_on_screen() -> bool:
    cheek = _grab(530, 340, 1).pixelColor(0, 0)
    return cheek.red() - cheek.blue() > 35


def _frames_a_second(seconds: float = 4) -> float:
    """How often the eyes and brows change on the screen."""
    changes, last, end = 0, QImage(), time.monotonic() + seconds
    while time.monotonic() < end:
        now = _grab(480, 200, 120)
        changes, last = changes + (now != last), now
        time.sleep(0.004)
    return changes / seconds


def _in_use(window: psutil.Process) -> dict[str, float]:
    processes = [window, *window.children(recursive=True)]

    def load(after: Callable[[], object], settling: float, seconds: float) -> float:
        after()
        time.sleep(settling)
        before = sum(sum(each.cpu_times()[:2]) for each in processes)
        time.sleep(seconds)
        return float(sum(sum(each.cpu_times()[:2]) for each in processes) - before) / seconds

    def on_window(command: str) -> Callable[[], object]:
        return lambda: subprocess.run(["xdotool", command, handle], check=True)

    search = ["xdotool", "search", "--onlyvisible", "--name", "^EmotiCon$"]
    handle = subprocess.run(search, check=True, capture_output=True, text=True).stdout.split()[0]
    figures = {"launched_share_of_a_core": load(lambda: None, 4, 10), "idle_frames_a_second": _frames_a_second()}
    figures["resident_mb"] = sum(each.memory_info().rss for each in processes) / 1e6
    figures["hidden_share_of_a_core"] = load(on_window("windowunmap"), 2, 5)
    SimpleUDPClient("127.0.0.1", int(OSC_PORT)).send_message("/emoticon/idle", 0.0)
    return figures | {"still_share_of_a_core": load(on_window("windowmap"), 5, 5)}


def start_up(rig: str | None, checkout: Path = CHECKOUT) -> dict[str, float]:
    """From launch until the screen shows skin. Then all processes: untouched, hidden, and with `idle` at 0."""
    QApplication.instance() or make_application()
    seconds = []
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"MESA_SHADER_CACHE_DIR": f"{home}/shaders", "EMOTICON_HOME": home}
        for turn in range(6):
            began = time.monotonic()
            with subprocess.Popen([*EMOTICON, "--osc-in", OSC_PORT], env=environment, cwd=checkout) as window:
                try:
                    while not _face_on_screen():
                        assert window.poll() is None
                        time.sleep(0.02)
                    seconds.append(time.monotonic() - began)
                    figures = _in_use(psutil.Process(window.pid)) if turn == 5 else {}
                    time.sleep(0.5)
                finally:
                    window.terminate()
    return {"first_ever_start_s": seconds[0], "start_s": float(np.median(seconds[1:]))} | figures
