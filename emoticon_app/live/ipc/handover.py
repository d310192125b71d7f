"""Hands layers and sound to the engine as files to map, so that no large message stalls a tick."""

import itertools
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, BinaryIO, cast

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import Floats
from emoticon_app.channels.ticks import SAMPLE_RATE, TICK_RATE
from emoticon_app.facs.recipe import Recipe
from emoticon_app.files import blaming
from emoticon_app.formats.media.audio import samples_of
from emoticon_app.takes.curves import KEY_COLUMNS, Curve, Keyed, Sampled
from emoticon_app.takes.take import Clip, Layer, Sound, Take


@dataclass(frozen=True)
class _InFile:
    """Stands in a handed layer for a curve or a sound."""

    path: str
    start: int
    end: int
    keyed: bool = False


@dataclass(frozen=True)
class HandedTake:
    layers: tuple[Layer, ...]
    recipe: Recipe
    length: int
    sound: _InFile | None
    file: Path | None  # where recovery will find this take


def _with_curves(layers: Sequence[Layer], convert: Any) -> tuple[Layer, ...]:
    sources: dict[int, tuple[Layer, ...]] = {}

    def converted(clip: Clip) -> Clip:
        if id(clip.layers) not in sources:
            sources[id(clip.layers)] = _with_curves(clip.layers, convert)
        return replace(clip, layers=sources[id(clip.layers)])

    return tuple(
        replace(
            layer,
            curves={name: convert(curve) for name, curve in layer.curves.items()},
            clips=tuple(map(converted, layer.clips)),
            words=None,
        )
        for layer in layers
    )


class TakeSender:
    """Writes only what the engine does not have yet, into one new file."""

    def __init__(self, folder: Path, prefix: str = "take") -> None:
        self._paths = (folder / f"{prefix}-{number}" for number in itertools.count())
        self._sent: dict[Curve | Sound, _InFile] = {}
        self._sound: _InFile | None = None

    def send(self, take: Take, file: Path | None, length: int | None = None) -> HandedTake:
        layers, self._sound = self._written(take.audible, take.sound)
        return HandedTake(layers, take.recipe, length or take.length, self._sound, file)

    def send_clip(self, clip: Clip) -> Clip:
        return replace(clip, layers=self._written(clip.layers, None)[0])

    def forget(self) -> None:
        self._sent, self._sound = {}, None

    def sound_peaks(self) -> Floats | None:
        """For each tick of the sound that was sent last, scaled to its loudest."""
        if self._sound is None:
            return None
        samples = _mapped(self._sound.path)[self._sound.start : self._sound.end].view(np.int16)
        peaks = samples.reshape(-1, 2 * SAMPLE_RATE // TICK_RATE).max(axis=1)
        return np.asarray(np.maximum(peaks, 0) / np.float32(max(int(peaks.max()), 1)), np.float32)

    def _written(self, layers: Sequence[Layer], sound: Sound | None) -> tuple[tuple[Layer, ...], _InFile | None]:
        path, sent = next(self._paths), dict[Curve | Sound, _InFile]()

        def written(part: Curve | Sound) -> _InFile:
            sent[part] = sent.get(part) or self._sent.get(part) or _append(output, part)
            return sent[part]

        with blaming(path), path.open("wb") as output:
            handed = _with_curves(layers, written), written(sound) if sound else None
            empty = not output.tell()
        if empty:
            path.unlink()
        self._sent = sent
        return handed


def _append(output: BinaryIO, part: Curve | Sound) -> _InFile:
    output.write(bytes(-output.tell() % 8))
    start = output.tell()
    blocks: Iterable[NDArray[Any]] = (
        samples_of(part) if isinstance(part, Sound) else [part.keys if isinstance(part, Keyed) else part.values]
    )
    output.writelines(block.tobytes() for block in blocks)
    return _InFile(output.name, start, output.tell(), isinstance(part, Keyed))


def _mapped(path: str) -> NDArray[np.uint8]:
    return np.asarray(np.memmap(path, np.uint8, "r"))


class TakeReceiver:
    """The engine's side. It deletes each file once it has no more use for it."""

    def __init__(self) -> None:
        self._maps: dict[str, NDArray[np.uint8]] = {}
        self._parts: dict[_InFile, Any] = {}
        self._unused: list[str] = []

    def receive(self, handed: HandedTake | None) -> tuple[tuple[Layer, ...], NDArray[np.int16] | None]:
        return self._received(handed.layers, handed.sound) if handed else self._received((), None)

    def receive_clip(self, clip: Clip) -> Clip:
        return replace(clip, layers=self._received(clip.layers, None)[0])

    def _received(
        self, layers: Sequence[Layer], sound: _InFile | None
    ) -> tuple[tuple[Layer, ...], NDArray[np.int16] | None]:
        maps, parts, self._maps, self._parts = self._maps, self._parts, {}, {}

        def mapped(place: _InFile, *, sound: bool = False) -> Any:
            if place.path not in self._maps:
                self._maps[place.path] = maps[place.path] if place.path in maps else _mapped(place.path)
            if place not in parts:
                data = self._maps[place.path][place.start : place.end]
                if sound:
                    parts[place] = data.view(np.int16).reshape(-1, 2)
                elif place.keyed:
                    parts[place] = Keyed.of(data.view(np.float64).reshape(-1, KEY_COLUMNS))
                else:
                    parts[place] = Sampled(data.view(np.float32))
            return self._parts.setdefault(place, parts[place])

        received = _with_curves(layers, mapped), cast(NDArray[np.int16], mapped(sound, sound=True)) if sound else None
        # Windows cannot delete a file that is still mapped, so those are tried again next time.
        self._unused = [path for path in (*self._unused, *maps) if path not in self._maps and not _deleted(path)]
        return received


def _deleted(path: str) -> bool:
    with suppress(OSError):
        Path(path).unlink(missing_ok=True)
        return True
    return False
