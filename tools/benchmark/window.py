"""The real window on a 1366 x 768 display."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.facs.recipe import default_recipe
from emoticon_app.live.setup import Setup
from emoticon_app.offline.actor import open_actor
from emoticon_app.rig.structure.model import RigPose
from emoticon_app.takes.take import Marker
from emoticon_app.ui.shell.application import make_application
from emoticon_app.ui.shell.main_window import MainWindow
from emoticon_app.workspace.takes.open_take import OpenTake
from emoticon_app.workspace.workspace import Workspace
from tools.benchmark.editing import keyed_hour
from tools.jack import SimulatedDevice, jack_server
from tools.performances import fader_performance


def run_for(seconds: float) -> None:
    QTimer.singleShot(round(1000 * seconds), (loop := QEventLoop()).quit)
    loop.exec()


@contextmanager
def open_window(setup: Setup, rig: str | None) -> Iterator[MainWindow]:
    QApplication.instance() or make_application()
    with closing(Workspace(setup)) as workspace:
        workspace.cast.use([open_actor(rig)])
        window = MainWindow(workspace)
        window.start()
        while not workspace.engine.devices:
            run_for(0.1)
        run_for(2)
        yield window
        window.stop()
        window.hide()


def to_frame(rig: str | None) -> dict[str, float]:
    """From a MIDI message until the first changed frame has been swapped to the screen; then the frame rate."""
    with jack_server(), SimulatedDevice("nanoKONTROL2") as mixer, open_window(Setup(), rig) as window:
        view, swaps, delays = window.face.view, list[tuple[float, RigPose]](), []
        assert view
        view.frameSwapped.connect(lambda: swaps.append((time.monotonic(), view.poses[0])))
        for turn in range(20):
            before = view.poses[0]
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
    """One step of panning an hour until it is on the screen, with 20 seconds, 5 minutes or all of it in view: eight
    played faders on the small timeline, then the same as keys with a dense jaw, in the graph and the dope sheet."""
    figures = {}
    with open_window(Setup(), rig) as window:
        panel = window.take_panel

        def pan(name: str) -> None:
            run_for(1)
            for seconds in (20, 300, 3500):
                panel.timeline.view.show(0, seconds * TICK_RATE)
                began = time.perf_counter()
                for _ in range(30):
                    panel.timeline.view.pan(-0.5 if seconds > 3000 else -10)
                    # Not `repaint`, which Qt may put off.
                    while panel.timeline.stale:
                        QApplication.processEvents()
                figures[f"{name}_{seconds}_s_ms"] = 1000 * (time.perf_counter() - began) / 30

        window.workspace.takes.add(OpenTake("played", fader_performance(default_recipe(), 3600), saved=True))
        pan("scroll")
        window.workspace.takes.add(OpenTake("keyed", keyed_hour(), saved=True))
        panel.opener.click()
        pan("graph")
        panel.curves.bar.sheets.setCurrentIndex(1)
        pan("dope_sheet")
    return figures


def markers(rig: str | None) -> dict[str, float]:
    """From opening an hour's take with 5,000 markers until the timeline is painted."""
    take = replace(
        fader_performance(default_recipe(), 3600), markers=tuple(Marker(86 * at, str(at)) for at in range(5000))
    )
    with open_window(Setup(), rig) as window:
        began = time.perf_counter()
        window.workspace.takes.add(OpenTake("hour", take, saved=True))
        while window.take_panel.timeline.stale:
            QApplication.processEvents()
        return {"show_5000_markers_ms": 1000 * (time.perf_counter() - began)}
