"""Where a glTF's meshes stand, and what their morph targets are called."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from emoticon_app.errors import EmoticonError
from emoticon_app.formats.rigs.gltf.document import Document, Json
from emoticon_app.rig.structure.numbered_shapes import owned_name

Matrix = NDArray[np.float64]
_OWNER = "emoticonOwner"  # in a mesh's extras


def world_matrices(document: Document) -> dict[int, Matrix]:
    """Every node of the scene, in the file's order."""
    if not document.json.get("scenes"):
        children = {child for node in document.json.get("nodes", ()) for child in node.get("children", ())}
        document.json["scenes"] = [
            {"nodes": [at for at in range(len(document.json.get("nodes", ()))) if at not in children]}
        ]
    roots = document.item("scenes", document.json.get("scene", 0)).get("nodes", ())
    waiting = [(root, np.eye(4)) for root in roots]
    matrices: dict[int, Matrix] = {}
    while waiting:
        index, parent = waiting.pop()
        if index in matrices:
            raise EmoticonError(f"node {index} has two parents, or is its own ancestor")
        node = document.item("nodes", index)
        matrices[index] = parent @ _local_matrix(node)
        waiting += [(child, matrices[index]) for child in node.get("children", ())]
    if not all(np.isfinite(matrix).all() for matrix in matrices.values()):
        raise EmoticonError("a node's transform holds NaN or infinity")
    return dict(sorted(matrices.items()))


def parents_of(document: Document, matrices: dict[int, Matrix]) -> dict[int, int]:
    return {child: node for node in matrices for child in document.item("nodes", node).get("children", ())}


def mesh_nodes(document: Document, matrices: dict[int, Matrix]) -> Iterator[tuple[int, Json, Json]]:
    for index in matrices:
        node = document.item("nodes", index)
        if "mesh" in node:
            yield index, node, document.item("meshes", node["mesh"])


def target_names(document: Document, node: Json) -> list[str]:
    """As the rig calls them."""
    extras = document.item("meshes", node["mesh"]).get("extras")
    owner = str(extras.get(_OWNER, "")) if isinstance(extras, dict) else ""
    return [owned_name(owner, name) for name in written_names(document, node)]


def set_owner(mesh: Json, owner: str) -> None:
    """Its numbered shapes go by this prefix from now on, also when an export of it is opened."""
    mesh["extras"] = (mesh["extras"] if isinstance(mesh.get("extras"), dict) else {}) | {_OWNER: owner}


def written_names(document: Document, node: Json) -> list[str]:
    """As the file calls them."""
    mesh = document.item("meshes", node["mesh"])
    first = _fullest(mesh)
    listed = [*(_listed_names(mesh) or _listed_names(first))]
    names = []
    for index, target in enumerate(first.get("targets", ())):
        by_accessor = document.item("accessors", target["POSITION"]).get("name") if "POSITION" in target else None
        names.append(str(listed[index] if index < len(listed) else by_accessor or f"shape{node['mesh']}_{index}"))
    return names


def default_weights(node: Json, mesh: Json) -> list[float]:
    """One for each target, however many the file states."""
    count = len(_fullest(mesh).get("targets", ()))
    return [float(weight) for weight in [*(node.get("weights") or mesh.get("weights") or ()), *[0] * count][:count]]


def rotation_of(matrix: Matrix) -> Matrix:
    left, _, right = np.linalg.svd(matrix[:3, :3])
    rotation: Matrix = left @ right
    return rotation if np.linalg.det(rotation) > 0 else -rotation


def _fullest(mesh: Json) -> Json:
    """All primitives should have the same targets, but some exporters leave them off those that stay still."""
    fullest: Json = max(mesh["primitives"], key=lambda primitive: len(primitive.get("targets", ())))
    return fullest


def _listed_names(owner: Json) -> list[str]:
    extras = owner.get("extras")
    return extras.get("targetNames", []) if isinstance(extras, dict) else []


def _local_matrix(node: Json) -> Matrix:
    if "matrix" in node:
        return np.array(node["matrix"], np.float64).reshape(4, 4).T
    x, y, z, w = node.get("rotation", (0, 0, 0, 1))
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]], np.float64)
    matrix = np.eye(4)
    matrix[:3, :3] = (np.eye(3) + 2 * w * cross + 2 * cross @ cross) * node.get("scale", (1, 1, 1))
    matrix[:3, 3] = node.get("translation", (0, 0, 0))
    return matrix
