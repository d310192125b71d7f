"""The glTF container: JSON, buffers, and the arrays that accessors describe."""

import base64
import json
import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np
from numpy.typing import NDArray

from emoticon_app.errors import EmoticonError
from emoticon_app.files import blaming, check_size

Json = dict[str, Any]

MOST_FILE_BYTES = 2048 << 20
MOST_ELEMENTS = 30_000_000
COMPONENTS = {5120: "<i1", 5121: "<u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
JSON_CHUNK, BINARY_CHUNK = 0x4E4F534A, 0x004E4942
_READABLE_EXTENSIONS = {
    "EXT_meshopt_compression", "EXT_texture_webp", "KHR_draco_mesh_compression", "KHR_lights_punctual",
    "KHR_materials_pbrSpecularGlossiness", "KHR_materials_unlit", "KHR_mesh_quantization", "KHR_meshopt_compression",
    "KHR_texture_basisu", "KHR_texture_transform", "VRM", "VRMC_vrm", "VRMC_materials_mtoon", "VRMC_springBone",
    "KHR_materials_emissive_strength", "KHR_materials_transmission",
}  # fmt: skip


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """A file of the wrong structure fails in a look-up or a reshape; say so in one line."""
    with blaming(path):
        try:
            yield
        except UnicodeDecodeError as error:
            raise EmoticonError("not a glTF or GLB file") from error
        except (
            LookupError,
            TypeError,
            ValueError,
            AttributeError,
            ArithmeticError,
            RecursionError,
            struct.error,
        ) as error:
            raise EmoticonError(f"damaged, or not a glTF file ({type(error).__name__}: {error})") from error


@dataclass(frozen=True, eq=False)
class Document:
    path: Path
    json: Json
    buffers: list[bytes]

    def item(self, kind: str, index: int) -> Json:
        if not 0 <= index < len(self.json.get(kind, ())):
            raise EmoticonError(f"it refers to {kind}[{index}], which does not exist")
        item: Json = self.json[kind][index]
        return item

    def buffer_of(self, view: Json) -> int:
        if view.get("buffer") not in range(len(self.buffers)):
            raise EmoticonError(f"it refers to buffers[{view.get('buffer')}], which does not exist")
        return int(view["buffer"])

    def view(self, index: int) -> memoryview:
        view = self.item("bufferViews", index)
        start = view.get("byteOffset", 0)
        data = memoryview(self.buffers[self.buffer_of(view)])[start : start + view["byteLength"]]
        if len(data) != view["byteLength"]:
            raise EmoticonError("the file is cut short: a buffer view runs past its data")
        return data

    def image(self, index: int) -> bytes:
        image = self.item("images", index)
        return bytes(self.view(image["bufferView"])) if "bufferView" in image else _fetch(image["uri"], self.path)

    def array(self, index: int) -> NDArray[Any]:
        """(count, width), with sparse values applied and normalised integers made into floats."""
        accessor = self.item("accessors", index)
        kind, count, width = accessor["componentType"], accessor["count"], WIDTHS[accessor["type"]]
        if count > MOST_ELEMENTS:
            raise EmoticonError(f"an array has {count:,} elements; the limit is {MOST_ELEMENTS:,}")
        values = np.zeros((count, width), COMPONENTS[kind])
        if "bufferView" in accessor:
            values[:] = self._stored(accessor, kind, count, width)
        if "sparse" in accessor:
            rows, replacements = self._sparse(accessor)
            values[rows] = replacements
        return _checked(values, accessor)

    def nonzero_rows(self, index: int, count: int) -> tuple[NDArray[np.intp], NDArray[Any]]:
        """The rows of a morph target that move, and their values. A sparse target is never spread out."""
        accessor = self.item("accessors", index)
        if accessor["count"] != count:
            raise EmoticonError(f"a shape has {accessor['count']} vertices, but its mesh has {count}")
        if "bufferView" in accessor:
            rows, values = np.arange(count), self.array(index)
        elif "sparse" in accessor:
            rows, values = self._sparse(accessor)
            values = _checked(values, accessor)
        else:
            return np.zeros(0, np.intp), np.zeros((0, WIDTHS[accessor["type"]]))
        moving = np.abs(values) @ np.ones(values.shape[1], np.float32) > 0
        return (rows, values) if moving.all() else (rows[moving], values[moving])

    def _sparse(self, accessor: Json) -> tuple[NDArray[np.intp], NDArray[Any]]:
        sparse = accessor["sparse"]
        rows = self._stored(sparse["indices"], sparse["indices"]["componentType"], sparse["count"], 1)
        values = self._stored(sparse["values"], accessor["componentType"], sparse["count"], WIDTHS[accessor["type"]])
        return rows[:, 0].astype(np.intp), values

    def _stored(self, place: Json, kind: int, count: int, width: int) -> NDArray[Any]:
        dtype = np.dtype(COMPONENTS[kind])
        stride = self.item("bufferViews", place["bufferView"]).get("byteStride") or dtype.itemsize * width
        data = self.view(place["bufferView"])
        return np.ndarray((count, width), dtype, data, place.get("byteOffset", 0), (stride, dtype.itemsize))


def _checked(values: NDArray[Any], accessor: Json) -> NDArray[Any]:
    if values.dtype.kind == "f" and not np.isfinite(values).all():
        raise EmoticonError("an array holds NaN or infinity")
    if accessor.get("normalized"):
        return np.asarray(np.maximum(values.astype(np.float32) / np.iinfo(values.dtype).max, -1))
    return values


def read_document(path: Path) -> Document:
    with reading(path):
        check_size(path, MOST_FILE_BYTES)
        data = path.read_bytes()
        chunks = _chunks(data) if data[:4] == b"glTF" else {JSON_CHUNK: data}
        content = _with_whole_characters(json.loads(chunks[JSON_CHUNK]))
        if unknown := sorted(set(content.get("extensionsRequired", ())) - _READABLE_EXTENSIONS):
            raise EmoticonError(f"it needs {unknown[0]}, which EmotiCon cannot read; export it without that")
        buffers = [_buffer(buffer, path, chunks) for buffer in content.get("buffers", ())]
        return Document(path, content, buffers)


def _with_whole_characters(content: Json) -> Json:
    """An exporter that shortens names can cut an emoji in half, and no file or terminal takes the half."""
    text, halves = re.subn("[\ud800-\udfff]", "\N{REPLACEMENT CHARACTER}", json.dumps(content, ensure_ascii=False))
    return dict(json.loads(text)) if halves else content


def _buffer(buffer: Json, path: Path, chunks: dict[int, bytes]) -> bytes:
    if any(each.get("fallback") for each in buffer.get("extensions", {}).values()):
        return b""  # meshopt's place for what it unpacks
    if "uri" not in buffer and BINARY_CHUNK not in chunks:
        raise EmoticonError("a buffer is missing: it has no file, and this file holds no data")
    return _fetch(buffer["uri"], path) if "uri" in buffer else chunks[BINARY_CHUNK]


def _chunks(data: bytes) -> dict[int, bytes]:
    chunks, start = dict[int, bytes](), 12
    while start < len(data) and len(chunks) < 2:
        length, kind = struct.unpack_from("<II", data, start)
        chunks[kind] = data[start + 8 : start + 8 + length]
        if len(chunks[kind]) < length:
            raise EmoticonError("the file is cut short")
        start += 8 + length
    return chunks


def _fetch(uri: str, owner: Path) -> bytes:
    if uri.startswith("data:"):
        return base64.b64decode(uri.partition(",")[2])
    folder = owner.parent.resolve()
    path = (folder / unquote(uri)).resolve()
    if "://" in uri or not path.is_relative_to(folder):
        raise EmoticonError(f"it refers to {uri!r}; a rig may only use files in or below its own folder")
    with blaming(Path(path.name)):
        if path.exists() and not path.is_file():
            raise EmoticonError("not an ordinary file")
        check_size(path, MOST_FILE_BYTES)
        return path.read_bytes()
