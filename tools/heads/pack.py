"""Writes pieces and their shapes as one plain GLB."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from emoticon_app.formats.rigs.gltf.document import Json
from emoticon_app.formats.rigs.gltf.reader import DETAIL, DRAFT
from emoticon_app.formats.rigs.gltf.writer import COMPONENT_CODES, INDEX_BUFFER, TYPE_NAMES, VERTEX_BUFFER, GlbWriter
from emoticon_app.rig.naming.helper_shapes import find_helper_shapes
from emoticon_app.saving import replacing
from tools.heads.draft import stand_ins
from tools.heads.head import Change
from tools.heads.mesh import Array, ramp, unit, vertex_normals
from tools.heads.piece import Piece

CREDIT = "CC0. Built by EmotiCon from MakeHuman's base mesh and targets and Mika Suominen's Face Units, both CC0."
_METRES = 0.001


def differences(piece: Piece, shapes: dict[str, Change]) -> tuple[Array, list[Array]]:
    """The resting state, and what each shape adds. A helper shape adds only what its parents do not."""
    rest = piece.state(Change())
    added = [piece.state(change) - rest for change in shapes.values()]
    in_betweens, correctives = find_helper_shapes(list(shapes))
    for between in in_betweens:
        added[between.shape] -= added[between.parent] * between.stops[1]
    for corrective in correctives:
        added[corrective.shape] -= sum(added[parent] for parent in corrective.parents)
    return rest, added


def write_head(path: Path, pieces: list[Piece], shapes: dict[str, Change], portrait: Sequence[float]) -> None:
    asset = {"version": "2.0", "generator": "EmotiCon tools.heads", "copyright": CREDIT}
    writer = GlbWriter(
        {"asset": asset, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"name": path.stem, "mesh": 0}]}
    )
    writer.json["scenes"][0]["extras"] = {"emoticon": {"portrait": list(portrait)}}
    writer.add("samplers", {"magFilter": 9729, "minFilter": 9987})
    primitives = [_primitive(writer, piece, shapes) for piece in pieces]
    writer.add("meshes", {"name": path.stem, "primitives": primitives, "extras": {"targetNames": list(shapes)}})
    with replacing(path) as file:
        writer.write(file)


def _primitive(writer: GlbWriter, piece: Piece, shapes: dict[str, Change]) -> Json:
    rest, added = differences(piece, shapes)
    normals = vertex_normals(rest[:, :3], piece.triangles) if piece.normals is None else piece.normals
    normals = np.where(np.linalg.norm(normals, axis=1, keepdims=True) > 0.5, unit(normals), (0, 0, 1))
    columns = {"POSITION": rest[:, :3] * _METRES, "NORMAL": normals, DETAIL: rest[:, 3:], "TEXCOORD_0": piece.uvs}
    attributes = {
        name: writer.add_array(values.astype(np.float32), VERTEX_BUFFER, bounds=name == "POSITION")
        for name, values in columns.items()
        if values is not None and values.any()
    }
    if piece.colours is not None:
        attributes["COLOR_0"] = writer.add_array((piece.colours.clip(0, 1) * 65535).astype(np.uint16), VERTEX_BUFFER)
        writer.json["accessors"][-1]["normalized"] = True

    if piece.material.shading == "skin" and piece.uvs is not None:
        kept = [vertex for name, line in piece.landmarks.items() if name != "brows" for vertex in line]
        draft = stand_ins(piece.triangles, rest, added, piece.uvs, piece.colours, kept)
        # As wide as the detail, since Blender's importer mixes up custom attributes and fails if their widths differ.
        attributes[DRAFT] = writer.add_array(np.outer(draft, (1, 0, 0, 0)).astype(np.float32), VERTEX_BUFFER)

    targets = []
    for difference in added:
        # Fading the faintest motion out, rather than cutting it off, leaves no step in the shading.
        offsets = difference[:, :3] * ramp(0.02, 0.07, np.linalg.norm(difference[:, :3], axis=1, keepdims=True))
        target = {"POSITION": add_sparse(writer, (offsets * _METRES).astype(np.float32))}
        if DETAIL in attributes:
            faintest = 0.012 if piece.material.shading == "skin" else 0.002
            detail = difference[:, 3:] * (np.abs(difference[:, 3:]).max(axis=1, keepdims=True) > faintest)
            target[DETAIL] = add_sparse(writer, (detail.clip(-1, 1) * 32767).astype(np.int16))
        targets.append(target)
    indices = writer.add_array(piece.triangles.astype(np.uint16).ravel(), INDEX_BUFFER)
    primitive = {"attributes": attributes, "indices": indices, "targets": targets, "material": _material(writer, piece)}
    return primitive | ({"extras": {"landmarks": piece.landmarks}} if piece.landmarks else {})


def add_sparse(writer: GlbWriter, values: Array) -> int:
    accessor: Json = {
        "componentType": COMPONENT_CODES[values.dtype],
        "count": len(values),
        "type": TYPE_NAMES[values.shape[1]],
    }
    if values.dtype.kind == "f":
        accessor |= {"min": values.min(axis=0).tolist(), "max": values.max(axis=0).tolist()}
    else:
        accessor["normalized"] = True
    moved = np.flatnonzero(values.any(axis=1)).astype(np.uint16)
    if len(moved):
        accessor["sparse"] = {
            "count": len(moved),
            "indices": {"bufferView": writer.add_view(moved.tobytes()), "componentType": COMPONENT_CODES[moved.dtype]},
            "values": {"bufferView": writer.add_view(values[moved].tobytes())},
        }
    return writer.add("accessors", accessor)


def _material(writer: GlbWriter, piece: Piece) -> int:
    material, textures = piece.material, dict[str, Json]()
    for role, data in material.textures.items():
        kind = "image/png" if data.startswith(b"\x89PNG") else "image/jpeg"
        image = writer.add(
            "images", {"name": f"{piece.name}_{role}", "mimeType": kind, "bufferView": writer.add_view(data)}
        )
        textures[role] = {"index": writer.add("textures", {"source": image, "sampler": 0})}
    surface: Json = {
        "baseColorFactor": list(material.colour),
        "metallicFactor": 0,
        "roughnessFactor": material.roughness,
    }
    entry: Json = {"name": piece.name, "alphaMode": material.alpha, "doubleSided": material.double_sided}
    if "colour" in textures:
        surface["baseColorTexture"] = textures.pop("colour")
    if "normal" in textures:
        entry["normalTexture"] = textures.pop("normal")
    hints = {"shading": material.shading, **textures}
    return writer.add("materials", entry | {"pbrMetallicRoughness": surface, "extras": {"emoticon": hints}})
