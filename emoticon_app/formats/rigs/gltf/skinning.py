"""Writes the joints and weights that EmotiCon supplied as bones and skins, so that they bend the same way elsewhere."""

import copy
from itertools import groupby

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.formats.rigs.gltf.armature import influences, joint_placements
from emoticon_app.formats.rigs.gltf.document import Document, Json
from emoticon_app.formats.rigs.gltf.reader import placed_primitives
from emoticon_app.formats.rigs.gltf.scene import Matrix
from emoticon_app.formats.rigs.gltf.writer import VERTEX_BUFFER, GlbWriter
from emoticon_app.rig.structure.armature import Indices
from emoticon_app.rig.structure.model import Rig
from emoticon_app.rig.structure.skeleton import ALL_JOINTS, PARENTS

_TITLES = {
    "neck": "Neck",
    "head": "Head",
    "eye.left": "LeftEye",
    "eye.right": "RightEye",
    "shoulder.left": "LeftShoulder",
    "shoulder.right": "RightShoulder",
    "arm.left": "LeftUpperArm",
    "arm.right": "RightUpperArm",
}
_WHOLE = 65535


def add_our_joints(writer: GlbWriter, document: Document, rig: Rig, matrices: dict[int, Matrix]) -> dict[str, int]:
    """Returns the node of every joint. `matrices` gains the new nodes."""
    skeleton, nodes = rig.skeleton, dict(rig.skeleton.nodes)
    if skeleton.ours is None:
        return nodes
    placed, still = placed_primitives(document, matrices), _still_node(writer, rig, matrices)
    joints = ALL_JOINTS[: len(skeleton.pivots)]
    for joint in (each for each in joints if each in skeleton.joints and each not in nodes):
        parent = nodes[joints[above]] if (above := PARENTS[joints.index(joint)]) >= 0 else still
        pivot = np.append(skeleton.pivots[joints.index(joint)] @ rig.turned, [1])
        local = np.eye(4)
        local[:3, 3] = np.linalg.solve(matrices[parent], pivot)[:3]
        nodes[joint] = writer.add("nodes", {"name": _TITLES[joint], "translation": local[:3, 3].tolist()})
        writer.json["nodes"][parent].setdefault("children", []).append(nodes[joint])
        matrices[nodes[joint]] = matrices[parent] @ local
    end = 0
    for index, group in groupby(placed, key=lambda each: each[0]):
        rows = {}
        for _, place, primitive in group:
            count = document.item("accessors", primitive["attributes"]["POSITION"])["count"]
            rows[place] = slice(end, end := end + count)
        if any(skeleton.ours[each].any() for each in rows.values()):
            _reskin(
                writer,
                document,
                rig,
                matrices,
                index,
                rows,
                [still, *(nodes.get(each, nodes["head"]) for each in joints)],
            )
    return nodes


def _still_node(writer: GlbWriter, rig: Rig, matrices: dict[int, Matrix]) -> int:
    """The bone that the neck stands on."""
    armature, nodes = rig.armature, rig.skeleton.nodes
    lowest = nodes.get("neck", nodes.get("head"))
    if lowest is not None and armature.parents[lowest] >= 0:
        return int(armature.parents[lowest])
    skull = rig.skeleton.weights[armature.vertices, 1] > 0.5
    carrier = int(np.bincount(armature.nodes[skull], armature.weights[skull], 1).argmax())
    if lowest is None and armature.is_bone[carrier]:
        return carrier
    # A skin's joints need a root in common.
    scene = writer.json["scenes"][writer.json.get("scene", 0)]
    joints = {joint for skin in writer.json.get("skins", ()) for joint in skin["joints"]} | set(nodes.values())
    tops = sorted({armature.line(joint)[-1] for joint in joints if joint in matrices})
    root = writer.add("nodes", {"name": "Root"} | ({"children": tops} if tops else {}))
    scene["nodes"] = [*(node for node in scene["nodes"] if node not in tops), root]
    matrices[root] = np.eye(4)
    return root


