"""All the nodes of a rig's file, and which vertices hang from each."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import Floats

Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False, repr=False)
class Armature:
    names: tuple[str, ...]
    parents: Indices  # -1 for none
    origins: Floats  # (node, 3)
    is_bone: Mask  # the others are groups and meshes
    declared: dict[str, int]  # by joint, where the format says which node is which
    frames: Floats  # (frame, axis, 3): the axes of the nodes that may have turned the whole model
    # One row for each hold of a node on a vertex. A vertex's weights add up to 1.
    vertices: Indices
    nodes: Indices
    weights: Floats

    @cached_property
    def top_down(self) -> list[int]:
        children: dict[int, list[int]] = {}
        for node, parent in enumerate(self.parents.tolist()):
            children.setdefault(parent, []).append(node)
        order = children.get(-1, [])
        for node in order:
            order += children.get(node, ())
        return order

    def line(self, node: int) -> list[int]:
        """The node and its ancestors."""
        line = [node]
        while (parent := int(self.parents[line[-1]])) >= 0:
            line.append(parent)
        return line

    def carried(self, *amounts: Floats | Mask) -> NDArray[np.float64]:
        """(amount, node): how much of each amount per vertex a node carries, with all that hangs from it."""
        count, parents = len(self.names), self.parents.tolist()
        totals = np.zeros((count + 1, len(amounts)))
        for column, amount in enumerate(amounts):
            totals[:-1, column] = np.bincount(self.nodes, self.weights * amount[self.vertices], count)
        for node in reversed(self.top_down):
            totals[parents[node]] += totals[node]
        return totals[:-1].T

    def inherited(self, labels: dict[int, int]) -> Indices:
        """Each node's label, or else that of its nearest labelled ancestor, or else -1."""
        found, parents = [-1] * (len(self.names) + 1), self.parents.tolist()
        for node in self.top_down:
            found[node] = labels.get(node, found[parents[node]])
        return np.array(found[:-1], np.intp)

    def shares(self, labels: Indices, label_count: int, vertex_count: int) -> Floats:
        """(vertex, label): how much of each vertex hangs from nodes of each label."""
        cells = self.vertices * (label_count + 1) + labels[self.nodes] + 1
        summed = np.bincount(cells, self.weights, vertex_count * (label_count + 1))
        return summed.reshape(vertex_count, -1)[:, 1:].astype(np.float32)

    def share_of(self, node: int, vertex_count: int) -> Floats:
        return self.shares(self.inherited({node: 0}), 1, vertex_count)[:, 0]
