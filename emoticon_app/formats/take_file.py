"""`.emotake`: a zip of `take.json` and one array of little-endian float32 per layer."""

import json
import zipfile
import zlib
from pathlib import Path
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field

from emoticon_app.channels.names import LOWEST, check_channel
from emoticon_app.channels.ticks import MOST_TICKS
from emoticon_app.emotion.circumplex import Circumplex
from emoticon_app.errors import EmoticonError
from emoticon_app.facs.expressions import ExpressionTable
from emoticon_app.facs.recipe import Recipe
from emoticon_app.files import blaming, replacing
from emoticon_app.tables import MOST_TABLE_BYTES, Table, Versioned, validated
from emoticon_app.takes.take import Layer, Take

TAKE_SUFFIX = ".emotake"
MOST_UNPACKED_BYTES = 2048 << 20
_INDEX = "take.json"


class StoredRecipe(Table):
    expressions: ExpressionTable
    circumplex: Circumplex

    @classmethod
    def of(cls, recipe: Recipe) -> Self:
        return cls(expressions=recipe.table, circumplex=recipe.circumplex)

    def restored(self) -> Recipe:
        return Recipe(self.expressions, self.circumplex)


class _StoredLayer(Table):
    channels: tuple[str, ...]
    ticks: Annotated[int, Field(ge=1, le=MOST_TICKS)]


class _StoredTake(Versioned):
    tick_rate: Literal[120] = 120
    recipe: StoredRecipe
    layers: Annotated[tuple[_StoredLayer, ...], Field(min_length=1, max_length=1000)]


def write_take(take: Take, path: Path) -> None:
    layers = tuple(_StoredLayer(channels=layer.channels, ticks=layer.length) for layer in take.layers)
    index = _StoredTake(recipe=StoredRecipe.of(take.recipe), layers=layers)
    with replacing(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        _check_size(index)
        archive.writestr(_INDEX, index.model_dump_json(indent=1))
        for number, layer in enumerate(take.layers):
            archive.writestr(f"layers/{number}.f32", layer.values.astype("<f4", copy=False).tobytes())


def read_take(path: Path) -> Take:
    with blaming(path):
        try:
            with zipfile.ZipFile(path) as archive:
                index = validated(_StoredTake, json.loads(_member(archive, _INDEX, MOST_TABLE_BYTES)))
                _check_size(index)
                layers = tuple(_layer(archive, number, layer) for number, layer in enumerate(index.layers))
        except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, EOFError, RuntimeError) as error:
            raise EmoticonError(f"damaged, or not a take ({error})") from error
        return Take(layers, index.recipe.restored())


def _check_size(index: _StoredTake) -> None:
    if sum(4 * layer.ticks * len(layer.channels) for layer in index.layers) > MOST_UNPACKED_BYTES:
        raise EmoticonError(f"the take unpacks to more than the limit of {MOST_UNPACKED_BYTES >> 20} MB")


def _member(archive: zipfile.ZipFile, name: str, most_bytes: int) -> bytes:
    if archive.getinfo(name).file_size > most_bytes:
        raise EmoticonError(f"damaged: {name} is larger than it may be")
    with archive.open(name) as member:
        return member.read(most_bytes + 1)


def _layer(archive: zipfile.ZipFile, number: int, stored: _StoredLayer) -> Layer:
    shape = stored.ticks, len(stored.channels)
    data = _member(archive, f"layers/{number}.f32", 4 * shape[0] * shape[1])
    layer = Layer(tuple(map(check_channel, stored.channels)), np.frombuffer(data, "<f4").reshape(shape))
    if not ((layer.values >= LOWEST[layer.columns]) & (layer.values <= 1)).all():
        raise EmoticonError(f"damaged: layer {number + 1} has values out of range")
    return layer
