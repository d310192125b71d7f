"""The picture in real receivers, in a network of their own: frames a second, and the delay from a tick to them."""

import json
import math
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import closing
from importlib.util import find_spec

import numpy as np

from emoticon_app.channels.layout import STANDARD
from emoticon_app.live.ipc.snapshot import Snapshot, SnapshotBoard
from emoticon_app.live.setup import Setup
from emoticon_app.live.show import Show
from emoticon_app.render.headless import windowless_context
from emoticon_app.streams.picture.frame import Frame
from emoticon_app.streams.picture.nut import nut_of
from emoticon_app.streams.picture.settings import PictureOut
from emoticon_app.workspace.picture.output import PictureOutput
from emoticon_app.workspace.picture.painter import Painter
from emoticon_app.workspace.stage.audience import AudiencePicture
from emoticon_app.workspace.stage.production import Production
from tools.picture.isolation import find_ndi_here, is_isolated, isolated
from tools.picture.receivers import RECEIVERS, Look, Pixels, covered, shows_character, wait_until

_SIZES, _TILTS = ("1280x720", "640x360"), 12
_LOOK_SECONDS = 0.004


def picture(rig: str | None) -> dict[str, float]:
    """A receiver that is not installed is left out."""
    command = isolated("-m", "tools.benchmark.picture", *filter(None, [rig]))
    return dict(json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.splitlines()[-1]))


class _Puppet(threading.Thread):
    """Ticks as the engine does. The face never stops moving, so that every frame has to be drawn."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.board, self.tilt, self.ending = SnapshotBoard(), 1.0, threading.Event()

    def run(self) -> None:
        while not self.ending.wait(1 / 120):
            self.tick(time.monotonic())

    def tick(self, seconds: float) -> None:
        channels = STANDARD.rest.copy()
        channels[STANDARD["head.roll"]] = self.tilt
        channels[STANDARD["head.yaw"]] = 0.1 * math.asin(math.sin(3 * seconds))
        channels[STANDARD["joy"]] = 0.5 + 0.3 * math.sin(2 * seconds)
        self.board.post(Snapshot(channels))


def _watch(puppet: _Puppet, look: Look) -> tuple[float, list[float]]:
    """Tilts the head from side to side, and watches one row of pixels through the brow."""

    def row() -> Pixels:
        return np.array((pixels := look())[len(pixels) // 3])

    def leans_left(pixels: Pixels) -> bool:
        return bool(np.flatnonzero(covered(pixels)).mean() < len(pixels) / 2)

    random, delays, frames, last, began = np.random.default_rng(0), [], 0, row(), time.monotonic()
    for _ in range(_TILTS):
        before, puppet.tilt, tilted_at, until = leans_left(last), -puppet.tilt, time.monotonic(), math.inf
        while (now := time.monotonic()) < until:
            if now > tilted_at + 20:
                raise TimeoutError("the head's tilt never arrived")
            if not np.array_equal(seen := row(), last) and covered(seen).any():
                frames, last = frames + 1, seen
                if until == math.inf and leans_left(seen) != before:
                    delays.append(1000 * (now - tilted_at))
                    until = now + random.uniform(0.2, 0.4)
            time.sleep(_LOOK_SECONDS)
    return frames / (time.monotonic() - began), delays


def _measure(receiver: str, size: str, rig: str | None) -> dict[str, float]:
    settings = PictureOut(ndi="Benchmark", size=size) if receiver == "ndi" else PictureOut(out="8765", size=size)
    production, puppet = Production.of(Setup(show=Show(rig=rig))), _Puppet()
    puppet.start()
    with closing(PictureOutput(puppet.board, lambda: settings, lambda: production, sys.exit)) as output:

        def is_open() -> bool:
            output.poll()
            return all(each.address for each in output.health)

        wait_until(is_open, "the outlets open")
        address = output.health[0 if receiver == "chromium" else -1].address
        with RECEIVERS[receiver](address, settings.sides, settings.fps) as look:
            wait_until(lambda: shows_character(look), f"the character in {receiver}")
            time.sleep(3)
            fps, delays = _watch(puppet, look)
    puppet.ending.set()
    name = f"{receiver}_{settings.sides[1]}p"
    return {f"{name}_fps": fps, f"{name}_median_ms": float(np.median(delays)), f"{name}_worst_ms": max(delays)}


def _costs(rig: str | None) -> dict[str, float]:
    """Processor time for a 720p frame, in all threads."""
    audience, puppet = AudiencePicture(Production.of(Setup(show=Show(rig=rig))), sys.exit), _Puppet()
    painter, frames = Painter(windowless_context(), audience), list[Frame]()
    audience.wait()

    def draw(turn: int) -> None:
        puppet.tick(turn / 30)
        frames.extend(filter(None, [painter.frame(puppet.board.read(), (1280, 720))]))

    def cost(work: Callable[[int], object]) -> float:
        work(0)
        began = time.process_time()
        for turn in range(1, 31):
            work(turn)
        return 1000 * (time.process_time() - began) / 30

    stream = nut_of(iter(frames))
    return {
        "draw_cpu_ms": cost(draw),
        "page_cpu_ms": cost(lambda turn: frames[turn].for_page()),
        "stream_cpu_ms": cost(lambda _: next(stream)),
        "still_cpu_ms": cost(lambda turn: frames[turn].png()),
    }


def _main(rig: str | None = None) -> None:
    if not is_isolated():
        sys.exit("run python -m tools.benchmark --only picture")
    find_ndi_here()
    present = {"chromium": shutil.which("chromium"), "ffmpeg": True, "obs": shutil.which("obs")}
    figures = _costs(rig)
    for receiver, is_there in (present | {"ndi": find_spec("cyndilib")}).items():
        if not is_there:
            print(f"{receiver} is not installed", file=sys.stderr)
        for size in _SIZES if is_there else ():
            figures |= _measure(receiver, size, rig)
    print(json.dumps(figures))


if __name__ == "__main__":
    _main(*sys.argv[1:])
