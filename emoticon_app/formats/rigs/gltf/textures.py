"""What a material's reference to a texture means: an image, how it wraps, and where it lies on the mesh."""

import math
from dataclasses import dataclass

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.formats.rigs.gltf.document import Document, Json
from emoticon_app.formats.rigs.gltf.material_fields import MOST, Fields
from emoticon_app.rig.structure.material import Sampling, Wrap

_WRAPS: dict[int, Wrap] = {33071: "clamp", 33648: "mirror"}
_NEAREST = 9728


@dataclass(frozen=True)
class UvSource:
    """One of a mesh's sets of coordinates, with KHR_texture_transform's change to it."""

    number: int = 0
    offset: tuple[float, ...] = (0, 0)
    rotation: float = 0
    scale: tuple[float, ...] = (1, 1)

    def of(self, document: Document, attributes: Json) -> Floats:
        uvs = np.zeros((document.item("accessors", attributes["POSITION"])["count"], 2), np.float32)
        # Some exporters drop a set, and leave the materials that name it.
        if (accessor := attributes.get(f"TEXCOORD_{self.number}", attributes.get("TEXCOORD_0"))) is not None:
            uvs[:] = document.array(accessor)
        cos, sin = math.cos(self.rotation), math.sin(self.rotation)
        change = (np.array([[cos, sin], [-sin, cos]]) * self.scale).astype(np.float32)
        return np.asarray(uvs @ change.T + np.array(self.offset, np.float32), np.float32)


def uv_source(reference: Fields) -> UvSource:
    change = reference.within("extensions", "KHR_texture_transform")
    return UvSource(
        int(change.number("texCoord", reference.number("texCoord", 0, 0, MOST), 0, MOST)),
        change.numbers("offset", (0, 0), -MOST),
        change.number("rotation", 0, -MOST, MOST),
        change.numbers("scale", (1, 1), -MOST),
    )


def image_index(texture: Fields) -> int | None:
    source: int | None = (texture.within("extensions", "EXT_texture_webp") or texture).get("source")
    return source


def read_sampling(document: Document, texture: Fields, uv_set: int) -> Sampling:
    index = texture.get("sampler")
    known = index in range(len(document.json.get("samplers", ())))
    sampler = document.item("samplers", index) if known else {}
    across, down = (_WRAPS.get(sampler.get(key, 0), "repeat") for key in ("wrapS", "wrapT"))
    return Sampling(uv_set, (across, down), sampler.get("magFilter") == _NEAREST)
