"""Two animated characters in one GLB."""

from typing import Any

from emoticon_app.channels.names import Floats
from emoticon_app.formats.rigs.gltf.document import Json
from emoticon_app.formats.rigs.gltf.writer import GlbWriter

ROLES = ("Lead", "Partner")  # the names of the nodes that they stand under
_LISTS = ("accessors", "bufferViews", "images", "materials", "meshes", "nodes", "samplers", "skins", "textures")
# The list that a key's numbers point into, wherever that key stands.
_POINTS_INTO = {
    "bufferView": "bufferViews", "source": "images", "sampler": "samplers", "index": "textures", "mesh": "meshes",
    "skin": "skins", "children": "nodes", "joints": "nodes", "skeleton": "nodes", "material": "materials",
    "indices": "accessors", "inverseBindMatrices": "accessors", "attributes": "accessors", "targets": "accessors",
}  # fmt: skip


def joined(lead: GlbWriter, partner: GlbWriter, placements: list[Floats]) -> GlbWriter:
    """Each stands under a node of its own, and one animation plays both. What only suits one avatar is dropped."""
    first, second = lead.json, partner.json
    counts = {kind: len(first.get(kind, ())) for kind in _LISTS}
    start = lead.add_block(partner.buffer())
    for view in second["bufferViews"]:
        view["byteOffset"] += start
    for node in (*first["nodes"], *second["nodes"]):
        node.pop("camera", None)
        node.pop("extensions", None)
    for kind in _LISTS:
        for item in second.get(kind, ()):
            lead.add(kind, _shifted(item, counts, None))
    ours, theirs = first["animations"][0], second["animations"][0]
    for channel in theirs["channels"]:
        channel["sampler"] += len(ours["samplers"])
        channel["target"]["node"] += counts["nodes"]
    ours["channels"] += theirs["channels"]
    ours["samplers"] += [
        each | {key: each[key] + counts["accessors"] for key in ("input", "output")} for each in theirs["samplers"]
    ]
    roots = []
    for name, content, shift, matrix in zip(ROLES, (first, second), (0, counts["nodes"]), placements, strict=True):
        children = [node + shift for node in content["scenes"][content.get("scene", 0)]["nodes"]]
        roots.append(lead.add("nodes", {"name": name, "children": children, "matrix": matrix.T.ravel().tolist()}))
    first.update(scene=0, scenes=[{"nodes": roots}])
    first.pop("extensions", None)
    for key in ("extensionsUsed", "extensionsRequired"):
        if names := sorted({*first.pop(key, ()), *second.get(key, ())} - {"VRM", "VRMC_vrm"}):
            first[key] = names
    return lead


def _shifted(value: Any, counts: dict[str, int], into: str | None) -> Any:
    if isinstance(value, list):
        return [_shifted(each, counts, into) for each in value]
    if isinstance(value, dict):
        # A primitive's attributes are all accessors. Their names are in capitals, or start with an underscore.
        inner: Json = {
            key: _shifted(each, counts, _POINTS_INTO.get(key, into if key.isupper() or key.startswith("_") else None))
            for key, each in value.items()
        }
        return inner
    return value + counts[into] if into and type(value) is int else value
