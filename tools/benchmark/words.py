"""Editing the words of a long take, and playing a reference video."""

import tempfile
import time
import tracemalloc
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from fractions import Fraction
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.files import bundled
from emoticon_app.formats.media.video import write_video
from emoticon_app.formats.media.video_reader import VideoReader
from emoticon_app.formats.native.take_file import read_take
from emoticon_app.live.setup import Setup
from emoticon_app.takes.curves import Sampled
from emoticon_app.takes.take import Take
from emoticon_app.takes.words import grip_of
from emoticon_app.workspace.takes.open_take import OpenTake
from emoticon_app.workspace.workspace import Workspace

_EDITS, _FRAMES = 30, 300


def spoken_hour() -> Take:
    """The demo's line, over and over."""
    take = read_take(bundled("assets/demo.emotake"))
    layer, words = next((layer, layer.words) for layer in take.layers if layer.words)
    times = 3600 * TICK_RATE // layer.length
    starts = words.edges[:-1] + layer.length * np.arange(times)[:, None]
    words = replace(
        words,
        edges=np.append(starts, layer.length * times),
        phonemes=np.tile(words.phonemes, times),
        word_of=np.tile(words.word_of, times),
        voice=np.tile(words.voice, times),
    )
    curves = {name: Sampled(np.tile(layer.samples(name), times)) for name in layer.curves}
    return Take((replace(layer, curves=curves, length=words.length, words=words),), take.recipe)


def _milliseconds(work: Callable[[], object]) -> float:
    """Of processor time, on all threads."""
    began = time.process_time()
    work()
    return 1000 * (time.process_time() - began)


def word_edit(rig: str | None) -> dict[str, float]:
    """Moving one boundary: the mouth, its undo step, and handing it to a real engine."""
    with closing(Workspace(Setup())) as workspace:
        workspace.takes.add(OpenTake("hour", take := spoken_hour()))
        while not workspace.engine.devices:
            workspace.poll()
            time.sleep(0.05)
        words = take.layers[0].words
        assert words

        def move(edge: int) -> None:
            workspace.words.mover(grip_of(words, edge, edge, whole_words=False), "Move")(4)

        edges = np.random.default_rng(0).integers(1, len(words), (2, _EDITS)).tolist()
        times = [_milliseconds(partial(move, edge)) for edge in edges[0]]
        tracemalloc.start()
        for edge in edges[1]:
            move(edge)
        held, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    return {
        "phonemes_in_the_take": len(words),
        "move_boundary_ms": float(np.median(times)),
        "move_boundary_undo_mb": held / _EDITS / 1e6,
    }


def reference(rig: str | None) -> dict[str, float]:
    """A pan over a texture, as 1080p H.264 with a key frame every 250 frames."""
    noise = np.random.default_rng(0).integers(0, 255, (54, 150, 3), np.uint8)
    scene = Image.fromarray(noise).resize((3000, 1080))
    pictures = (scene.crop((3 * number, 0, 3 * number + 1920, 1080)) for number in range(_FRAMES))
    with tempfile.TemporaryDirectory() as folder:
        with (path := Path(folder, "a.mp4")).open("wb") as file:
            write_video(file, "mp4", pictures, (1920, 1080), Fraction(30), None)
        with closing(VideoReader(path)) as reader:

            def cost(numbers: object) -> list[float]:
                return [_milliseconds(partial(reader.picture, each / 30, (340, 320))) for each in np.array(numbers)]

            played, jumps = cost(range(_FRAMES)), cost(np.random.default_rng(0).permutation(_FRAMES)[:12])
    return {
        "video_frame_ms": float(np.mean(played)),
        "video_jump_ms": float(np.median(jumps)),
        "video_worst_jump_ms": max(jumps),
    }
