"""Undoes meshopt, Draco and KTX2, so that the reader and every export see plain glTF."""

import io
import logging
from typing import Any

import numpy as np
from PIL import Image

from emoticon_app.errors import EmoticonError
from emoticon_app.extras import missing_extra
from emoticon_app.formats.rigs.gltf.document import COMPONENTS, MOST_FILE_BYTES, WIDTHS, Document, Json
from emoticon_app.formats.rigs.gltf.pruning import compacted
from emoticon_app.formats.rigs.gltf.writer import INDEX_BUFFER, VERTEX_BUFFER
from emoticon_app.rig.structure.material import MOST_TEXTURE_PIXELS

log = logging.getLogger(__name__)

_STAND_INS = {
    "baseColorTexture": (190, 180, 170),
    "normalTexture": (128, 128, 255),
    "emissiveTexture": (0, 0, 0),
    "metallicRoughnessTexture": (255, 180, 0),
    "occlusionTexture": (255, 255, 255),
}

_MESHOPT = ("EXT_meshopt_compression", "KHR_meshopt_compression")
_DRACO, _KTX2 = "KHR_draco_mesh_compression", "KHR_texture_basisu"


def uncompressed(document: Document) -> Document:
    content, names = document.json, (*_MESHOPT, _DRACO, _KTX2)
    if not any(name in content.get(key, ()) for name in names for key in ("extensionsUsed", "extensionsRequired")):
        return document
    _meshopt(document)
    for primitive in (each for mesh in content.get("meshes", ()) for each in mesh["primitives"]):
        if packed := _take_extension(primitive, _DRACO):
            _draco(document, primitive, packed)
    for texture in content.get("textures", ()):
        if packed := _take_extension(texture, _KTX2):
            _ktx2(document, texture, packed["source"])
    for key in ("extensionsUsed", "extensionsRequired"):
        if kept := [name for name in content.pop(key, ()) if name not in names]:
            content[key] = kept
    return compacted(document, content)


def _take_extension(owner: Json, *names: str) -> Any:
    found = [owner["extensions"].pop(name) for name in names if name in owner.get("extensions", ())]
    if owner.get("extensions") == {}:
        del owner["extensions"]
    return found[0] if found else None


def _stored(document: Document, data: bytes) -> Json:
    document.buffers.append(data)
    return {"buffer": len(document.buffers) - 1, "byteOffset": 0, "byteLength": len(data)}


def _new_view(document: Document, data: bytes, **more: int) -> int:
    document.json["bufferViews"].append(_stored(document, data) | more)
    return len(document.json["bufferViews"]) - 1


def _meshopt(document: Document) -> None:
    views = [
        (view, packed) for view in document.json.get("bufferViews", ()) if (packed := _take_extension(view, *_MESHOPT))
    ]
    if any(min(each["count"], each["byteStride"]) < 1 for _, each in views):
        raise EmoticonError("damaged: a compressed buffer has no size")
    if sum(each["count"] * each["byteStride"] for _, each in views) > MOST_FILE_BYTES:
        raise EmoticonError(f"it unpacks to more than the limit of {MOST_FILE_BYTES >> 20} MB")
    for view, each in views:
        import meshopt

        data = document.buffers[each["buffer"]][each.get("byteOffset", 0) :][: each["byteLength"]]
        try:
            plain = meshopt.decode_gltf_buffer(
                bytes(data), each["count"], each["byteStride"], each["mode"], each.get("filter")
            )
        except Exception as error:  # the decoder has no exception of its own
            raise EmoticonError(f"damaged meshopt data ({error})") from error
        view.update(
            _stored(
                document,
                plain.astype(f"<u{each['byteStride']}" if each["mode"] != "ATTRIBUTES" else plain.dtype).tobytes(),
            )
        )


def _draco(document: Document, primitive: Json, packed: Json) -> None:
    import DracoPy

    try:
        mesh = DracoPy.decode(bytes(document.view(packed["bufferView"])))
    except Exception as error:  # likewise
        raise EmoticonError(f"damaged Draco data ({error})") from error
    arrays = {
        primitive["attributes"][name]: mesh.get_attribute_by_unique_id(number)["data"]
        for name, number in packed["attributes"].items()
    }
    if "WEIGHTS_0" in packed["attributes"] and "JOINTS_1" not in packed["attributes"]:
        # Quantising leaves them a little off 1, which the format forbids.
        weights = arrays[place := primitive["attributes"]["WEIGHTS_0"]]
        arrays[place] = (
            weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-9) if weights.dtype.kind == "f" else weights
        )
    for index, values in (arrays | {primitive["indices"]: np.asarray(mesh.faces)}).items():
        accessor = document.item("accessors", index)
        rows = np.asarray(values).astype(COMPONENTS[accessor["componentType"]]).reshape(-1, WIDTHS[accessor["type"]])
        data, use = rows.view(np.uint8), {"target": INDEX_BUFFER}
        if index in arrays:
            data = np.pad(data, ((0, 0), (0, -data.shape[1] % 4)))
            use = {"target": VERTEX_BUFFER, "byteStride": data.shape[1]}
        accessor.update(bufferView=_new_view(document, data.tobytes(), **use), byteOffset=0, count=len(rows))
        if "min" in accessor:
            accessor.update(min=rows.min(axis=0).tolist(), max=rows.max(axis=0).tolist())


def _stand_in(document: Document, texture: Json) -> tuple[int, int, int]:
    """A colour that does no harm in the texture's use: no bumps, no glow, no metal and no shadow."""
    for material in document.json.get("materials", ()):
        references = material | material.get("pbrMetallicRoughness", {})
        for use, colour in _STAND_INS.items():
            if use in references and document.item("textures", references[use]["index"]) is texture:
                return colour
    return _STAND_INS["baseColorTexture"]


def _ktx2(document: Document, texture: Json, index: int) -> None:
    """The image becomes a PNG: its own picture, or a flat colour where that cannot be had."""
    image = document.item("images", index)
    texture.setdefault("source", index)
    if image.get("mimeType") == "image/png":
        return
    try:
        try:
            import opengl_basisu
        except ImportError as error:
            raise missing_extra("KTX2", "ktx2") from error
        packed = opengl_basisu.open(document.image(index))
        if packed.width * packed.height > MOST_TEXTURE_PIXELS:
            raise ValueError("it has more pixels than 8192 x 8192")
        pixels = packed.transcode(opengl_basisu.Target.RGBA8).data
        picture = Image.frombytes("RGBA", (packed.width, packed.height), bytes(pixels))
    except (EmoticonError, ValueError) as error:
        log.warning("%s: a texture shows as flat colour: %s", document.path, error)
        picture = Image.new("RGB", (1, 1), _stand_in(document, texture))
    picture.save(encoded := io.BytesIO(), "PNG", compress_level=1)
    image.pop("uri", None)
    image.update(bufferView=_new_view(document, encoded.getvalue()), mimeType="image/png")
