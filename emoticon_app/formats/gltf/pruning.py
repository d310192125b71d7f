"""Takes morph targets out of a glTF, and the data that only they used."""

import copy
from collections.abc import Collection, Iterator
from typing import Any

from emoticon_app.formats.gltf.document import Document, Json
from emoticon_app.formats.gltf.scene import target_names


def with_only_shapes(document: Document, names: Collection[str]) -> Document:
    content = copy.deepcopy(document.json)
    dropped: set[int] = set()
    for number, mesh in enumerate(content["meshes"]):
        listed = target_names(document, {"mesh": number})
        kept = [place for place, name in enumerate(listed) if name in names]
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
    for primitive in (each for mesh in content["meshes"] for each in mesh["primitives"]):
        dropped.difference_update(*(each.values() for each in (primitive["attributes"], *primitive.get("targets", ()))))
    # Accessors keep their numbers, which extensions that we do not know may rely on.
    for accessor in dropped:
        content["accessors"][accessor] = {"componentType": 5126, "count": 1, "type": "SCALAR"}
    return compacted(document, content)


def _keep(owner: Json, key: str, places: list[int]) -> None:
    if (values := owner.pop(key, None)) and places:
        owner[key] = [values[place] for place in places]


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
