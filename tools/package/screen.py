"""A virtual X screen to look at and type on, through Xvfb and xdotool."""

import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import ImageGrab

_PATIENCE_SECONDS = 60


class Screen:
    def __init__(self, display: str, pictures: Path) -> None:
        self.display, self._pictures = display, pictures

    def do(self, *words: str) -> str:
        environment = os.environ | {"DISPLAY": self.display}
        return subprocess.run(["xdotool", *words], env=environment, capture_output=True, text=True).stdout.strip()

    def window(self, title: str) -> str:
        for _ in _patiently():
            if found := self.do("search", "--onlyvisible", "--name", f"^{title}$"):
                return found.split()[-1]
        raise AssertionError(f"no window called {title} appeared")

    def press(self, window: str, *keys: str) -> None:
        self.do("windowfocus", "--sync", window, "sleep", "0.5", "key", "--delay", "300", *keys)

    def save(self, name: str) -> None:
        ImageGrab.grab(xdisplay=self.display).save(self._pictures / f"{name}.png")

    def wait_for_face(self, window: str) -> None:
        """Until the window's middle is bright and shaded, which no backdrop is."""
        for _ in _patiently():
            place = dict(line.split("=") for line in self.do("getwindowgeometry", "--shell", window).splitlines())
            x, y = int(place["X"]) + int(place["WIDTH"]) // 2, int(place["Y"]) + int(place["HEIGHT"]) * 2 // 5
            middle = np.asarray(ImageGrab.grab((x - 60, y - 60, x + 60, y + 60), xdisplay=self.display).convert("L"))
            if np.median(middle) > 70 and middle.std() > 8:
                return
        raise AssertionError("no face appeared")


def _patiently() -> Iterator[None]:
    end = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < end:
        yield
        time.sleep(0.1)


@contextmanager
def virtual_screen(pictures: Path) -> Iterator[Screen]:
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            yield Screen(f":{server.stdout.readline().strip()}", pictures)
        finally:
            server.terminate()
