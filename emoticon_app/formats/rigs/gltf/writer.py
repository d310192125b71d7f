"""Assembles a GLB: from nothing, or from a rig's own document."""

import base64
import copy
import json
import logging
import struct
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from emoticon_app.errors import EmoticonError
from emoticon_app.files import suffix_of_image
from emoticon_app.formats.rigs.gltf.document import BINARY_CHUNK, COMPONENTS, JSON_CHUNK, WIDTHS, Document, Json

log = logging.getLogger(__name__)

VERTEX_BUFFER, INDEX_BUFFER = 34962, 34963
COMPONENT_CODES = {np.dtype(name): code for code, name in COMPONENTS.items()}
TYPE_NAMES = {width: name for name, width in WIDTHS.items()}


class GlbWriter:
    def __init__(self, content: Json) -> None:
        self.json = content
        self._blocks: list[bytes | memoryview] = []
        self._length = 0

    def add(self, kind: str, item: Json) -> int:
        self.json.setdefault(kind, []).append(item)
        return len(self.json[kind]) - 1

    def add_block(self, data: bytes | memoryview) -> int:
        start = self._length
        self._blocks += [data, bytes(-len(data) % 4)]
        self._length += len(data) + -len(data) % 4
        return start

    def add_view(self, data: bytes | memoryview, target: int | None = None) -> int:
        view = {"buffer": 0, "byteOffset": self.add_block(data), "byteLength": len(data)}
        return self.add("bufferViews", view | ({"target": target} if target else {}))

    def add_array(self, values: NDArray[Any], target: int | None = None, *, bounds: bool = False) -> int:
        values = np.ascontiguousarray(values).reshape(len(values), -1)
        accessor: Json = {
            "bufferView": self.add_view(values.data.cast("B"), target),
            "componentType": COMPONENT_CODES[values.dtype],
            "count": len(values),
            "type": TYPE_NAMES[values.shape[1]],
        }
        if bounds:
            accessor |= {"min": values.min(axis=0).tolist(), "max": values.max(axis=0).tolist()}
        return self.add("accessors", accessor)

    def buffer(self) -> bytes:
        return b"".join(self._blocks)

    def write(self, file: BinaryIO) -> None:
        self.json["buffers"] = [{"byteLength": self._length}]
        text = json.dumps(self.json, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        total = 28 + len(text) + self._length
        if total >= 1 << 32:
            raise EmoticonError("a GLB cannot pass 4 GB; export at a lower frame rate")
        file.write(struct.pack("<4sIIII", b"glTF", 2, total, len(text), JSON_CHUNK) + text)
        file.write(struct.pack("<II", self._length, BINARY_CHUNK))
        file.writelines(self._blocks)

    def write_as_text(self, file: BinaryIO) -> None:
        """A `.gltf` that needs no other file."""
        uri = "data:application/octet-stream;base64," + base64.b64encode(self.buffer()).decode()
        file.write(json.dumps(self.json | {"buffers": [{"byteLength": self._length, "uri": uri}]}, indent=1).encode())


def self_contained(document: Document) -> GlbWriter:
    writer = GlbWriter(copy.deepcopy(document.json))
    starts = [writer.add_block(buffer) for buffer in document.buffers]
    for view in writer.json.get("bufferViews", ()):
        view.update(byteOffset=view.get("byteOffset", 0) + starts[document.buffer_of(view)], buffer=0)
    for index, image in enumerate(writer.json.get("images", ())):
        if "uri" not in image:
            continue
        try:
            data = document.image(index)
        except EmoticonError as error:
            log.warning("a texture stays outside the GLB: %s", error)
            continue
        del image["uri"]
        image.update(bufferView=writer.add_view(data), mimeType=f"image/{suffix_of_image(data)[1:]}")
    return writer
