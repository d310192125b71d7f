"""python -m tools.soak [MINUTES]   A whole show on the real window, with simulated devices. Needs a display and jackd.

Recording, both streams, variety and idle life are on throughout. A mixer floods seven faders while its eighth plays a
square wave, every edge of which must be in the take. A keyboard is replugged, the rig is switched and the window is
frozen, in turn. Cues fire gestures and change the light, a phone and a gamepad come and go, the picture's receiver
stalls and vanishes, and OSC goes to nobody.
"""

import itertools
import json
import multiprocessing
import os
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import psutil

from emoticon_app.channels.events import Action, FireCue
from emoticon_app.channels.tracked import FOUND
from emoticon_app.formats.rigs.names import bundled_rigs
from emoticon_app.live import link
from emoticon_app.live.setup import Setup
from emoticon_app.live.show import Show
from emoticon_app.streams.livelink import STREAM_RATE
from emoticon_app.streams.network import Outputs
from emoticon_app.streams.picture.settings import PictureOut
from emoticon_app.takes.mix import sample
from emoticon_app.tracking.settings import Tracker
from emoticon_app.workspace.commands.cast import open_rig
from tools.benchmark.engine import PHONE
from tools.benchmark.window import open_window, run_for
from tools.jack import SimulatedDevice, jack_server
from tools.soak import troupe, watching
from tools.soak.stalls import stalls_in

_ROUND_SECONDS, _MESSAGES_A_SECOND, _LONGEST_GAP_MS, _SLACK_MB = 10, 2000, 100, 15
_MOST_CONTROLS, _GAPS_TOLD, _MOST_SHIFT_MS = 8, 12, 250
_NOBODY = "127.0.0.1:47314"
Gaps = list[tuple[float, float]]  # when each began, and its seconds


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


def _usage(processes: list[psutil.Process]) -> list[list[int]]:
    return [[each.num_fds(), each.num_threads(), round(each.memory_info().rss / 1e6)] for each in processes]


def _in_the_controls(began: float, seconds: float, gaps: list[Gaps]) -> float:
    """Their longest gap meanwhile."""
    return max((gap for each in gaps[2:] for at, gap in each if at < began + seconds and began < at + gap), default=0)


def _beyond_the_controls(stream: Gaps, gaps: list[Gaps]) -> list[float]:
    """Each gap in milliseconds, less the time for which the machine itself stood still."""
    stops = (max(_in_the_controls(*each, gaps) - 1 / STREAM_RATE, 0) for each in stream)
    return [1000 * (seconds - stop) for (_, seconds), stop in zip(stream, stops, strict=True)]


def _tell_of_the_worst(gaps: list[Gaps], stalls: list[dict[str, float]]) -> None:
    """Live Link's longest gaps, each with what the controls and the engine did meanwhile."""
    for began, seconds in sorted(gaps[0], key=lambda gap: -gap[1])[:_GAPS_TOLD]:
        engine = [each for each in stalls if began < each["at"] < began + seconds + 0.02]
        controls = (
            f"the controls' longest meanwhile, if over 40: {1000 * _in_the_controls(began, seconds, gaps):.0f} ms"
        )
        print(f"A gap of {1000 * seconds:.0f} ms at {began:.2f}; {controls}; the engine: {engine}", file=sys.stderr)


