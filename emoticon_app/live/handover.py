"""Hands a take to the engine as files to map, so that no large message stalls a tick."""

import itertools
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import Floats
from emoticon_app.channels.ticks import SAMPLE_RATE, TICK_RATE
from emoticon_app.facs.recipe import Recipe
from emoticon_app.files import blaming
from emoticon_app.formats.audio import samples_of
from emoticon_app.takes.take import Layer, Take


@dataclass(frozen=True)
class HandedTake:
    layers: tuple[tuple[Layer, tuple[str, ...], Path], ...]  # each without its curves, then their names and file
    recipe: Recipe
    length: int
    sound: Path | None
    file: Path | None  # where recovery will find this take


class Giver:
    """Writes only what the engine does not have yet."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._numbers = folder, itertools.count()
        self._written: dict[int, tuple[object, Path]] = {}
        self._sound: Path | None = None

    def give(self, take: Take, file: Path | None) -> HandedTake:
        before, self._written = self._written, {}

        def written(source: object, blocks: Callable[[], Iterable[NDArray[Any]]]) -> Path:
            if id(source) not in before:
                path = self._folder / str(next(self._numbers))
                with blaming(path), path.open("wb") as output:
                    output.writelines(block.tobytes() for block in blocks())
                before[id(source)] = source, path
            return self._written.setdefault(id(source), before[id(source)])[1]

        layers = tuple(
            (replace(layer, curves={}, keys={}), tuple(layer.curves), written(layer.curves, layer.curves.values))
            for layer in take.audible
            if layer.curves
        )
        self._sound = sound = written(take.sound, lambda: samples_of(take.sound)) if take.sound else None
        return HandedTake(layers, take.recipe, take.length, sound, file)

    def forget(self) -> None:
        self._written, self._sound = {}, None

    def sound_peaks(self) -> Floats | None:
        """For each tick of the sound that was given last, scaled to its loudest."""
        if self._sound is None:
            return None
        peaks = np.memmap(self._sound, np.int16, "r").reshape(-1, 2 * SAMPLE_RATE // TICK_RATE).max(axis=1)
        return np.asarray(np.maximum(peaks, 0) / np.float32(max(int(peaks.max()), 1)), np.float32)


class Taker:
    """The engine's side. It deletes each file once it has no more use for it."""

    def __init__(self) -> None:
        self._maps: dict[Path, NDArray[Any]] = {}
        self._unused: list[Path] = []

    def take(self, handed: HandedTake | None) -> tuple[list[Layer], NDArray[np.int16] | None]:
        before, self._maps = self._maps, {}

        def mapped(path: Path, kind: type, shape: tuple[int, int]) -> NDArray[Any]:
            known = before.get(path)
            return self._maps.setdefault(
                path, np.asarray(np.memmap(path, kind, "r")).reshape(shape) if known is None else known
            )

        layers = [
            replace(layer, curves=dict(zip(names, mapped(path, np.float32, (len(names), -1)), strict=True)))
            for layer, names, path in (handed.layers if handed else ())
        ]
        sound = mapped(handed.sound, np.int16, (-1, 2)) if handed and handed.sound else None
        # One round late, since Windows cannot delete a file that is still mapped.
        for path in self._unused:
            with suppress(OSError):
                path.unlink()
        self._unused = list(before.keys() - self._maps.keys())
        return layers, sound
