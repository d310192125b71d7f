"""Makes a glTF document from plain arrays, so that other formats share the glTF reader and exporter."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from emoticon_app.files import suffix_of_image
from emoticon_app.formats.rigs.gltf.document import Document, Json
from emoticon_app.formats.rigs.gltf.writer import INDEX_BUFFER, VERTEX_BUFFER, GlbWriter

Array = NDArray[Any]
Sparse = tuple[Array, Array]  # the vertices that move, in order, and their offsets


class Builder(GlbWriter):
    def __init__(self) -> None:
        super().__init__({"asset": {"version": "2.0", "generator": "EmotiCon"}, "scene": 0, "scenes": [{"nodes": []}]})
        self._textures: dict[bytes, int] = {}

    def add_root(self, node: Json) -> int:
        self.json["scenes"][0]["nodes"].append(index := self.add("nodes", node))
        return index

    def add_material(
        self,
        name: str,
        colour: list[float],
        image: bytes | None = None,
        alpha: str = "OPAQUE",
        *,
        normal: bytes | None = None,
        emission: Sequence[float] = (0, 0, 0),
        emission_image: bytes | None = None,
    ) -> int:
        surface: Json = {"baseColorFactor": colour, "metallicFactor": 0, "roughnessFactor": 0.6}
        material: Json = {"name": name, "pbrMetallicRoughness": surface, "alphaMode": alpha, "doubleSided": True}
        if image:
            surface["baseColorTexture"] = self.add_texture(image)
        if normal:
            material["normalTexture"] = self.add_texture(normal)
        if any(emission):
            material["emissiveFactor"] = list(emission)
            if emission_image:
                material["emissiveTexture"] = self.add_texture(emission_image)
        return self.add("materials", material)

    def add_texture(self, image: bytes) -> Json:
        """A material's reference to it. An image is stored once, however many use it."""
        if image not in self._textures:
            stored = {"bufferView": self.add_view(image), "mimeType": f"image/{suffix_of_image(image)[1:]}"}
            self._textures[image] = self.add("textures", {"source": self.add("images", stored)})
        return {"index": self._textures[image]}

    def add_mesh(
        self,
        name: str,
        attributes: Mapping[str, Array],
        parts: Mapping[int, Array],
        shapes: Mapping[str, Sparse],
        weights: Mapping[str, float] | None = None,
    ) -> int:
        """`parts` has each material's triangles. Each part takes the vertices that it uses, in their order."""
        primitives = []
        for material, triangles in parts.items():
            used, corners = np.unique(triangles, return_inverse=True)
            place = np.full(len(attributes["POSITION"]), -1)
            place[used] = np.arange(len(used))
            primitive: Json = {
                "attributes": {
                    key: self.add_array(values[used], VERTEX_BUFFER, bounds=key == "POSITION")
                    for key, values in attributes.items()
                },
                "indices": self.add_array(corners.astype(np.uint32).ravel(), INDEX_BUFFER),
                "material": material,
            }
            targets = [
                {"POSITION": self._add_sparse(len(used), place[rows][place[rows] >= 0], offsets[place[rows] >= 0])}
                for rows, offsets in shapes.values()
            ]
            primitives.append(primitive | ({"targets": targets} if targets else {}))
        named = {"extras": {"targetNames": list(shapes)}, "weights": [(weights or {}).get(each, 0) for each in shapes]}
        return self.add("meshes", {"name": name, "primitives": primitives} | (named if shapes else {}))

    def document(self, path: Path) -> Document:
        return Document(path, self.json, [self.buffer()])

    def _add_sparse(self, count: int, rows: Array, offsets: Array) -> int:
        offsets = offsets.astype(np.float32)
        spread = np.vstack([offsets, np.zeros((int(len(rows) < count), 3), np.float32)])
        accessor: Json = {"componentType": 5126, "count": count, "type": "VEC3"}
        accessor |= {"min": spread.min(axis=0).tolist(), "max": spread.max(axis=0).tolist()}
        if len(rows):
            indices = {"bufferView": self.add_view(rows.astype(np.uint32).tobytes()), "componentType": 5125}
            accessor["sparse"] = {
                "count": len(rows),
                "indices": indices,
                "values": {"bufferView": self.add_view(offsets.tobytes())},
            }
        return self.add("accessors", accessor)


def sparse(offsets: Array) -> Sparse:
    rows = np.flatnonzero(offsets.any(axis=1))
    return rows, offsets[rows]
