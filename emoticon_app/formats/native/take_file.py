"""`.emotake`: a zip of `take.json`, the curves of each layer, and perhaps a FLAC."""

import json
import zipfile
import zlib
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from emoticon_app.channels.table import channel_of
from emoticon_app.channels.ticks import MOST_HOURS, MOST_TICKS, parse_rate
from emoticon_app.errors import EmoticonError
from emoticon_app.files import blaming, from_folder, plain_text, relative_to_folder
from emoticon_app.formats.native.stored_reference import stored_reference
from emoticon_app.formats.native.stored_words import WORDS_SUFFIX, bytes_of, index_of
from emoticon_app.formats.native.take_schema import (
    StoredClip,
    StoredCurve,
    StoredLayer,
    StoredRecipe,
    StoredSound,
    StoredTake,
)
from emoticon_app.formats.rigs.names import is_bundled
from emoticon_app.saving import replacing
from emoticon_app.tables import validated
from emoticon_app.takes.curves import (
    INTERPOLATION,
    KEY_COLUMNS,
    SLOPE_IN,
    SLOPE_OUT,
    TICK,
    VALUE,
    Curve,
    Interpolation,
    Keyed,
    Sampled,
)
from emoticon_app.takes.take import Clip, Layer, Marker, Sound, Take

TAKE_SUFFIX = ".emotake"
MOST_UNPACKED_BYTES = 4096 << 20
_MOST_INDEX_BYTES = 64 << 20
_INDEX, _SOUND = "take.json", "sound.flac"
_OF_A_LAYER = tuple(StoredLayer.model_fields.keys() - {"member", "curves", "clips", "words"})
_OF_A_CLIP = tuple(StoredClip.model_fields.keys() - {"source"})
_ROUNDING, _STEEPEST = 1e-6, 1e30
Sources = Sequence[tuple[tuple[Layer, ...], int]]


