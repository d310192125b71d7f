"""`.emotake`: a zip of `take.json`, one array of little-endian float32 per layer, and perhaps a FLAC."""

import json
import zipfile
import zlib
from pathlib import Path
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field

from emoticon_app.channels.fields import ChannelName
from emoticon_app.channels.names import INDEX, LOWEST
from emoticon_app.channels.ticks import MOST_HOURS, MOST_TICKS
from emoticon_app.emotion.circumplex import Circumplex
from emoticon_app.errors import EmoticonError
from emoticon_app.facs.expressions import ExpressionTable
from emoticon_app.facs.recipe import Recipe
from emoticon_app.files import blaming, replacing
from emoticon_app.tables import Table, Versioned, validated
from emoticon_app.takes.take import MOST_LAYERS, Layer, Marker, Sound, Take

TAKE_SUFFIX = ".emotake"
MOST_UNPACKED_BYTES = 4096 << 20
_MOST_INDEX_BYTES = 64 << 20
_INDEX, _SOUND = "take.json", "sound.flac"
Ticks = Annotated[int, Field(ge=0, le=MOST_TICKS)]
Length = Annotated[int, Field(ge=1, le=MOST_TICKS)]


class StoredRecipe(Table):
    expressions: ExpressionTable
    circumplex: Circumplex
    partner: ExpressionTable | None = None

    @classmethod
    def of(cls, recipe: Recipe) -> Self:
        return cls(expressions=recipe.table, circumplex=recipe.circumplex, partner=recipe.partner_table)

    def restored(self) -> Recipe:
        return Recipe(self.expressions, self.circumplex, self.partner)


class _StoredLayer(Table):
    channels: tuple[ChannelName, ...]
    length: Length
    name: str
    start: Ticks
    fade_in: Ticks
    fade_out: Ticks
    replaces: frozenset[ChannelName]
    gain: Annotated[float, Field(ge=0, le=10)]
    muted: bool
    soloed: bool
    keys: dict[ChannelName, Annotated[list[Ticks], Field(min_length=1)]]  # their values are in the curve
    journal: str


_AS_THEY_ARE = tuple(_StoredLayer.model_fields.keys() - {"channels", "keys"})


class _StoredSound(Table):
    name: str
    length: Length
    skip: Ticks


class _StoredTake(Versioned):
    tick_rate: Literal[120] = 120
    recipe: StoredRecipe
    layers: Annotated[tuple[_StoredLayer, ...], Field(max_length=MOST_LAYERS)]
    sound: _StoredSound | None
    markers: tuple[tuple[Ticks, str], ...]
    starred: bool


def write_take(take: Take, path: Path) -> None:
    layers = [
        {name: getattr(layer, name) for name in _AS_THEY_ARE}
        | {"channels": layer.channels, "keys": {name: keys[:, 0].tolist() for name, keys in layer.keys.items()}}
        for layer in take.layers
    ]
    sound = take.sound and {name: getattr(take.sound, name) for name in _StoredSound.model_fields}
    markers = [(marker.tick, marker.text) for marker in take.markers]
    content = {"recipe": StoredRecipe.of(take.recipe), "layers": layers, "sound": sound, "markers": markers}
    with replacing(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        index = validated(_StoredTake, content | {"starred": take.starred})
        _check_limits(index, len(take.sound.flac) if take.sound else 0)
        archive.writestr(_INDEX, index.model_dump_json())
        for number, layer in enumerate(take.layers):
            with archive.open(f"layers/{number}.f32", "w", force_zip64=True) as member:
                for channel in layer.channels:
                    member.write(layer.curves[channel].astype("<f4").tobytes())
        if take.sound:
            archive.writestr(_SOUND, take.sound.flac, zipfile.ZIP_STORED)


def read_take(path: Path) -> Take:
    with blaming(path):
        try:
            with zipfile.ZipFile(path) as archive:
                index = validated(_StoredTake, json.loads(_member(archive, _INDEX, _MOST_INDEX_BYTES)))
                sound_bytes = archive.getinfo(_SOUND).file_size if index.sound else 0
                _check_limits(index, sound_bytes)
                layers = tuple(_layer(archive, number, layer) for number, layer in enumerate(index.layers))
                sound = Sound(flac=_member(archive, _SOUND, sound_bytes), **dict(index.sound)) if index.sound else None
        except (zipfile.BadZipFile, zlib.error, LookupError, ValueError, EOFError, RuntimeError) as error:
            raise EmoticonError(f"damaged, or not a take ({error})") from error
        markers = tuple(Marker(*marker) for marker in index.markers)
        return Take(layers, index.recipe.restored(), sound, markers, index.starred)


def _check_limits(index: _StoredTake, sound_bytes: int) -> None:
    if sound_bytes + sum(4 * layer.length * len(layer.channels) for layer in index.layers) > MOST_UNPACKED_BYTES:
        raise EmoticonError(f"the take unpacks to more than the limit of {MOST_UNPACKED_BYTES >> 20} MB")
    if any(layer.start + layer.length > MOST_TICKS for layer in index.layers):
        raise EmoticonError(f"the take is longer than the limit of {MOST_HOURS} hours")


def _member(archive: zipfile.ZipFile, name: str, most_bytes: int) -> bytes:
    if archive.getinfo(name).file_size > most_bytes:
        raise EmoticonError(f"damaged: {name} is larger than it may be")
    with archive.open(name) as member:
        return member.read(most_bytes + 1)


def _layer(archive: zipfile.ZipFile, number: int, stored: _StoredLayer) -> Layer:
    shape = len(stored.channels), stored.length
    values = np.frombuffer(_member(archive, f"layers/{number}.f32", 4 * shape[0] * shape[1]), "<f4").reshape(shape)
    curves = dict(zip(stored.channels, values, strict=True))
    if not all(LOWEST[INDEX[name]] <= curve.min() <= curve.max() <= 1 for name, curve in curves.items()):
        raise EmoticonError(f"damaged: layer {number + 1} has values out of range")
    ticks = {name: np.unique(each) for name, each in stored.keys.items()}
    keys = {name: np.column_stack([at, curves[name][at]]).astype(np.float64) for name, at in ticks.items()}
    return Layer(curves, keys=keys, **{name: getattr(stored, name) for name in _AS_THEY_ARE})
