"""A glTF's nodes and skins, as the anatomy wants them."""

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.formats.rigs.gltf.document import Document, Json
from emoticon_app.formats.rigs.gltf.scene import Matrix, mesh_nodes, parents_of, rotation_of
from emoticon_app.formats.rigs.gltf.vrm import human_bones
from emoticon_app.rig.structure.armature import Armature, Indices

_MOST_FRAMES = 8


def influences(document: Document, primitive: Json) -> tuple[Indices, Floats]:
    """(vertex, influence) each: places in the skin's list of joints, and weights that add up to 1."""
    attributes = primitive["attributes"]
    sets = [number for number in range(4) if f"JOINTS_{number}" in attributes]
    chosen, weights = (
        np.hstack([document.array(attributes[f"{name}_{each}"]) for each in sets]) for name in ("JOINTS", "WEIGHTS")
    )
    weights = (weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-9)).astype(np.float32)
    return np.where(weights != 0, chosen, 0).astype(np.intp), weights


def joint_placements(document: Document, skin: Json, matrices: dict[int, Matrix]) -> Matrix:
    """(joint, 4, 4): where each of a skin's joints puts the mesh at rest."""
    joints: Matrix = np.stack([matrices[joint] for joint in skin["joints"]])
    if "inverseBindMatrices" not in skin:
        return joints
    binds = document.array(skin["inverseBindMatrices"]).reshape(-1, 4, 4).transpose(0, 2, 1)
    return np.asarray(joints @ binds[: len(joints)])


def read_armature(document: Document, matrices: dict[int, Matrix], holds: list[tuple[Indices, Floats]]) -> Armature:
    """`holds` has each primitive's nodes and their weights, as (vertex, influence)."""
    items, parents = document.json["nodes"], parents_of(document, matrices)
    origins, is_bone = np.zeros((len(items), 3), np.float32), np.zeros(len(items), bool)
    origins[list(matrices)] = [matrix[:3, 3] for matrix in matrices.values()]
    for skin in document.json.get("skins", ()):
        # A skin of one joint is only a way to place a mesh.
        is_bone[[joint for joint in skin["joints"] if joint in matrices]] |= len(skin["joints"]) > 1
    tops = [node for node in matrices if parents.get(node) not in parents and not is_bone[node]]
    faces = [
        index
        for index, _, mesh in mesh_nodes(document, matrices)
        if any("targets" in each for each in mesh["primitives"])
    ]
    frames = [rotation_of(matrices[node]).T for node in (*faces[:2], *tops)[:_MOST_FRAMES]]
    starts = np.cumsum([0, *(len(nodes) for nodes, _ in holds)])
    held = [(np.nonzero(weights), nodes, weights) for nodes, weights in holds]
    return Armature(
        names=tuple(str(item.get("name", "")) if index in matrices else "" for index, item in enumerate(items)),
        parents=np.array([parents.get(index, -1) for index in range(len(items))], np.intp),
        origins=origins,
        is_bone=is_bone,
        declared={joint: node for joint, node in human_bones(document).items() if node in matrices},
        frames=np.array(frames, np.float32).reshape(-1, 3, 3),
        vertices=np.concatenate([at[0] + start for (at, _, _), start in zip(held, starts, strict=False)]),
        nodes=np.concatenate([nodes[at] for at, nodes, _ in held]),
        weights=np.concatenate([weights[at] for at, _, weights in held]),
    )
