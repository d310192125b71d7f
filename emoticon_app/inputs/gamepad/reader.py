"""SDL on a thread of its own, because finding and opening a pad can take longer than a tick."""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import closing
from typing import NamedTuple, TypeAlias

from emoticon_app.inputs.gamepad.sdl import Move, Sdl

_PLAYING_SECONDS, _WATCHING_SECONDS = 0.004, 0.1
_RETRY_SECONDS = 1.5


class Plugged(NamedTuple):
    name: str
    failure: str | None  # why it does not open: empty once it has, and None while it is left closed


Roll: TypeAlias = dict[int, Plugged]  # every pad that is plugged in, by SDL's id


class Reader:
    def __init__(self, ignored: frozenset[str]) -> None:
        """Returns once the first roll is there. Raises what kept SDL from starting."""
        self._ignored = ignored
        self._news: deque[Move | Roll] = deque()
        self._names: dict[int, str] = {}
        self._left_closed, self._next_roll, self._pause = ignored, 0.0, _WATCHING_SECONDS
        self._ending = threading.Event()
        self._begun = threading.Event()
        self._failure: Exception | None = None
        self._thread = threading.Thread(target=self._run, name="SDL", daemon=True)
        self._thread.start()
        self._begun.wait()
        if self._failure:
            raise self._failure

    def ignore(self, names: frozenset[str]) -> None:
        self._ignored = names

    def news(self) -> Iterator[Move | Roll]:
        if self._failure:
            raise self._failure
        for _ in range(len(self._news)):
            yield self._news.popleft()

    def close(self) -> None:
        self._ending.set()
        self._thread.join()

    def _run(self) -> None:
        try:
            with closing(Sdl()) as sdl:
                self._call_roll(sdl)
                self._begun.set()
                self._read(sdl)
        except Exception as error:
            self._failure = error
            self._begun.set()

    def _read(self, sdl: Sdl) -> None:
        while not self._ending.wait(self._pause):
            for move in sdl.events():
                self._news.append(move) if move else self._call_roll(sdl)
            if self._ignored != self._left_closed or time.monotonic() > self._next_roll:
                self._call_roll(sdl)

    def _call_roll(self, sdl: Sdl) -> None:
        present, self._left_closed = sdl.pads(), self._ignored
        self._names = {pad: name for pad, name in self._names.items() if pad in present}
        for pad, name in present.items():
            while pad not in self._names and name in self._names.values():
                name += " (twin)"
            self._names.setdefault(pad, name)
        wanted = {pad for pad, name in self._names.items() if name not in self._left_closed}
        sdl.close_all_but(wanted)
        roll = {pad: Plugged(name, _opened(sdl, pad) if pad in wanted else None) for pad, name in self._names.items()}
        failing = any(each.failure for each in roll.values())
        self._next_roll = time.monotonic() + _RETRY_SECONDS if failing else float("inf")
        self._pause = _PLAYING_SECONDS if wanted else _WATCHING_SECONDS
        self._news.append(roll)


def _opened(sdl: Sdl, pad: int) -> str:
    """Returns why not, or nothing."""
    try:
        sdl.open(pad)
    except OSError as error:
        return str(error) or "no reason given"
    return ""
