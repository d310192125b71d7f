"""From a glTF document to a rig in world space."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.errors import EmoticonError
from emoticon_app.formats.gltf.bones import Bones
from emoticon_app.formats.gltf.document import Document, Json
from emoticon_app.formats.gltf.materials import read_material, uv_source
from emoticon_app.formats.gltf.scene import Matrix, default_weights, mesh_nodes, target_names, world_matrices
from emoticon_app.rig.model import Indices, Material, Part, Rig, Shape
from emoticon_app.rig.skeleton import JOINTS, Skeleton

MOST_VERTICES = 5_000_000
MOST_SHAPES = 5000
MOST_VERTEX_TARGETS = 1_000_000_000
DETAIL = "_DETAIL"
_TRIANGLES, _STRIP, _FAN = 4, 5, 6


@dataclass(frozen=True)
class _Primitive:
    positions: Floats
    normals: Floats
    uvs: Floats
    colours: Floats
    detail: Floats
    triangles: Indices
    shapes: list[Shape]


def placed_primitives(document: Document, matrices: dict[int, Matrix]) -> list[tuple[int, int, Json]]:
    """Each with its node and its place in the mesh, in the order of the rig's vertices."""
    return [
        (index, place, primitive)
        for index, _, mesh in mesh_nodes(document, matrices)
        for place, primitive in enumerate(mesh["primitives"])
        if primitive.get("mode", _TRIANGLES) in (_TRIANGLES, _STRIP, _FAN) and "POSITION" in primitive["attributes"]
    ]


def check_rig_size(meshes: list[tuple[int, int]]) -> None:
    """Takes each mesh's counts of vertices and of shapes."""
    if (vertices := sum(count for count, _ in meshes)) > MOST_VERTICES or any(count < 1 for count, _ in meshes):
        raise EmoticonError(f"it has {vertices:,} vertices, or an empty mesh; the limit is {MOST_VERTICES:,}")
    if max((shapes for _, shapes in meshes), default=0) > MOST_SHAPES:
        raise EmoticonError(f"a mesh has more shapes than the limit of {MOST_SHAPES:,}")
    if sum(count * shapes for count, shapes in meshes) > MOST_VERTEX_TARGETS:
        raise EmoticonError(f"its vertices times its shapes pass the limit of {MOST_VERTEX_TARGETS:,}")


def read_rig(document: Document) -> Rig:
    """Call it within `reading`."""
    matrices = world_matrices(document)
    placed, bones = placed_primitives(document, matrices), Bones(document, matrices)
    counts = [document.item("accessors", each["attributes"]["POSITION"])["count"] for *_, each in placed]
    check_rig_size([(count, len(each.get("targets", ()))) for count, (*_, each) in zip(counts, placed, strict=True)])
    material = cache(lambda index: Material() if index is None else read_material(document, index))
    primitives, parts, shares, pieces, start = [], [], [], dict[str, list[Shape]](), 0
    for (index, _, source), count in zip(placed, counts, strict=True):
        placement, carried = _placement(document, index, source, matrices, bones)
        primitive = _read_primitive(document, document.item("nodes", index), source, placement)
        primitives.append(primitive)
        shares.append(np.broadcast_to(carried, (count, len(JOINTS))))
        parts.append(Part(primitive.triangles + start, material(source.get("material"))))
        for shape in primitive.shapes:
            shape.vertices[:] += start
            pieces.setdefault(shape.name, []).append(shape)
        start += count
    shapes = [shape for shape in map(_joined, pieces.values()) if shape.offsets.any()]
    if not shapes:
        raise EmoticonError("this model has no blendshapes, so it has no face to perform with")
    if len(shapes) > MOST_SHAPES:
        raise EmoticonError(f"it has more shapes than the limit of {MOST_SHAPES:,}")
    positions, normals, uvs, colours, detail = (
        np.concatenate([getattr(primitive, name) for primitive in primitives])
        for name in ("positions", "normals", "uvs", "colours", "detail")
    )
    skeleton = Skeleton(bones.pivots, np.concatenate(shares), tuple(bones.nodes), bones.nodes)
    skinned = any("skin" in document.item("nodes", index) for index, *_ in placed)
    return Rig(positions, normals, uvs, colours, detail, tuple(parts), tuple(shapes), skeleton, skinned)


def _placement(
    document: Document, node_index: int, primitive: Json, matrices: dict[int, Matrix], bones: Bones
) -> tuple[Floats, Floats]:
    """A (3, 4) and our joints' shares; one of each per vertex under a skin, which overrules the node's transform."""
    node, attributes = document.item("nodes", node_index), primitive["attributes"]
    if "skin" not in node or "JOINTS_0" not in attributes:
        return matrices[node_index][:3].astype(np.float32), bones.shares([node_index])
    skin = document.item("skins", node["skin"])
    joints = np.stack([matrices[joint] for joint in skin["joints"]])
    if "inverseBindMatrices" in skin:
        joints = (
            joints @ document.array(skin["inverseBindMatrices"]).reshape(-1, 4, 4).transpose(0, 2, 1)[: len(joints)]
        )
    sets = [number for number in range(4) if f"JOINTS_{number}" in attributes]
    chosen, weights = (
        np.hstack([document.array(attributes[f"{name}_{each}"]) for each in sets]) for name in ("JOINTS", "WEIGHTS")
    )
    weights = (weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-9)).astype(np.float32)
    rows = np.hstack([joints[:, :3].reshape(-1, 12), bones.shares(skin["joints"])]).astype(np.float32)
    blended = np.zeros((len(weights), rows.shape[1]), np.float32)
    for column in np.flatnonzero(weights.any(axis=0)):
        blended += weights[:, column, None] * rows[chosen[:, column]]
    return blended[:, :12].reshape(-1, 3, 4), blended[:, 12:]


def _triangles(corners: Indices, mode: int) -> Indices:
    if mode == _TRIANGLES:
        return corners[: len(corners) // 3 * 3].reshape(-1, 3)
    first = np.arange(max(len(corners) - 2, 0))
    places = (
        (0 * first, first + 1, first + 2) if mode == _FAN else (first, first + 1 + first % 2, first + 2 - first % 2)
    )
    triangles: Indices = corners[np.column_stack(places)]
    return triangles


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
    triangles = _triangles(corners.astype(np.intp), primitive.get("mode", _TRIANGLES))
    if not len(triangles) or triangles.min() < 0 or triangles.max() >= count:
        raise EmoticonError("a triangle refers to a vertex that does not exist")
    if np.linalg.det(placement.reshape(-1, 3, 4)[0, :, :3]) < 0:
        triangles = triangles[:, ::-1]

    shapes = []
    weights = default_weights(node, document.item("meshes", node["mesh"]))
    if not np.isfinite(weights).all():
        raise EmoticonError("a default weight is NaN or infinity")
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

    uv_name, uv_change = uv_source(document, primitive.get("material"))
    return _Primitive(
        positions=_turned(column("POSITION", 0, 0, 0), placement) + placement[..., 3],
        normals=_turned(
            column("NORMAL", 0, 0, 0), placement if placement.ndim == 3 else np.linalg.pinv(placement[:, :3]).T
        ),
        uvs=column(uv_name, 0, 0) @ uv_change[:, :2].T + uv_change[:, 2],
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
