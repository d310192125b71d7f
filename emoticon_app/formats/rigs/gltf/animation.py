"""The character as its own file has it, with a take's animation in place of any others."""

from collections.abc import Mapping

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.formats.rigs.gltf.document import Document, Json, reading
from emoticon_app.formats.rigs.gltf.scene import (
    Matrix,
    default_weights,
    mesh_nodes,
    rotation_of,
    target_names,
    world_matrices,
)
from emoticon_app.formats.rigs.gltf.skinning import add_our_joints
from emoticon_app.formats.rigs.gltf.writer import GlbWriter, self_contained
from emoticon_app.rig.structure.model import Rig
from emoticon_app.rig.structure.skeleton import ALL_JOINTS, PARENTS, STILL, quaternions


def animated(
    document: Document,
    rig: Rig,
    title: str,
    seconds: Floats,
    weights: Mapping[str, Floats],
    turns: Floats,
    shoulders: Floats,
) -> GlbWriter:
    with reading(document.path):  # it copies parts that drawing the rig never looked at
        writer, matrices = self_contained(document), world_matrices(document)
    times, samplers, channels = writer.add_array(seconds, bounds=True), list[Json](), list[Json]()

    def key(node: int, path: str, values: Floats) -> None:
        channels.append({"sampler": len(samplers), "target": {"node": node, "path": path}})
        samplers.append({"input": times, "output": writer.add_array(values), "interpolation": "LINEAR"})

    for index, node, mesh in mesh_nodes(document, matrices):
        if names := target_names(document, node):
            keys = np.empty((len(seconds), len(names)), np.float32)
            for column, (name, resting) in enumerate(zip(names, default_weights(node, mesh), strict=True)):
                keys[:, column] = weights.get(name, resting)
            _as_parts(writer.json["nodes"][index])
            _with_every_target(writer, writer.json["meshes"][node["mesh"]], len(names))
            key(index, "weights", keys.ravel())

    if rig.skeleton.joints and ((turns != STILL).any() or "shoulder.left" in rig.skeleton.joints):
        bones, steered = add_our_joints(writer, document, rig, matrices), dict(rig.skeleton.steered)
        for joint in (each for each in bones if each not in rig.skeleton.nodes):
            steered[bones[joint]] = PARENTS[ALL_JOINTS.index(joint)], ALL_JOINTS.index(joint)
        parents = {child: node for node in matrices for child in writer.json["nodes"][node].get("children", ())}
        moves = rig.skeleton.moves(turns, shoulders)
        for bone, (carrier, own) in steered.items():
            above = matrices[parents[bone]] if bone in parents else np.eye(4)
            move = _move_in_the_file(rig, moves, carrier, own)
            _as_parts(writer.json["nodes"][bone])
            # The node's scale goes on mirroring it, so the keys must not.
            signs = np.copysign(1, [*writer.json["nodes"][bone].get("scale", (1, 1, 1)), 1])
            turned = rotation_of(above).T @ move[:, :3, :3] @ rotation_of(matrices[bone] * signs)
            key(bone, "rotation", quaternions(turned.astype(np.float32)))
            # A joint turns about its own origin. A stray that we carry along, or hold back, has to travel too.
            if np.abs((origins := move @ matrices[bone][:, 3]) - matrices[bone][:, 3]).max() > 1e-4 * rig.portrait[1]:
                key(bone, "translation", np.linalg.solve(above, origins.T).T[:, :3].astype(np.float32))
    writer.json["animations"] = [{"name": title, "samplers": samplers, "channels": channels}]
    return writer


def _move_in_the_file(rig: Rig, moves: Floats, carrier: int, own: int) -> Matrix:
    """(frame, 4, 4): one joint's move against another's. Joint -1 stays still."""
    move, turned = np.zeros((len(moves), 4, 4)), np.eye(4)
    move[:, :3], move[:, 3, 3], turned[:3, :3] = moves[:, own] if own >= 0 else np.eye(3, 4), 1, rig.turned
    if carrier >= 0:
        move[:, :3, 3] -= moves[:, carrier, :, 3]
        move[:, :3] = moves[:, carrier, :, :3].transpose(0, 2, 1).astype(np.float64) @ move[:, :3]
    return move if np.array_equal(turned, np.eye(4)) else turned.T @ move @ turned


def _with_every_target(writer: GlbWriter, mesh: Json, count: int) -> None:
    for primitive in mesh["primitives"]:
        if (missing := count - len(primitive.get("targets", ()))) and "POSITION" in primitive["attributes"]:
            vertices = writer.json["accessors"][primitive["attributes"]["POSITION"]]["count"]
            zeros = {"componentType": 5126, "count": vertices, "type": "VEC3", "min": [0] * 3, "max": [0] * 3}
            primitive.setdefault("targets", []).extend([{"POSITION": writer.add("accessors", zeros)}] * missing)


def _as_parts(node: Json) -> None:
    """An animated node may not have a matrix."""
    if "matrix" in node:
        matrix = np.array(node.pop("matrix"), np.float64).reshape(4, 4).T
        rotation = rotation_of(matrix)
        node["translation"], node["scale"] = matrix[:3, 3].tolist(), np.diag(rotation.T @ matrix[:3, :3]).tolist()
        node["rotation"] = quaternions(rotation[None].astype(np.float32))[0].tolist()