def _reskin(
    writer: GlbWriter,
    document: Document,
    rig: Rig,
    matrices: dict[int, Matrix],
    index: int,
    rows: dict[int, slice],
    bones: list[int],
) -> None:
    """One mesh node. `bones`: the still one, then our joints'. `rows`: each primitive's vertices in the rig."""
    assert rig.skeleton.ours is not None
    node = writer.json["nodes"][index]
    sources = document.item("meshes", node["mesh"])["primitives"]
    if sum(each.get("mesh") == node["mesh"] for each in writer.json["nodes"]) > 1:
        node["mesh"] = writer.add("meshes", copy.deepcopy(writer.json["meshes"][node["mesh"]]))
    skin = document.item("skins", node["skin"]) if "skin" in node else None
    old = {at: influences(document, sources[at]) for at in rows if skin and "JOINTS_0" in sources[at]["attributes"]}
    joints, placements, placement = list[int](), list[Matrix](), matrices[index]
    if skin and old:
        joints, placements = list(skin["joints"]), list(joint_placements(document, skin, matrices))
        holds = sum(
            np.bincount(chosen.ravel(), (weights * rig.skeleton.ours[rows[at], None]).ravel(), len(joints))
            for at, (chosen, weights) in old.items()
        )
        placement = placements[int(np.argmax(holds))]
    steered = rig.armature.inherited({node: own for node, (_, own) in rig.skeleton.steered.items()})[joints] >= 0
    for bone in bones:
        if bone not in joints:
            joints.append(bone)
            placements.append(placement)
    binds = np.linalg.solve(np.stack([matrices[joint] for joint in joints]), np.stack(placements))
    binds[:, 3] = 0, 0, 0, 1
    matrix_rows = writer.add_array(binds.transpose(0, 2, 1).astype(np.float32))
    node["skin"] = writer.add("skins", {"joints": joints, "inverseBindMatrices": matrix_rows})
    places = np.array([joints.index(bone) for bone in bones])
    for at, primitive in enumerate(writer.json["meshes"][node["mesh"]]["primitives"]):
        count = document.item("accessors", primitive["attributes"]["POSITION"])["count"]
        ours = rig.skeleton.weights[rows[at]] if at in rows else np.zeros((count, len(bones) - 1), np.float32)
        chosen, weights = np.tile(places, (count, 1)), np.column_stack([(1 - ours.sum(axis=1)).clip(0), ours])
        if at in old:
            # What our joints leave of a vertex stays with the still bones that had it.
            taken = rig.skeleton.ours[rows[at], None]
            still = old[at][1] * ~steered[old[at][0]]
            left = weights[:, :1] * still / np.maximum(1 - (old[at][1] - still).sum(axis=1, keepdims=True), 1e-6)
            chosen = np.hstack([old[at][0], chosen[:, 1:]])
            weights = np.hstack([np.where(taken, left, old[at][1]), ours * taken])
        _write_influences(writer, primitive["attributes"], chosen, weights)


def _write_influences(writer: GlbWriter, attributes: Json, chosen: Indices, weights: Floats) -> None:
    strongest = np.argsort(-weights, axis=1, kind="stable")[:, :4]
    chosen, weights = np.take_along_axis(chosen, strongest, 1), np.take_along_axis(weights, strongest, 1)
    steps = np.round(weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-9) * _WHOLE).astype(np.int32)
    steps[:, 0] += _WHOLE - steps.sum(axis=1)
    for name in [each for each in attributes if each.startswith(("JOINTS_", "WEIGHTS_"))]:
        del attributes[name]
    attributes["JOINTS_0"] = writer.add_array((chosen * (steps > 0)).astype(np.uint16), VERTEX_BUFFER)
    attributes["WEIGHTS_0"] = writer.add_array(steps.astype(np.uint16), VERTEX_BUFFER)
    writer.json["accessors"][-1]["normalized"] = True
