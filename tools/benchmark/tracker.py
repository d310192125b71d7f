"""A tracked face: its delay from a simulated phone, the speed and memory of tracking a video, and the feeling in it.

All but the first need the `face` extra and its model.
"""

import multiprocessing
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import numpy as np
import psutil

from emoticon_app.channels.names import ARKIT_SHAPES, EMOTIONS
from emoticon_app.facs.recipe import default_recipe
from emoticon_app.facs.tracked_face import units_of_shapes
from emoticon_app.formats.rigs.character import open_character
from emoticon_app.performance.evaluate import pose_of
from emoticon_app.rig.arkit import ArkitFace
from emoticon_app.rig.naming.shape_names import load_shape_table
from emoticon_app.tracking.calibration import USUAL_FOR_A_CAMERA
from emoticon_app.tracking.face import WEIGHTS
from emoticon_app.tracking.feelings import FeelingReader
from emoticon_app.vision.watcher import Watcher
from tools import phones
from tools.benchmark.engine import PHONE
from tools.benchmark.streams import EMOTICON
from tools.footage import RATE, portraits, write_video

_PEOPLE = ("ada", "kofi", "mei")


def _flood() -> None:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as udp:
        while True:
            udp.sendto(b"\x06" + bytes(300), PHONE)


@contextmanager
def _streaming() -> Iterator[socket.socket]:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        udp.settimeout(20)
        words = "live", "--livelink-in", str(PHONE[1]), "--livelink", str(udp.getsockname()[1])
        with subprocess.Popen([*EMOTICON, *words], stderr=subprocess.DEVNULL) as process:
            try:
                yield udp
            finally:
                process.terminate()


def phone(rig: str | None) -> dict[str, float]:
    """From a packet of random weights until the same leave; then the stream's gaps while junk floods the port."""
    random, delays, errors = np.random.default_rng(0), [], []
    with _streaming() as udp:
        udp.recv(999)
        for _ in range(330):
            weights = dict(zip(ARKIT_SHAPES, random.random(len(ARKIT_SHAPES)).tolist(), strict=True))
            time.sleep(random.uniform(0, 1 / 60))
            udp.sendto(phones.livelink(weights), PHONE)
            sent, error = time.monotonic(), 1.0
            while error > 0.01 and time.monotonic() < sent + 0.1:
                values = phones.values_in(udp.recv(999))
                error = max(abs(values[name] - weight) for name, weight in weights.items())
            delays.append(1000 * (time.monotonic() - sent))
            errors.append(error)
        (flood := multiprocessing.get_context("spawn").Process(target=_flood, daemon=True)).start()
        arrivals = [time.monotonic() for _ in range(600) if udp.recv(999)]
        flood.kill()
    settled = slice(30, None)  # the face fades in first
    return {
        "phone_median_ms": float(np.median(delays[settled])),
        "phone_p99_ms": float(np.quantile(delays[settled], 0.99)),
        "phone_largest_error_in_millionths": 1e6 * max(errors[settled]),
        "phone_flood_longest_gap_ms": 1000 * float(np.diff(arrivals[240:]).max()),
    }


def video(rig: str | None) -> dict[str, float]:
    """The whole command, on 20 and 100 seconds of 720p. Memory is the peak of both processes together."""
    faces = [{"jaw": level, "head.yaw": level - 0.5} for level in np.linspace(0, 1, 10).tolist()]
    pictures = [each.crop((-280, 0, 1000, 720)) for each in portraits(open_character(rig), faces, 720)]
    figures = dict[str, float]()
    with tempfile.TemporaryDirectory() as folder:
        for seconds in (20, 100):
            path = write_video(Path(folder, "a.mp4"), (pictures[abs(at % 18 - 9)] for at in range(seconds * RATE)))
            began, peak = time.monotonic(), 0
            words = "import", path, "--face", "-o", Path(folder, "a.emotake")
            with psutil.Popen([*EMOTICON, *words], stderr=subprocess.DEVNULL) as process:
                while process.poll() is None:
                    with suppress(psutil.Error):
                        peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children())))
                    time.sleep(0.1)
            assert process.returncode == 0
            figures |= {
                f"video_{seconds}s_speed": seconds / (time.monotonic() - began),
                f"video_{seconds}s_mb": peak / 1e6,
            }
    return figures


def feeling(rig: str | None) -> dict[str, float]:
    """How many faces have their emotion on the highest fader: from ARKit's weights, and from pictures of the people."""
    recipe, arkit, figures = default_recipe(), ArkitFace(load_shape_table()), dict[str, float]()

    def named(reader: FeelingReader, face: np.ndarray) -> str:
        levels = reader.read(units_of_shapes(face[WEIGHTS]))
        return EMOTIONS[int(levels.argmax())] if levels.max() > 0.1 else "neutral"

    reader = FeelingReader(recipe.expressions, by_camera=False)
    plain = [(emotion, {emotion: level}) for emotion in EMOTIONS for level in (0.4, 0.7, 1)]
    ways = [(each, {each: 1, "variety": 1, f"variant.{each}.{way}": 1.0}) for each in EMOTIONS for way in range(6, 11)]
    for title, faces in (("plain", plain), ("ways", ways)):
        right = sum(named(reader, arkit.values(pose_of(face, recipe))) == emotion for emotion, face in faces)
        figures[f"feeling_weights_{title}_of_{len(faces)}"] = right
    reader, shown = FeelingReader(recipe.expressions, by_camera=True), [*plain[1::3], *plain[2::3]]
    with tempfile.TemporaryDirectory() as folder:
        for person in _PEOPLE:
            pictures = portraits(open_character(person), [{}, *(face for _, face in shown)], 512)
            with closing(Watcher("video", str(write_video(Path(folder, "a.mp4"), pictures)))) as watcher:
                neutral, *seen = (each.face for each in watcher.frames())
            assert neutral is not None
            calibration = USUAL_FOR_A_CAMERA.with_neutral(neutral)
            for (emotion, _), face in zip(shown, seen, strict=True):
                key = f"feeling_camera_{emotion}_of_{2 * len(_PEOPLE)}"
                figures[key] = figures.get(key, 0) + (
                    face is not None and named(reader, calibration.applied(face)) == emotion
                )
    return figures
