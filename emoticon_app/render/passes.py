"""What is drawn when: queue by queue, and in a queue whatever hides things before whatever is seen through."""

from dataclasses import dataclass, field
from itertools import groupby

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.render.depth_order import DepthOrder
from emoticon_app.rig.structure.material import Material
from emoticon_app.rig.structure.model import Indices, Part, Rig

_SOLID, _FAINTEST = 0.95, 0.004
_SLAB = 0.08  # in heights of the portrait


@dataclass(frozen=True)
class Pass:
    layer: int
    first: int  # triangle
    count: int
    cutoff: float
    writes_depth: bool
    covers_ties: bool = False  # as MToon does, whose decals may lie exactly on one another


@dataclass
class _Queue:
    fixed: list[Pass] = field(default_factory=list)
    blended: list[int] = field(default_factory=list)  # the layers to sort
    order: DepthOrder | None = None


class Passes:
    def __init__(self, rig: Rig) -> None:
        self.layers = _layers(rig)
        self.in_order: list[Pass] = []
        self._queues = []
        for _, numbers in groupby(range(len(self.layers)), lambda each: self.layers[each].material.queue):
            self._queues.append(queue := self._queue(list(numbers)))
            if queue.blended:
                queue.order = DepthOrder(rig, [self.layers[each].triangles for each in queue.blended])

    def sort(self, forward: Floats, bends: Floats) -> dict[int, Indices]:
        """Brings `in_order` up to date, and gives the new order of triangles of each layer that has one."""
        changed: dict[int, Indices] = {}
        for queue in self._queues:
            if queue.order and (orders := queue.order.update(_unit(forward), bends)):
                changed.update(zip(queue.blended, orders, strict=True))
        if changed or not self.in_order:
            self.in_order = []
            for queue in self._queues:
                runs = queue.order.runs if queue.order else []
                self.in_order += queue.fixed
                self.in_order += [self._blended(queue.blended[each], first, count) for each, first, count in runs]
        return changed

    def _queue(self, numbers: list[int]) -> _Queue:
        queue, layered = _Queue(), []
        for number in numbers:
            material, count = self.layers[number].material, len(self.layers[number].triangles)
            if material.alpha != "BLEND":
                queue.fixed.append(Pass(number, 0, count, material.cutoff, True, bool(material.toon)))
                continue
            if _may_be_solid(material):
                # Whole heads of hair come marked as blended. Solid strands cross, so only depth can order them.
                queue.fixed.append(Pass(number, 0, count, _SOLID, True))
            if material.layered:
                layered.append(self._blended(number, 0, count))
            else:
                queue.blended.append(number)
        queue.fixed += layered
        return queue

    def _blended(self, layer: int, first: int, count: int) -> Pass:
        toon = self.layers[layer].material.toon
        return Pass(layer, first, count, _FAINTEST, bool(toon and toon.writes_depth), bool(toon))


def _layers(rig: Rig) -> list[Part]:
    """The parts by queue. Blended ones of one material are joined, to be sorted as one."""
    groups: dict[object, list[Part]] = {}
    for part in sorted(rig.parts, key=lambda part: part.material.queue):
        groups.setdefault(part.material if part.material.alpha == "BLEND" else part, []).append(part)
    return [_joined(rig, parts) for parts in groups.values()]


def _joined(rig: Rig, parts: list[Part]) -> Part:
    triangles, material, draft = np.concatenate([part.triangles for part in parts]), parts[0].material, parts[0].draft
    if material.alpha != "OPAQUE" or material.toon:
        return Part(triangles, material)
    return Part(_front_first(rig, triangles), material, draft=None if draft is None else _front_first(rig, draft))


def _front_first(rig: Rig, triangles: Indices) -> Indices:
    """So that what is hidden from the front is not shaded. In slabs, and within each by vertex, so that
    neighbours find their vertices in the cache.
    """
    depth = -rig.positions[triangles[:, 0], 2] / rig.portrait[1]
    slabs = np.clip((depth - depth.min(initial=np.inf)) / _SLAB, 0, 255).astype(np.uint8)
    return triangles[np.lexsort((triangles.min(axis=1), slabs))]


def _may_be_solid(material: Material) -> bool:
    """MToon says for itself whether it writes depth."""
    return not material.toon and material.shading in ("plain", "unlit") and material.colour[3] >= _SOLID


def _unit(vector: Floats) -> Floats:
    return np.asarray(vector / np.linalg.norm(vector), np.float32)