def write_take(take: Take, path: Path) -> None:
    clips = {(id(clip.layers), clip.length): clip for layer in take.layers for clip in layer.clips}
    numbers, members = {source: number for number, source in enumerate(clips)}, dict[str, Layer]()

    def stored(layer: Layer) -> dict[str, Any]:
        members[member := f"layers/{len(members)}"] = layer
        curves = [_stored_curve(name, layer.curves[name]) for name in layer.channels]
        placed = [_fields(clip, _OF_A_CLIP) | {"source": numbers[id(clip.layers), clip.length]} for clip in layer.clips]
        words = layer.words and index_of(layer.words)
        return _fields(layer, _OF_A_LAYER) | {"member": member, "curves": curves, "clips": placed, "words": words}

    content = _fields(take, ("starred", "transcript")) | {
        "recipe": StoredRecipe.of(take.recipe),
        "layers": [*map(stored, take.layers)],
        "sources": [{"layers": [*map(stored, clip.layers)], "length": clip.length} for clip in clips.values()],
        "sound": take.sound and _fields(take.sound, tuple(StoredSound.model_fields)),
        "reference": take.reference and stored_reference(take.reference, path.parent),
        "markers": [(marker.tick, marker.text) for marker in take.markers],
        "rig": relative_to_folder(take.rig, path.parent) if take.rig and not is_bundled(take.rig) else take.rig,
        "first_frame": take.first_frame,
        "rate": take.rate and str(take.rate),
        "export": take.export and take.export.with_files(partial(relative_to_folder, folder=path.parent), is_bundled),
    }
    with replacing(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        index = validated(StoredTake, _as_text(content))
        _check_limits(index, len(take.sound.flac) if take.sound else 0)
        archive.writestr(_INDEX, index.model_dump_json())
        for name, layer in members.items():
            with archive.open(name, "w", force_zip64=True) as member:
                for curve in map(layer.curves.__getitem__, layer.channels):
                    numbers_of = curve.keys.astype("<f8") if isinstance(curve, Keyed) else curve.values.astype("<f4")
                    member.write(numbers_of.tobytes())
            if layer.words:
                archive.writestr(name + WORDS_SUFFIX, bytes_of(layer.words))
        if take.sound:
            archive.writestr(_SOUND, take.sound.flac, zipfile.ZIP_STORED)


def is_take(path: Path) -> bool:
    """By its content, since a take may be saved under any name."""
    try:
        with zipfile.ZipFile(path) as archive:
            return _INDEX in archive.namelist()
    except (OSError, zipfile.BadZipFile):
        return False


def read_take(path: Path) -> Take:
    with blaming(path):
        try:
            with zipfile.ZipFile(path) as archive:
                content = json.loads(_member(archive, _INDEX, _MOST_INDEX_BYTES))
                index = validated(StoredTake, StoredTake.upgraded(content))
                sound_bytes = archive.getinfo(_SOUND).file_size if index.sound else 0
                _check_limits(index, sound_bytes)
                sources = [
                    (tuple(_layer(archive, layer, ()) for layer in each.layers), each.length) for each in index.sources
                ]
                layers = tuple(_layer(archive, layer, sources) for layer in index.layers)
                sound = Sound(flac=_member(archive, _SOUND, sound_bytes), **dict(index.sound)) if index.sound else None
        except (zipfile.BadZipFile, zlib.error, LookupError, ValueError, EOFError, RuntimeError) as error:
            raise EmoticonError(f"damaged, or not a take ({error})") from error
        return Take(
            layers,
            index.recipe.restored(),
            sound,
            tuple(Marker(*marker) for marker in index.markers),
            index.starred,
            index.transcript,
            from_folder(index.rig, path.parent) if index.rig and not is_bundled(index.rig) else index.rig,
            parse_rate(index.rate) if index.rate else None,
            reference=index.reference.restored(path.parent) if index.reference else None,
            first_frame=index.first_frame,
            export=index.export and index.export.with_files(lambda name: str(path.parent.resolve() / name), is_bundled),
        )


def _as_text(content: Any) -> Any:
    """Layers, sounds and clips are named after files."""
    if isinstance(content, dict):
        return {key: _as_text(value) for key, value in content.items()}
    if isinstance(content, list):
        return [*map(_as_text, content)]
    return plain_text(content) if isinstance(content, str) else content


def _fields(thing: object, names: Sequence[str]) -> dict[str, Any]:
    return {name: getattr(thing, name) for name in names}


def _stored_curve(channel: str, curve: Curve) -> dict[str, Any]:
    kind, count = ("keys", len(curve)) if isinstance(curve, Keyed) else ("samples", len(curve.values))
    return {"channel": channel, "kind": kind, "count": count}


def _check_limits(index: StoredTake, sound_bytes: int) -> None:
    parts = (part for layer in index.every_layer for part in (*layer.curves, layer.words) if part)
    if sound_bytes + sum(part.size for part in parts) > MOST_UNPACKED_BYTES:
        raise EmoticonError(f"the take unpacks to more than the limit of {MOST_UNPACKED_BYTES >> 20} MB")
    if any(layer.start + layer.length > MOST_TICKS for layer in index.every_layer):
        raise EmoticonError(f"the take is longer than the limit of {MOST_HOURS} hours")


def _member(archive: zipfile.ZipFile, name: str, most_bytes: int) -> bytes:
    if archive.getinfo(name).file_size > most_bytes:
        raise EmoticonError(f"damaged: {name} is larger than it may be")
    with archive.open(name) as member:
        return member.read(most_bytes + 1)


def _layer(archive: zipfile.ZipFile, stored: StoredLayer, sources: Sources) -> Layer:
    data, start = memoryview(_member(archive, stored.member, size := sum(each.size for each in stored.curves))), 0
    if len(data) < size:
        raise EmoticonError(f"damaged: {stored.member} is cut short")
    curves = {each.channel: _curve(each, data[start : (start := start + each.size)], stored) for each in stored.curves}
    clips = tuple(Clip(*sources[each.source], **_fields(each, _OF_A_CLIP)) for each in stored.clips)
    said = stored.words
    words = said.restored(_member(archive, stored.member + WORDS_SUFFIX, said.size)) if said else None
    return Layer(curves, clips=clips, words=words, **_fields(stored, _OF_A_LAYER))


def _curve(stored: StoredCurve, data: memoryview, layer: StoredLayer) -> Curve:
    lowest = -1 if layer.relative else channel_of(stored.channel).lowest
    damaged = EmoticonError(f"damaged: {stored.channel} is out of range")
    if stored.kind == "keys":
        keys = np.frombuffer(data, "<f8").reshape(-1, KEY_COLUMNS).copy()
        # A key that was set into a curve's overshoot lies outside the channel's range; the mix clamps it.
        sound = (np.abs(keys[:, VALUE]) <= 100) & (np.abs(keys[:, [SLOPE_IN, SLOPE_OUT]]) < _STEEPEST).all(axis=1)
        sound &= np.isin(keys[:, INTERPOLATION], list(Interpolation)) & (np.abs(keys[:, TICK]) <= MOST_TICKS)
        if not (sound.all() and (np.diff(keys[:, TICK]) > 0).all()):
            raise damaged
        return Keyed.of(keys)
    values = np.frombuffer(data, "<f4")
    if not lowest <= values.min() <= values.max() <= 1:
        raise damaged
    if stored.drawn_through:
        keyed = Keyed.through(np.column_stack([stored.drawn_through, values[stored.drawn_through]]))
        if np.abs(keyed.at(np.arange(len(values), dtype=np.float64)) - values).max() <= _ROUNDING:
            return keyed
    # A copy, or one curve would keep its whole layer in memory.
    return Sampled(values.copy())
