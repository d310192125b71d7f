"""The character as its own file has it, with a take's animation in place of any others."""

import copy
from collections.abc import Mapping

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.formats.gltf.document import Document, Json
from emoticon_app.formats.gltf.reader import placed_primitives
from emoticon_app.formats.gltf.scene import (
    Matrix,
    default_weights,
    mesh_nodes,
    parents_of,
    target_names,
    world_matrices,
)
from emoticon_app.formats.gltf.writer import VERTEX_BUFFER, GlbWriter, self_contained
from emoticon_app.rig.model import Rig
from emoticon_app.rig.skeleton import JOINTS, STILL, quaternions


def animated(
    document: Document, rig: Rig, title: str, seconds: Floats, weights: Mapping[str, Floats], turns: Floats
) -> GlbWriter:
    writer, matrices = self_contained(document), world_matrices(document)
    times, samplers, channels = writer.add_array(seconds, bounds=True), list[Json](), list[Json]()

    def key(node: int, path: str, values: Floats) -> None:
        channels.append({"sampler": len(samplers), "target": {"node": node, "path": path}})
        samplers.append({"input": times, "output": writer.add_array(values), "interpolation": "LINEAR"})

    for index, node, mesh in mesh_nodes(document, matrices):
        if names := target_names(document, node):
            keys = np.empty((len(seconds), len(names)), np.float32)
            for column, (name, resting) in enumerate(zip(names, default_weights(node, mesh), strict=False)):
                keys[:, column] = weights.get(name, resting)
            _as_parts(writer.json["nodes"][index])
            key(index, "weights", keys.ravel())

    if rig.skeleton.joints and (turns != STILL).any():
        nodes = rig.skeleton.nodes or _add_neck(writer, document, rig, matrices)
        parents = parents_of(document, matrices)
        turned = dict(zip(JOINTS, (rig.turned.T @ turns @ rig.turned).swapaxes(0, 1), strict=True))
        if "neck" not in nodes:
            turned["head"] = turned["neck"] @ turned["head"]
        for joint, bone in nodes.items():
            above = _rotation_of(matrices[parents[bone]]) if bone in parents else np.eye(3)
            at_rest = above.T @ _rotation_of(matrices[bone]) if bone in matrices else np.eye(3)
            _as_parts(writer.json["nodes"][bone])
            key(bone, "rotation", quaternions(above.T @ turned[joint] @ above @ at_rest))
    writer.json["animations"] = [{"name": title, "samplers": samplers, "channels": channels}]
    return writer


def _rotation_of(matrix: Matrix) -> Matrix:
    left, _, right = np.linalg.svd(matrix[:3, :3])
    rotation: Matrix = left @ right
    return rotation if np.linalg.det(rotation) > 0 else -rotation


def _as_parts(node: Json) -> None:
    """An animated node may not have a matrix."""
    if "matrix" in node:
        matrix = np.array(node.pop("matrix"), np.float64).reshape(4, 4).T
        rotation = _rotation_of(matrix)
        node["translation"], node["scale"] = matrix[:3, 3].tolist(), np.diag(rotation.T @ matrix[:3, :3]).tolist()
        node["rotation"] = quaternions(rotation[None].astype(np.float32))[0].tolist()


def _add_neck(writer: GlbWriter, document: Document, rig: Rig, matrices: dict[int, Matrix]) -> dict[str, int]:
    """The neck that EmotiCon gave a bust, as three bones and a skin, so that it bends the same way elsewhere."""
    pivots = np.vstack([np.zeros(3), rig.skeleton.pivots[:2] @ rig.turned])
    head = writer.add("nodes", {"name": "Head", "translation": (pivots[2] - pivots[1]).tolist()})
    neck = writer.add("nodes", {"name": "Neck", "translation": pivots[1].tolist(), "children": [head]})
    root = writer.add("nodes", {"name": "Root", "children": [neck]})
    writer.json["scenes"][writer.json.get("scene", 0)]["nodes"].append(root)
    shares = np.column_stack([1 - rig.skeleton.weights.sum(axis=1), rig.skeleton.weights[:, :3]])
    shares = np.round(shares.clip(0, 1) * 65535).astype(np.int32)
    shares[np.arange(len(shares)), shares.argmax(axis=1)] += 65535 - shares.sum(axis=1)
    start, skinned = 0, set[int]()
    for index, place, primitive in placed_primitives(document, matrices):
        node = writer.json["nodes"][index]
        if "skin" not in node:
            if node["mesh"] in skinned:
                node["mesh"] = writer.add("meshes", copy.deepcopy(writer.json["meshes"][node["mesh"]]))
            skinned.add(node["mesh"])
            inverses = np.tile(matrices[index], (3, 1, 1))
            inverses[:, :3, 3] -= pivots
            binds = writer.add_array(inverses.transpose(0, 2, 1).astype(np.float32))
            node["skin"] = writer.add("skins", {"joints": [root, neck, head], "inverseBindMatrices": binds})
        own = shares[
            start : (start := start + document.item("accessors", primitive["attributes"]["POSITION"])["count"])
        ]
        attributes = writer.json["meshes"][node["mesh"]]["primitives"][place]["attributes"]
        attributes["JOINTS_0"] = writer.add_array(((own > 0) * np.arange(4)).astype(np.uint8), VERTEX_BUFFER)
        attributes["WEIGHTS_0"] = writer.add_array(own.astype(np.uint16), VERTEX_BUFFER)
        writer.json["accessors"][-1]["normalized"] = True
    return {"neck": neck, "head": head}
