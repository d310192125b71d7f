"""Takes morph targets or whole meshes out of a glTF, and the data that only they used."""

import copy
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from emoticon_app.formats.rigs.gltf.document import Document, Json, reading
from emoticon_app.formats.rigs.gltf.scene import default_weights, target_names, written_names
from emoticon_app.formats.rigs.gltf.vrm import renumber_binds
from emoticon_app.formats.rigs.gltf.writer import VERTEX_BUFFER, GlbWriter

_SPECK = np.array([[0, 0, 0], [1e-4, 0, 0], [0, 1e-4, 0]], np.float32)
_OF_A_NODE = ("name", "children", "matrix", "translation", "rotation", "scale", "mesh", "skin", "weights")


def with_only_shapes(document: Document, names: Collection[str]) -> Document:
    with reading(document.path):  # it goes through meshes and views that drawing the rig never looked at
        return _pruned(document, names)


def with_only_animation(whole: GlbWriter, path: Path) -> GlbWriter:
    """The nodes and bones stay. Weights need a mesh, so each part becomes a speck that has all its shapes' names."""
    source = Document(path, whole.json, [whole.buffer()])
    writer = GlbWriter({"asset": {"version": "2.0", "generator": "EmotiCon"}, "scene": whole.json.get("scene", 0)})

    @cache
    def copied(index: int) -> int:
        accessor = source.item("accessors", index)
        return writer.add("accessors", accessor | {"bufferView": writer.add_view(source.view(accessor["bufferView"]))})

    with reading(path):
        writer.json["scenes"] = [_only(scene, ("name", "nodes")) for scene in whole.json["scenes"]]
        writer.json["nodes"] = [_only(node, _OF_A_NODE) for node in whole.json["nodes"]]
        for skin in whole.json.get("skins", ()):
            bare = _only(skin, ("name", "joints", "skeleton"))
            if "inverseBindMatrices" in skin:
                bare["inverseBindMatrices"] = writer.add_array(source.array(skin["inverseBindMatrices"]))
            writer.add("skins", bare)
        _add_specks(writer, source)
        for animation in whole.json["animations"]:
            samplers = [
                each | {key: copied(each[key]) for key in ("input", "output")} for each in animation["samplers"]
            ]
            writer.add("animations", animation | {"samplers": samplers})
    return writer


def _add_specks(writer: GlbWriter, source: Document) -> None:
    """As many parts and shapes as the meshes had, since three.js binds a clip by the parts' names and by number."""
    speck = {"POSITION": writer.add_array(_SPECK, VERTEX_BUFFER, bounds=True)}
    still = {"POSITION": writer.add_array(np.zeros_like(_SPECK), VERTEX_BUFFER, bounds=True)}
    skinned = {node.get("mesh") for node in source.json["nodes"] if "skin" in node}
    held = {
        name: writer.add_array(np.tile(row, (len(_SPECK), 1)), VERTEX_BUFFER)
        for name, row in (("JOINTS_0", np.zeros(4, np.uint8)), ("WEIGHTS_0", np.eye(4, dtype=np.float32)[0]))
        if skinned
    }
    for number, mesh in enumerate(source.json["meshes"]):
        part: Json = {"attributes": speck | (held if number in skinned else {})}
        bare = _only(mesh, ("name",))
        if names := written_names(source, {"mesh": number}):
            part["targets"] = [still] * len(names)
            bare |= {"weights": default_weights({}, mesh), "extras": {"targetNames": names}}
        writer.add("meshes", bare | {"primitives": [part] * len(mesh["primitives"])})


def _only(item: Json, keys: Collection[str]) -> Json:
    return {key: value for key, value in item.items() if key in keys}


def _pruned(document: Document, names: Collection[str]) -> Document:
    content = copy.deepcopy(document.json)
    dropped: set[int] = set()
    for number, mesh in enumerate(content["meshes"]):
        listed = written_names(document, {"mesh": number})
        kept = [place for place, name in enumerate(target_names(document, {"mesh": number})) if name in names]
        if not listed:
            continue
        for primitive in mesh["primitives"]:
            dropped.update(*(target.values() for target in primitive.get("targets", ())))
            _keep(primitive, "targets", kept)
            if isinstance(primitive.get("extras"), dict):
                primitive["extras"].pop("targetNames", None)
        for owner in (mesh, *(node for node in content["nodes"] if node.get("mesh") == number)):
            _keep(owner, "weights", kept)
        extras = mesh["extras"] if isinstance(mesh.get("extras"), dict) else {}
        mesh["extras"] = extras | {"targetNames": [listed[place] for place in kept]}
        renumber_binds(replace(document, json=content), number, kept)
    for primitive in (each for mesh in content["meshes"] for each in mesh["primitives"]):
        dropped.difference_update(*(each.values() for each in (primitive["attributes"], *primitive.get("targets", ()))))
    # Accessors keep their numbers, which extensions that we do not know may rely on.
    for accessor in dropped:
        content["accessors"][accessor] = {"componentType": 5126, "count": 1, "type": "SCALAR"}
    return compacted(document, content)


def _keep(owner: Json, key: str, places: list[int]) -> None:
    values: list[Any] = owner.pop(key, None) or []
    if kept := [values[place] for place in places if place < len(values)]:
        owner[key] = kept


def _view_users(value: Any) -> Iterator[Json]:
    if isinstance(value, dict) and "bufferView" in value:
        yield value
    for child in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _view_users(child)


def compacted(document: Document, content: Json) -> Document:
    """One buffer for each view that is still in use; the writer joins them."""
    users = list(_view_users(content))
    renumbered = {old: new for new, old in enumerate(sorted({user["bufferView"] for user in users}))}
    for user in users:
        user["bufferView"] = renumbered[user["bufferView"]]
    buffers = [bytes(document.view(old)) for old in renumbered]
    content["bufferViews"] = [
        content["bufferViews"][old] | {"buffer": new, "byteOffset": 0} for old, new in renumbered.items()
    ]
    return Document(document.path, content, buffers)
