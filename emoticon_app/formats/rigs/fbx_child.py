"""The converter's process. Given FBX GLB REMARKS, it writes warnings to the last; with status 2, then the error."""

import ctypes
import gc
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
import ufbx

from emoticon_app.errors import EmoticonError
from emoticon_app.formats.rigs.fbx_materials import NEUTRAL, FbxMaterials
from emoticon_app.formats.rigs.gltf.builder import Array, Builder, Sparse, sparse
from emoticon_app.formats.rigs.gltf.reader import check_rig_size

_SPARE_REFERENCES = 1000
# Dropping one of ufbx's objects can free what others still use.
_KEPT: list[Any] = []


def _array(values: Any, *fields: str) -> Array:
    return np.array([[getattr(each, field) for field in fields] for each in values], np.float64).reshape(
        -1, len(fields)
    )


def _matrix(matrix: Any) -> Array:
    return np.vstack([_array([matrix.c0, matrix.c1, matrix.c2, matrix.c3], *"xyz").T, [0, 0, 0, 1]])


def _shapes(mesh: Any, linear: Array, points: Array) -> tuple[dict[str, Sparse], dict[str, float]]:
    """An FBX in-between is a whole shape; ours adds to its parent."""
    shapes, weights = {}, {}
    for channel in (each for deformer in mesh.blend_deformers for each in deformer.channels):
        stops = {}
        for key in channel.keyframes:
            offsets, shape = np.zeros((mesh.num_vertices, 3)), key.shape
            offsets[np.array(list(shape.offset_vertices), int)] = _array(shape.position_offsets, *"xyz") @ linear.T
            stops[key.target_weight] = offsets[points]
        if stops and (top := max(stops)) > 0:
            shapes[channel.name], weights[channel.name] = sparse(stops[top]), channel.weight
            for stop in (each for each in stops if 0.01 <= each / top <= 0.99):
                percent = round(100 * stop / top)
                shapes[f"{channel.name}_at{percent}"] = sparse(stops[stop] - stops[top] * percent / 100)
    return shapes, weights


def _skin(builder: Builder, mesh: Any, node: Any, worlds: list[Array], to_world: Array) -> tuple[int, Array, Array]:
    """The skin, and each point's four joints and weights. Points without a bone hang from the mesh's node."""
    clusters = [each for deformer in list(mesh.skin_deformers)[:1] for each in deformer.clusters if each.bone_node]
    joints = [*(cluster.bone_node.typed_id for cluster in clusters), node.typed_id]
    shares = np.zeros((mesh.num_vertices, len(joints)), np.float32)
    for column, cluster in enumerate(clusters):
        shares[np.array(list(cluster.vertices), int), column] = list(cluster.weights)
    shares[:, -1] = ~shares.any(axis=1)
    shares = np.pad(shares, ((0, 0), (0, 3)))
    strongest = np.argsort(-shares, axis=1, kind="stable")[:, :4]
    weights = np.take_along_axis(shares, strongest, 1)
    weights /= weights.sum(axis=1, keepdims=True)
    posed = np.array([*(_matrix(cluster.geometry_to_world) for cluster in clusters), to_world])
    binds = np.linalg.inv([worlds[joint] for joint in joints]) @ posed @ np.linalg.inv(to_world)
    binds[:, 3] = 0, 0, 0, 1
    skin = builder.add(
        "skins",
        {"joints": joints, "inverseBindMatrices": builder.add_array(binds.transpose(0, 2, 1).astype(np.float32))},
    )
    return skin, (strongest * (weights > 0)).astype(np.uint16), weights


