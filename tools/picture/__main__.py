"""python -m tools.picture FOLDER [--only NAME...]   Checks the picture in real receivers, and saves what they show.

Needs Xvfb, openbox, iproute2, chromium, obs-studio and obs-plugins, and the `ndi` extra.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import numpy as np
from PIL import Image

from emoticon_app.streams.picture.feed import Feed
from emoticon_app.streams.picture.frame import Frame
from emoticon_app.streams.picture.ndi import NdiSource
from emoticon_app.streams.picture.server import STREAM_PATH, PictureServer
from tools.picture.isolation import find_ndi_here, is_isolated, isolated
from tools.picture.receivers import RECEIVERS, Look, running, shows_character, wait_until

_SIZE, _FPS, _PORT, _NAME = (1280, 720), 30, "8765", "Check"
_VEIL = (200, 0, 0, 128)
# OBS blends the blue in linear light, and NDI hands over the colour and the alpha.
_VEIL_SHOWN = {"chromium": (100, 0, 127), "obs": (100, 0, 187), "ndi": _VEIL}


@contextmanager
def _veiled(receiver: str) -> Iterator[str]:
    """Sends one half-transparent colour, and gives the address."""
    feed, frame, ending = Feed(), Frame(Image.new("RGBA", _SIZE, _VEIL)), threading.Event()

    def post() -> None:
        while not ending.wait(1 / _FPS):
            feed.post(frame)

    threading.Thread(target=post, daemon=True).start()
    with closing(NdiSource(_NAME, _SIZE, _FPS, feed) if receiver == "ndi" else PictureServer(_PORT, feed)) as outlet:
        yield outlet.name if isinstance(outlet, NdiSource) else outlet.url + _path(receiver)
    ending.set()


def _path(receiver: str) -> str:
    return "/" if receiver == "chromium" else STREAM_PATH


def _middle(look: Look) -> list[int]:
    return list(look()[_SIZE[1] // 2, _SIZE[0] // 2].tolist())


def _check(receiver: str, folder: Path) -> None:
    """One receiver stays open while the veil gives way to the real `emoticon live`."""
    option = ["--ndi", _NAME] if receiver == "ndi" else ["--picture-out", _PORT]
    with ExitStack() as watching:
        with _veiled(receiver) as address:
            look = watching.enter_context(RECEIVERS[receiver](address, _SIZE, _FPS))
            try:
                wait_until(lambda: np.allclose(_middle(look), _VEIL_SHOWN[receiver], atol=4), "the veil's colour")
            finally:
                print(f"{receiver}: {_VEIL} shows as {_middle(look)}", flush=True)
                Image.fromarray(look().copy()).save(folder / f"{receiver}-veil.png")
        if receiver in ("chromium", "obs"):
            seconds = wait_until(lambda: _middle(look)[0] < 5, "the picture clears")
            print(f"{receiver}: clear {seconds:.1f} s after the sender went", flush=True)
        with running([sys.executable, "-m", "emoticon_app", "live", *option], stderr=subprocess.PIPE) as live:
            assert live.stderr and (line := live.stderr.readline()).startswith(b"ready"), line
            seconds = wait_until(lambda: shows_character(look), "the character")
            print(f"{receiver}: back by itself {seconds:.1f} s after `live` was ready", flush=True)
            time.sleep(0.5)
            Image.fromarray(look().copy()).save(folder / f"{receiver}.png")
            watching.close()


def main() -> int:
    names = ("chromium", "obs", "ndi")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    arguments = parser.parse_args()
    if not is_isolated():
        return subprocess.run(isolated("-m", "tools.picture", *sys.argv[1:])).returncode
    find_ndi_here()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["EMOTICON_HOME"] = home
        for receiver in arguments.only:
            _check(receiver, arguments.folder)
    return 0


if __name__ == "__main__":
    sys.exit(main())
