"""python -m tools.soak [MINUTES]   A whole show on the real window, with simulated devices. Needs a display and jackd.

Recording, both streams, variety and idle life are on throughout. A mixer floods seven faders while its eighth plays a
square wave, every edge of which must be in the take. A keyboard is replugged, the rig is switched and the window is
frozen, in turn.
"""

import itertools
import json
import math
import multiprocessing
import os
import select
import socket
import struct
import sys
import tempfile
import threading
import time
from multiprocessing.connection import Connection

import numpy as np
import psutil

from emoticon_app.channels.events import Action
from emoticon_app.formats.character import bundled_rigs
from emoticon_app.live.setup import Setup
from emoticon_app.live.show import Show
from emoticon_app.streams.livelink import STREAM_RATE
from emoticon_app.streams.network import Outputs
from tools.benchmark.window import open_window, run_for
from tools.jack import SimulatedDevice, jack_server

_ROUND_SECONDS, _MESSAGES_A_SECOND, _LONGEST_GAP_MS, _SLACK_MB = 10, 2000, 100, 15
_SO_TIMESTAMP = 29  # Linux


def _bare_stream(port: int) -> None:
    """The control: a gap in this one is the machine's, since it does nothing else."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sender:
        while True:
            sender.sendto(b".", ("127.0.0.1", port))
            time.sleep(1 / STREAM_RATE)


def _watch_streams(connection: Connection) -> None:
    """By the kernel's times of arrival, so that the watcher's own pauses are not counted against the streams."""
    sockets = [socket.socket(socket.AF_INET, socket.SOCK_DGRAM) for _ in range(3)]
    for each in sockets:
        each.setsockopt(socket.SOL_SOCKET, _SO_TIMESTAMP, 1)
        each.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 22)
        each.bind(("127.0.0.1", 0))
    connection.send([each.getsockname()[1] for each in sockets])
    last, gaps, ended = dict[socket.socket, float](), dict.fromkeys(sockets, 0.0), math.inf
    while min(last.values(), default=0) < ended and time.time() < ended + 5:
        for each in select.select(sockets, [], [], 0.1)[0]:
            seconds, microseconds = struct.unpack("ll", each.recvmsg(4096, 64)[1][0][2])
            now = seconds + microseconds / 1e6
            gaps[each], last[each] = max(gaps[each], now - last.get(each, now)), now
        if connection.poll():
            ended = connection.recv()
    connection.send([1000 * max(gaps[each], ended - last.get(each, 0)) for each in sockets])


def _flood(mixer: SimulatedDevice, rounds: int, edges: list[float]) -> None:
    noise = [
        (step / _MESSAGES_A_SECOND, [0xB0, 1 + step % 7, step // 37 % 128] if step % 40 else [0xF8])
        for step in range(_ROUND_SECONDS * _MESSAGES_A_SECOND)
    ]
    script = sorted(noise + [(step / 2 + 0.1, [0xB0, 0, 127 * (1 - step % 2)]) for step in range(2 * _ROUND_SECONDS)])
    for _ in range(rounds):
        mixer.start(script)
        edges += [sent for sent, (_, message) in zip(mixer.finish(), script, strict=True) if message[1:2] == [0]]


def _replug(playing: threading.Thread) -> None:
    while playing.is_alive():
        with SimulatedDevice("Keys"):
            playing.join(12)
        playing.join(3)


def _usage(processes: list[psutil.Process]) -> list[float]:
    return [
        sum(each.num_fds() for each in processes),
        sum(each.num_threads() for each in processes),
        sum(each.memory_info().rss for each in processes) / 1e6,
    ]


def soak(minutes: float) -> dict[str, float]:
    near, far = multiprocessing.Pipe()
    context = multiprocessing.get_context("spawn")
    context.Process(target=_watch_streams, args=(far,), daemon=True).start()
    livelink, vmc, bare = near.recv()
    context.Process(target=_bare_stream, args=(bare,), daemon=True).start()
    setup = Setup(show=Show(outputs=Outputs(livelink=str(livelink), vmc=str(vmc))), start={"idle": 0.6, "variety": 0.6})
    with jack_server(), SimulatedDevice("nanoKONTROL2") as mixer, open_window(setup, None) as window:
        processes, edges, usages = [psutil.Process(), psutil.Process(window.owner.link.process.pid)], list[float](), []
        window.owner.send(Action("record"))
        playing = threading.Thread(target=_flood, args=(mixer, round(minutes * 60 / _ROUND_SECONDS), edges))
        replugging = threading.Thread(target=_replug, args=(playing,))
        playing.start()
        replugging.start()
        for rig in itertools.cycle(bundled_rigs()):
            run_for(6)
            window.cast.open_rig(rig)
            run_for(6)
            time.sleep(2)
            if not playing.is_alive():
                break
            run_for(1)
            usages.append(_usage(processes))
        replugging.join()
        near.send(time.time())
        gaps = near.recv()
        window.owner.finish_recording()
        (layer,) = window.owner.chosen().take.layers
    recorded = np.flatnonzero(np.diff(layer.curves["joy"] > 0.5)) / 120
    # The least of the second quarter against the least of the last, since replugs and rigs come and go.
    quarters = np.array_split(np.array(usages), 4)
    descriptors, threads, megabytes = quarters[3].min(axis=0) - quarters[1].min(axis=0)
    shifts = (recorded - edges) - np.median(recorded - edges) if len(recorded) == len(edges) else np.array([np.inf])
    return {
        "minutes": layer.length / 7200,
        "edges_sent": len(edges),
        "edges_recorded": len(recorded),
        "worst_shift_ms": 1000 * float(np.abs(shifts).max()),
        "livelink_gap_ms": gaps[0],
        "vmc_gap_ms": gaps[1],
        "bare_stream_gap_ms": gaps[2],
        "more_descriptors": descriptors,
        "more_threads": threads,
        "more_mb_in_half_the_show": megabytes,
        "half_the_take_mb": layer.length * len(layer.curves) * 4 / 2e6,
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["EMOTICON_HOME"] = home
        figures = soak(float(sys.argv[1]) if sys.argv[1:] else 30)
    print(json.dumps({key: round(float(value), 1) for key, value in figures.items()}, indent=1))
    flat = max(figures["more_descriptors"], figures["more_threads"]) <= 0
    flat &= figures["more_mb_in_half_the_show"] <= figures["half_the_take_mb"] + _SLACK_MB
    steady = max(figures["livelink_gap_ms"], figures["vmc_gap_ms"]) <= _LONGEST_GAP_MS
    sys.exit(not (flat and steady and figures["edges_sent"] == figures["edges_recorded"]))