def _mesh(builder: Builder, node: Any, worlds: list[Array], materials: list[int]) -> None:
    mesh = node.mesh
    to_world, faces = _matrix(node.geometry_to_world), _array(mesh.faces, "index_begin", "num_indices").astype(int)
    fans = [
        (face, first, first + step, first + step + 1)
        for face, (first, count) in enumerate(faces.tolist())
        for step in range(1, count - 1)
    ]
    if not fans:
        return
    owners, corners = np.array(fans)[:, 0], np.array(fans)[:, 1:]
    normal, uv = mesh.vertex_normal, mesh.vertex_uv
    normals = _array(normal.values, *"xyz")[list(normal.indices)] @ np.linalg.inv(to_world[:3, :3])
    normals = np.where(normals.any(axis=1, keepdims=True), normals, (0, 0, 1))
    uvs = _array(uv.values, *"xy")[list(uv.indices)] * (1, -1) + (0, 1) if uv.exists else np.zeros((len(normals), 2))
    rows = np.column_stack([list(mesh.vertex_indices), normals / np.linalg.norm(normals, axis=1, keepdims=True), uvs])
    vertices, vertex_of = np.unique(rows.round(6), axis=0, return_inverse=True)
    points = vertices[:, 0].astype(int)
    positions = _array(mesh.vertices, *"xyz") @ to_world[:3, :3].T + to_world[:3, 3]
    skin, joints, weights = _skin(builder, mesh, node, worlds, to_world)
    columns = {
        "POSITION": positions[points],
        "NORMAL": vertices[:, 1:4],
        "TEXCOORD_0": vertices[:, 4:],
        "WEIGHTS_0": weights[points],
    }
    attributes = {name: values.astype(np.float32) for name, values in columns.items()} | {"JOINTS_0": joints[points]}
    own = np.array([materials[each.typed_id] for each in node.materials] or [materials[-1]])
    of_triangle = own[np.array(list(mesh.face_material) or [0] * len(faces))[owners].clip(0, len(own) - 1)]
    triangles = vertex_of.ravel()[corners[:, :: 1 if np.linalg.det(to_world) > 0 else -1]]
    parts = {int(material): triangles[of_triangle == material] for material in np.unique(of_triangle)}
    made = builder.add_mesh(node.name, attributes, parts, *_shapes(mesh, to_world[:3, :3], points))
    builder.add_root({"name": f"{node.name} mesh", "mesh": made, "skin": skin})


def convert(source: Path, target: Path) -> None:
    try:
        scene = ufbx.load_file(
            str(source),
            target_axes=ufbx.axes_right_handed_y_up,
            target_unit_meters=1.0,
            generate_missing_normals=True,
            ignore_animation=True,
        )
    except Exception as error:  # ufbx has a class for each cause, and no documented base
        raise EmoticonError(f"damaged, or not an FBX file ({str(error).splitlines()[0]})") from error
    _KEPT.append(scene)
    for element in scene.elements:
        for _ in range(_SPARE_REFERENCES):
            ctypes.pythonapi.Py_IncRef(ctypes.py_object(element))
    nodes, builder = list(scene.nodes), Builder()
    meshes = [node.mesh for node in nodes if node.mesh]
    check_rig_size([(mesh.num_vertices, sum(len(each.channels) for each in mesh.blend_deformers)) for mesh in meshes])
    # Bones keep their places and axes but lose their scale, which is in the vertices now.
    worlds = [_matrix(node.node_to_world) for node in nodes]
    for world in worlds:
        left, _, right = np.linalg.svd(world[:3, :3])
        world[:3, :3] = left @ right * np.sign(np.linalg.det(left @ right))
    for node, world in zip(nodes, worlds, strict=True):
        local = np.linalg.solve(worlds[node.parent.typed_id], world) if node.parent else world
        local[3] = 0, 0, 0, 1
        children = [child.typed_id for child in node.children]
        item = {"name": node.name or "Root", "matrix": local.T.ravel().tolist()} | (
            {"children": children} if children else {}
        )
        builder.add("nodes", item) if node.parent else builder.add_root(item)
    materials = list(map(FbxMaterials(builder, source.parent).add, scene.materials))
    materials.append(builder.add_material("Plain", [*NEUTRAL, 1]))
    for node in (each for each in nodes if each.mesh):
        _mesh(builder, node, worlds, materials)
    with target.open("wb") as file:
        builder.write(file)


def main(words: Sequence[str]) -> NoReturn:
    gc.disable()
    source, target, remarks = map(Path, words)
    status = 0
    with remarks.open("w", encoding="utf-8", errors="replace") as file, redirect_stdout(file):
        try:
            convert(source, target)
        except EmoticonError as error:
            print(error)
            status = 2
    os._exit(status)  # ufbx crashes in an ordinary exit


if __name__ == "__main__":
    main(sys.argv[1:])
