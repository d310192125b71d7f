"""The real window on a 1366 x 768 display."""

import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

import numpy as np
import psutil
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication
from pythonosc.udp_client import SimpleUDPClient

from emoticon_app.live.entry import Entry
from emoticon_app.live.owner import Owner
from emoticon_app.live.setup import Setup
from emoticon_app.offline.actor import open_actor
from emoticon_app.rig.model import Figure
from emoticon_app.ui.application import make_application
from emoticon_app.ui.main_window import MainWindow
from tools.benchmark.engine import OSC_PORT
from tools.benchmark.streams import EMOTICON
from tools.jack import SimulatedDevice, jack_server
from tools.performances import fader_performance


def _face_on_screen() -> bool:
    cheek = QApplication.primaryScreen().grabWindow(0, 530, 340, 1, 1).toImage().pixelColor(0, 0)
    return cheek.red() - cheek.blue() > 35


def start_up(rig: str | None) -> dict[str, float]:
    """From launch until the screen shows skin; then the memory and, with `idle` at 0, the load of all processes."""
    QApplication.instance() or make_application()
    seconds = []
    with tempfile.TemporaryDirectory() as shader_cache:
        for turn in range(6):
            began, environment = time.monotonic(), os.environ | {"MESA_SHADER_CACHE_DIR": shader_cache}
            with subprocess.Popen([*EMOTICON, "--osc-in", OSC_PORT], env=environment) as window:
                while not _face_on_screen():
                    time.sleep(0.02)
                seconds.append(time.monotonic() - began)
                if turn == 5:
                    SimpleUDPClient("127.0.0.1", int(OSC_PORT)).send_message("/emoticon/idle", 0.0)
                    time.sleep(5)
                    processes = [parent := psutil.Process(window.pid), *parent.children()]
                    before = sum(sum(each.cpu_times()[:2]) for each in processes)
                    time.sleep(10)
                    load = (sum(sum(each.cpu_times()[:2]) for each in processes) - before) / 10
                    megabytes = sum(each.memory_info().rss for each in processes) / 1e6
                time.sleep(0.5)
                window.terminate()
    return {
        "first_ever_start_s": seconds[0],
        "start_s": float(np.median(seconds[1:])),
        "resident_mb": megabytes,
        "still_share_of_a_core": load,
    }


def run_for(seconds: float) -> None:
    QTimer.singleShot(round(1000 * seconds), (loop := QEventLoop()).quit)
    loop.exec()


@contextmanager
def open_window(setup: Setup, rig: str | None) -> Iterator[MainWindow]:
    QApplication.instance() or make_application()
    with closing(Owner(setup)) as owner:
        window = MainWindow(owner, [open_actor(rig)])
        window.start()
        while not (owner.devices and window.take_panel.timeline):
            run_for(0.1)
        run_for(2)
        yield window
        window.stop()
        window.hide()


def to_frame(rig: str | None) -> dict[str, float]:
    """From a MIDI message until the first changed frame has been swapped to the screen; then the frame rate."""
    with jack_server(), SimulatedDevice("nanoKONTROL2") as mixer, open_window(Setup(), rig) as window:
        view, swaps, delays = window.face.view, list[tuple[float, Figure]](), []
        assert view
        view.frameSwapped.connect(lambda: swaps.append((time.monotonic(), view.figures[0])))
        for turn in range(20):
            before = view.figures[0]
            mixer.start([(0.05 + turn / 1200, [0xB0, 0, 100 * (1 - turn % 2)])])
            run_for(2)
            (sent,) = mixer.finish()
            delays.append(1000 * (next(at for at, shown in swaps if at > sent and not shown.same_as(before)) - sent))
        swaps.clear()
        mixer.start([(step / 100, [0xB0, step // 127 % 8, abs(step % 127 * 2 - 127)]) for step in range(600)])
        run_for(5)
        mixer.finish()
    return {
        "midi_to_frame_median_ms": float(np.median(delays)),
        "midi_to_frame_worst_ms": max(delays),
        "window_frames_a_second": len(swaps) / 5,
    }


def scrolling(rig: str | None) -> dict[str, float]:
    """One step of panning an hour of eight faders, painted, with 20 seconds, 5 minutes or all of it in view."""
    figures = {}
    with open_window(Setup(), rig) as window:
        window.owner.add(Entry("hour", fader_performance(window.recipe, 3600), saved=True))
        run_for(1)
        timeline = window.take_panel.timeline
        assert timeline
        for seconds in (20, 300, 3500):
            began = time.perf_counter()
            for step in range(30):
                timeline.setXRange(2 * step, 2 * step + seconds, padding=0)
                timeline.viewport().repaint()
            figures[f"scroll_{seconds}_s_ms"] = 1000 * (time.perf_counter() - began) / 30
    return figures
