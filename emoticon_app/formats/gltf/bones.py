"""Finds a glTF's neck, head, jaw and eyes, and how much of each vertex they carry."""

import re

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.formats.gltf.document import Document
from emoticon_app.formats.gltf.scene import Matrix, parents_of
from emoticon_app.formats.gltf.vrm import human_bones
from emoticon_app.rig.shape_names import plain_name
from emoticon_app.rig.skeleton import JOINTS

_PREFIX = r"^(.*:|(bip\d+|cc_base|j_bip_c|j_adj|facial(_c)?|def|mixamorig\d*)[ _-]?)"
_NAMES = {
    "neck": r"neck(twist)?0?1?",
    "head": r"head",
    "jaw": r"m?jaw(root)?",
    "eye.left": r"(left|l)(face)?eye|eyeleft",
    "eye.right": r"(right|r)(face)?eye|eyeright",
}


class Bones:
    def __init__(self, document: Document, matrices: dict[int, Matrix]) -> None:
        self._document, self._parents = document, parents_of(document, matrices)
        skinned = {joint for skin in document.json.get("skins", ()) for joint in skin["joints"]}
        declared = human_bones(document)
        self.nodes: dict[str, int] = {}
        # A mesh may be called Head too, so a skin's joints come first.
        for node in sorted(matrices, key=lambda each: each not in skinned):
            item = document.item("nodes", node)
            name = plain_name(re.sub(_PREFIX, "", str(item.get("name", "")).lower()))
            for joint, pattern in _NAMES.items():
                if declared.get(joint) == node or (
                    joint not in declared and "mesh" not in item and re.fullmatch(pattern, name)
                ):
                    self.nodes.setdefault(joint, node)
        head = self.nodes.get("head")
        self.nodes = {
            joint: node
            for joint, node in self.nodes.items()
            if head is not None and (node in self._line(head) if joint == "neck" else head in self._line(node))
        }
        self.pivots: Floats = np.array(
            [matrices[self.nodes.get(joint, head)][:3, 3] if head is not None else np.zeros(3) for joint in JOINTS],
            np.float32,
        )

    def shares(self, nodes: list[int]) -> Floats:
        """(node, joint): 1 for the nearest of our joints that each node hangs from."""
        joint_at = {node: JOINTS.index(joint) for joint, node in self.nodes.items()}
        shares = np.zeros((len(nodes), len(JOINTS)), np.float32)
        for row, node in enumerate(nodes if joint_at else ()):
            if (nearest := next((each for each in self._line(node) if each in joint_at), None)) is not None:
                shares[row, joint_at[nearest]] = 1
        return shares

    def _line(self, node: int) -> list[int]:
        line = [node]
        while line[-1] in self._parents:
            line.append(self._parents[line[-1]])
        return line