def soak(minutes: float, ledger: Path) -> dict[str, float]:
    near, far = multiprocessing.Pipe()
    context = multiprocessing.get_context("spawn")
    cores = psutil.Process().cpu_affinity()[:_MOST_CONTROLS]
    context.Process(target=watching.watch_streams, args=(far, 2 + len(cores)), daemon=True).start()
    livelink, vmc, *bare = near.recv()
    received = context.Value("q", 0, lock=False)
    players: list[Callable[[], None]] = [troupe.phone, partial(troupe.picture_receiver, received)]
    players += [partial(watching.bare_stream, port, core) for port, core in zip(bare, cores, strict=True)]
    for player in players:
        context.Process(target=player, daemon=True).start()
    link._engine_main = partial(troupe.engine_with_a_gamepad, ledger)
    show = Show(
        cues=troupe.CUES,
        outputs=Outputs(livelink=str(livelink), vmc=str(vmc), osc_out=_NOBODY),
        picture=PictureOut(out=str(troupe.PICTURE[1]), size="640x360"),
        tracker=Tracker(livelink_in=str(PHONE[1])),
    )
    setup = Setup(show=show, start={"idle": 0.6, "variety": 0.6})
    with jack_server(), SimulatedDevice("nanoKONTROL2") as mixer, open_window(setup, None) as window:
        children = window.workspace.engine.link, window.workspace.picture
        processes = [psutil.Process(), *(psutil.Process(each.process.pid) for each in children)]
        edges, usages = list[float](), []
        window.workspace.engine.send(Action("record"))
        playing = threading.Thread(target=_flood, args=(mixer, round(minutes * 60 / _ROUND_SECONDS), edges))
        replugging = threading.Thread(target=_replug, args=(playing,))
        playing.start()
        replugging.start()
        for rig, cue in zip(itertools.cycle(bundled_rigs()), itertools.cycle(troupe.CUES)):
            window.workspace.engine.send(FireCue(cue.id, by_id=True))
            run_for(6)
            open_rig(window.workspace, rig)
            run_for(6)
            time.sleep(2)
            if not playing.is_alive():
                break
            run_for(1)
            usages.append(_usage(processes))
            print(f"{time.monotonic():.0f} {rig}: descriptors, threads and MB {usages[-1]}", file=sys.stderr)
        replugging.join()
        near.send(time.time())
        gaps = near.recv()
        window.workspace.finish_recording()
        layers, niceness = window.workspace.editor.take.layers, processes[1].nice()
    layer = next(each for each in layers if "joy" in each.curves)
    recorded = np.flatnonzero(np.diff(layer.samples("joy") > 0.5)) / 120
    # The least of the second quarter against the least of the last, since replugs and rigs come and go.
    quarters = np.array_split(np.sum(usages, axis=1), 4)
    descriptors, threads, megabytes = quarters[3].min(axis=0) - quarters[1].min(axis=0)
    shifts = (recorded - edges) - np.median(recorded - edges) if len(recorded) == len(edges) else np.array([np.inf])
    _tell_of_the_worst(gaps, stalls_in(ledger))
    longest = [1000 * max(seconds for _, seconds in each) for each in gaps]
    return {
        "minutes": layer.length / 7200,
        "edges_sent": len(edges),
        "edges_recorded": len(recorded),
        "worst_shift_ms": 1000 * float(np.abs(shifts).max()),
        "shift_p99_ms": 1000 * float(np.quantile(np.abs(shifts), 0.99)),
        "livelink_gap_ms": longest[0],
        "vmc_gap_ms": longest[1],
        "bare_stream_gap_ms": max(longest[2:]),
        "livelink_gaps_over_the_aim": sum(1000 * seconds > _LONGEST_GAP_MS for _, seconds in gaps[0]),
        "own_gap_ms": max(max(_beyond_the_controls(stream, gaps)) for stream in gaps[:2]),
        "own_gaps_over_the_aim": sum(each > _LONGEST_GAP_MS for each in _beyond_the_controls(gaps[0], gaps)),
        "engine_niceness": niceness,
        "more_descriptors": descriptors,
        "more_threads": threads,
        "more_mb_in_half_the_show": megabytes,
        "half_the_take_mb": sum(each.length * len(each.curves) for each in layers) * 4 / 2e6,
        "cues_fired": len(usages) + 1,
        "gestures_recorded": sum(len(each.clips) for each in layers),
        "share_with_a_tracked_face": sample(layers, np.arange(layer.length), [FOUND]).mean(),
        "share_with_the_gamepad": (sample(layers, np.arange(layer.length), ["valence"]) != 0).mean(),
        "picture_mb_received": received.value / 1e6,
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["EMOTICON_HOME"] = home
        figures = soak(float(sys.argv[1]) if sys.argv[1:] else 120, Path(home, "stalls"))
    print(json.dumps({key: round(float(value), 2) for key, value in figures.items()}, indent=1))
    flat = max(figures["more_descriptors"], figures["more_threads"]) <= 0
    flat &= figures["more_mb_in_half_the_show"] <= figures["half_the_take_mb"] + _SLACK_MB
    steady = figures["own_gap_ms"] <= _LONGEST_GAP_MS
    whole = (figures["edges_sent"], figures["cues_fired"]) == (figures["edges_recorded"], figures["gestures_recorded"])
    whole &= figures["worst_shift_ms"] <= _MOST_SHIFT_MS
    sys.exit(not (flat and steady and whole))
