"""From a glTF document to a rig in world space."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.errors import EmoticonError
from emoticon_app.formats.rigs.gltf.armature import influences, joint_placements, read_armature
from emoticon_app.formats.rigs.gltf.document import Document, Json
from emoticon_app.formats.rigs.gltf.materials import Materials
from emoticon_app.formats.rigs.gltf.scene import (
    Matrix,
    default_weights,
    mesh_nodes,
    set_owner,
    target_names,
    world_matrices,
)
from emoticon_app.rig.structure.model import Indices, Rig, Shape
from emoticon_app.rig.structure.numbered_shapes import is_numbered, keyed_apart, owned_name
from emoticon_app.rig.structure.skeleton import JOINTS, Skeleton

MOST_VERTICES = 5_000_000
MOST_SHAPES = 5000
MOST_VERTEX_TARGETS = 1_000_000_000
DETAIL, DRAFT = "_DETAIL", "_DRAFT"
_FURTHEST_STAND_IN = 0.1  # of the primitive's size
_TRIANGLES, _STRIP, _FAN = 4, 5, 6
_NO_SHAPES = "this model has no blendshapes, so it has no face to perform with"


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
    placed = placed_primitives(document, matrices)
    counts = [document.item("accessors", each["attributes"]["POSITION"])["count"] for *_, each in placed]
    check_rig_size([(count, len(each.get("targets", ()))) for count, (*_, each) in zip(counts, placed, strict=True)])
    materials = Materials(document)
    primitives, parts, holds, by_mesh, start = [], [], [], dict[int, list[Shape]](), 0
    for (index, _, source), count in zip(placed, counts, strict=True):
        placement, nodes, shares = _placement(document, index, source, matrices)
        primitive = _read_primitive(document, document.item("nodes", index), source, placement, materials)
        primitives.append(primitive)
        size = count, nodes.shape[1]
        holds.append((np.broadcast_to(nodes, size), np.broadcast_to(shares, size)))
        part, draft = materials.part(source, primitive.triangles, start), _draft(document, source, primitive)
        parts.append(part if draft is None else replace(part, draft=draft + start))
        for shape in primitive.shapes:
            shape.vertices[:] += start
        by_mesh.setdefault(document.item("nodes", index)["mesh"], []).extend(primitive.shapes)
        start += count
    if not primitives:
        raise EmoticonError(_NO_SHAPES)
    positions, normals, uvs, colours, detail = (
        np.concatenate([getattr(primitive, name) for primitive in primitives])
        for name in ("positions", "normals", "uvs", "colours", "detail")
    )
    owners = _find_owners(document, matrices, by_mesh, positions)
    named = (
        replace(shape, name=owned_name(owners[mesh], shape.name)) if mesh in owners else shape
        for mesh, pieces in by_mesh.items()
        for shape in pieces
    )
    shapes = [shape for shape in _by_name(named).values() if shape.offsets.any()]
    if not shapes:
        raise EmoticonError(_NO_SHAPES)
    if len(shapes) > MOST_SHAPES:
        raise EmoticonError(f"it has more shapes than the limit of {MOST_SHAPES:,}")
    skeleton = Skeleton(np.zeros((len(JOINTS), 3), np.float32), np.zeros((start, len(JOINTS)), np.float32), ())
    armature = read_armature(document, matrices, holds)
    rig = Rig(positions, normals, uvs, colours, detail, tuple(parts), tuple(shapes), skeleton, armature)
    return replace(rig, stated_portrait=_stated_portrait(document))


def _draft(document: Document, source: Json, primitive: _Primitive) -> Indices | None:
    """From the vertex that stands in for each. A program that has reordered the vertices has spoilt it."""
    if DRAFT not in source["attributes"]:
        return None
    stated, points = document.array(source["attributes"][DRAFT])[:, 0], primitive.positions
    if len(stated) != len(points) or not ((stated >= 0) & (stated < len(points))).all():
        return None
    stand_in = stated.astype(np.intp)
    if np.abs(points[stand_in] - points).max() > _FURTHEST_STAND_IN * np.ptp(points, axis=0).max():
        return None
    coarse = stand_in[primitive.triangles]
    return np.asarray(coarse[(coarse != np.roll(coarse, 1, axis=1)).all(axis=1)])


def _stated_portrait(document: Document) -> Floats | None:
    match document.json.get("scenes"):
        case [{"extras": {"emoticon": {"portrait": [_, _, _, _] as numbers}}}]:
            if all(isinstance(each, int | float) and abs(each) < 1e6 for each in numbers):
                return np.array(numbers, np.float32)
    return None


def _find_owners(
    document: Document, matrices: dict[int, Matrix], by_mesh: dict[int, list[Shape]], positions: Floats
) -> dict[int, str]:
    """The prefix of each mesh whose `Key 1` is not the others'. It is noted in the document too, for the exports."""
    numbered = {mesh: _by_name(each for each in shapes if is_numbered(each.name)) for mesh, shapes in by_mesh.items()}
    titles: dict[int, str] = {}
    for _, node, mesh in mesh_nodes(document, matrices):
        title = str(node.get("name") or mesh.get("name") or "Mesh")
        titles.setdefault(node["mesh"], f"{title} {node['mesh']}" if title in titles.values() else title)
    groups = keyed_apart(numbered, positions)
    owners = {mesh: "+".join(titles[each] for each in group) for group in groups for mesh in group}
    for number, owner in owners.items():
        set_owner(document.item("meshes", number), owner)
    return owners


def _placement(
    document: Document, node_index: int, primitive: Json, matrices: dict[int, Matrix]
) -> tuple[Floats, Indices, Floats]:
    """A (3, 4), the nodes that hold it, and their weights; per vertex under a skin, which overrules the node."""
    node = document.item("nodes", node_index)
    if "skin" not in node or "JOINTS_0" not in primitive["attributes"]:
        return matrices[node_index][:3].astype(np.float32), np.array([[node_index]]), np.ones((1, 1), np.float32)
    skin, (chosen, weights) = document.item("skins", node["skin"]), influences(document, primitive)
    rows = joint_placements(document, skin, matrices)[:, :3].reshape(-1, 12).astype(np.float32)
    blended = np.zeros((len(weights), 12), np.float32)
    for column in np.flatnonzero(weights.any(axis=0)):
        blended += weights[:, column, None] * rows[chosen[:, column]]
    return blended.reshape(-1, 3, 4), np.array(skin["joints"], np.intp)[chosen], weights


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


def _read_primitive(
    document: Document, node: Json, primitive: Json, placement: Floats, materials: Materials
) -> _Primitive:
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

    return _Primitive(
        positions=_turned(column("POSITION", 0, 0, 0), placement) + placement[..., 3],
        normals=_turned(
            column("NORMAL", 0, 0, 0), placement if placement.ndim == 3 else np.linalg.pinv(placement[:, :3]).T
        ),
        uvs=materials.uvs(primitive),
        colours=column("COLOR_0", 1, 1, 1, 1),
        detail=column(DETAIL, 0, 0, 0, 0),
        triangles=triangles,
        shapes=shapes,
    )


def _by_name(shapes: Iterable[Shape]) -> dict[str, Shape]:
    pieces: dict[str, list[Shape]] = {}
    for shape in shapes:
        pieces.setdefault(shape.name, []).append(shape)
    return {name: _joined(each) for name, each in pieces.items()}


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
