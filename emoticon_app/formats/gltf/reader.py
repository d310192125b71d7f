"""From a glTF document to a rig in world space."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.errors import EmoticonError
from emoticon_app.formats.gltf.document import Document, Json, reading
from emoticon_app.formats.gltf.materials import read_material
from emoticon_app.formats.gltf.scene import Matrix, default_weights, mesh_nodes, target_names, world_matrices
from emoticon_app.rig.model import Indices, Material, Part, Rig, Shape

MOST_VERTICES = 5_000_000
MOST_VERTEX_TARGETS = 1_000_000_000
DETAIL = "_DETAIL"
_TRIANGLES = 4


@dataclass(frozen=True)
class _Primitive:
    positions: Floats
    normals: Floats
    uvs: Floats
    colours: Floats
    detail: Floats
    triangles: Indices
    shapes: list[Shape]


def read_rig(document: Document) -> Rig:
    with reading(document.path):
        matrices = world_matrices(document)
        placed = [
            (index, node, primitive)
            for index, node, mesh in mesh_nodes(document, matrices)
            for primitive in mesh["primitives"]
            if primitive.get("mode", _TRIANGLES) == _TRIANGLES
        ]
        _check_limits(document, [primitive for *_, primitive in placed])
        material = cache(lambda index: Material() if index is None else read_material(document, index))
        primitives, parts, pieces, start = [], [], dict[str, list[Shape]](), 0
        for index, node, source in placed:
            primitive = _read_primitive(document, node, source, _placement(document, index, source, matrices))
            primitives.append(primitive)
            parts.append(Part(primitive.triangles + start, material(source.get("material"))))
            for shape in primitive.shapes:
                shape.vertices[:] += start
                pieces.setdefault(shape.name, []).append(shape)
            start += len(primitive.positions)
        shapes = [shape for shape in map(_joined, pieces.values()) if shape.offsets.any()]
        if not shapes:
            raise EmoticonError("this model has no blendshapes, so it has no face to perform with")
        positions, normals, uvs, colours, detail = (
            np.concatenate([getattr(primitive, name) for primitive in primitives])
            for name in ("positions", "normals", "uvs", "colours", "detail")
        )
        return Rig(positions, normals, uvs, colours, detail, tuple(parts), tuple(shapes))


def _check_limits(document: Document, primitives: list[Json]) -> None:
    counts = [document.item("accessors", each["attributes"]["POSITION"])["count"] for each in primitives]
    if sum(counts) > MOST_VERTICES:
        raise EmoticonError(f"it has {sum(counts):,} vertices; the limit is {MOST_VERTICES:,}")
    if sum(n * len(each.get("targets", ())) for n, each in zip(counts, primitives, strict=True)) > MOST_VERTEX_TARGETS:
        raise EmoticonError(f"its vertices times its shapes pass the limit of {MOST_VERTEX_TARGETS:,}")


def _placement(document: Document, node_index: int, primitive: Json, matrices: dict[int, Matrix]) -> Floats:
    """(3, 4), or one per vertex under a skin, which overrules the node's own transform."""
    node, attributes = document.item("nodes", node_index), primitive["attributes"]
    if "skin" not in node or "JOINTS_0" not in attributes:
        return matrices[node_index][:3].astype(np.float32)
    skin = document.item("skins", node["skin"])
    joints = np.stack([matrices[joint] for joint in skin["joints"]])
    if "inverseBindMatrices" in skin:
        joints = joints @ document.array(skin["inverseBindMatrices"]).reshape(-1, 4, 4).transpose(0, 2, 1)
    weights = document.array(attributes["WEIGHTS_0"])
    weights = weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-9)
    chosen = joints[:, :3].astype(np.float32)[document.array(attributes["JOINTS_0"])]
    blended: Floats = np.einsum("vj,vjab->vab", weights, chosen).astype(np.float32)
    return blended


def _turned(vectors: Floats, placement: Floats) -> Floats:
    turned: Floats = (
        (placement[..., :3] @ vectors[..., None])[..., 0] if placement.ndim == 3 else vectors @ placement[:, :3].T
    )
    return turned


def _read_primitive(document: Document, node: Json, primitive: Json, placement: Floats) -> _Primitive:
    attributes = primitive["attributes"]
    count = document.item("accessors", attributes["POSITION"])["count"]

    def column(name: str, *default: float) -> Floats:
        values = np.full((count, len(default)), default, np.float32)
        if name in attributes:
            stored = document.array(attributes[name])
            values[:, : stored.shape[1]] = stored
        return values

    corners = document.array(primitive["indices"])[:, 0] if "indices" in primitive else np.arange(count)
    triangles = corners[: len(corners) // 3 * 3].astype(np.intp).reshape(-1, 3)
    if not len(triangles) or triangles.min() < 0 or triangles.max() >= count:
        raise EmoticonError("a triangle refers to a vertex that does not exist")
    if np.linalg.det(placement.reshape(-1, 3, 4)[0, :, :3]) < 0:
        triangles = triangles[:, ::-1]

    shapes = []
    weights = default_weights(node, document.item("meshes", node["mesh"]))
    for name, weight, target in zip(target_names(document, node), weights, primitive.get("targets", ()), strict=False):
        found = {key: document.nonzero_rows(target[key], count) for key in ("POSITION", DETAIL) if key in target}
        touched = np.zeros(count, bool)
        for rows, _ in found.values():
            touched[rows] = True
        moved = np.flatnonzero(touched)
        spread = {key: np.zeros((len(moved), width), np.float32) for key, width in (("POSITION", 3), (DETAIL, 4))}
        for key, (rows, values) in found.items():
            spread[key][np.searchsorted(moved, rows)] = values
        offsets = _turned(spread["POSITION"], placement[moved] if placement.ndim == 3 else placement)
        shapes.append(Shape(name, moved, offsets, spread[DETAIL] if DETAIL in found else None, weight))

    return _Primitive(
        positions=_turned(column("POSITION", 0, 0, 0), placement) + placement[..., 3],
        normals=_turned(column("NORMAL", 0, 0, 0), placement),
        uvs=column("TEXCOORD_0", 0, 0),
        colours=column("COLOR_0", 1, 1, 1, 1),
        detail=column(DETAIL, 0, 0, 0, 0),
        triangles=triangles,
        shapes=shapes,
    )


def _joined(pieces: list[Shape]) -> Shape:
    """One shape from every primitive that uses its name."""
    detail = None
    if any(piece.detail is not None for piece in pieces):
        detail = np.concatenate(
            [np.zeros((len(each.vertices), 4), np.float32) if each.detail is None else each.detail for each in pieces]
        )
    vertices = np.concatenate([piece.vertices for piece in pieces])
    offsets = np.concatenate([piece.offsets for piece in pieces])
    return Shape(pieces[0].name, vertices, offsets, detail, pieces[0].resting_weight)
