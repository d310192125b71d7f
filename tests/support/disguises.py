"""The same character, as another modeller or exporter might have saved it."""

import numpy as np
from scipy.spatial.transform import Rotation

from emoticon_app.formats.rigs.character import open_character
from emoticon_app.formats.rigs.gltf.builder import Builder, sparse
from emoticon_app.formats.rigs.gltf.writer import self_contained


def any_turn(random):
    """Half are square to the axes, as between programs, and the rest are any turn at all."""
    return Rotation.create_group("O")[random.integers(24)] if random.random() < 0.5 else Rotation.random(rng=random)


def saved(writer, path):
    with path.open("wb") as file:
        writer.write(file)
    return str(path)


def rearranged(character, random, path, *, shape_names=True):
    """Turned and scaled by a new root, with its nodes nameless and in another order. Returns the file and the scale."""
    writer = self_contained(character.document)
    content, scale = writer.json, float(10 ** random.uniform(-2, 2))
    for key in ("animations", *(() if shape_names else ("extensions",))):
        content.pop(key, None)
    old, new = (content.get("extensions", {}).get(each, {}) for each in ("VRM", "VRMC_vrm"))
    old.pop("humanoid", None), new.pop("humanoid", None)
    scene = content["scenes"][content.get("scene", 0)]
    root = {"children": scene["nodes"], "rotation": any_turn(random).as_quat().tolist(), "scale": [scale] * 3}
    scene["nodes"] = [writer.add("nodes", root)]
    order = random.permutation(len(content["nodes"]))
    place = np.argsort(order).tolist()
    content["nodes"] = [content["nodes"][each] | {"name": f"n{random.integers(1 << 20)}"} for each in order]
    for owner, key in [(scene, "nodes"), *((each, "children") for each in content["nodes"])]:
        if key in owner:
            owner[key] = [place[each] for each in reversed(owner[key])]
    for skin in content.get("skins", ()):
        skin["joints"] = [place[each] for each in skin["joints"]]
        skin.pop("skeleton", None)
    for expression in new.get("expressions", {}).get("preset", {}).values():
        for bind in expression.get("morphTargetBinds", ()):
            bind["node"] = place[bind["node"]]
    if not shape_names:
        keys = {name: f"Key {number}" for number, name in enumerate(character.rig.shape_names)}
        for mesh in content["meshes"]:
            if names := mesh.get("extras", {}).get("targetNames"):
                mesh["extras"]["targetNames"] = [keys.get(name, f"Key x{at}") for at, name in enumerate(names)]
    return saved(writer, path), scale


def stripped(character, random, path, names=None):
    """Without bones, turned in its vertices, and cut into meshes at random. Returns the file and the scale."""
    rig, builder, scale = character.rig, Builder(), float(10 ** random.uniform(-2, 2))
    turn = Rotation.create_group("O")[random.integers(24)]
    placed = (scale * turn.as_matrix().T).astype(np.float32)
    triangles = np.concatenate([part.triangles for part in rig.parts])
    shapes = {
        name: sparse((rig.posed(np.arange(len(rig.shapes)) == place) - rig.positions) @ placed)
        for place, name in enumerate(rig.shape_names)
        if names is None or name in names
    }
    materials = [builder.add_material("", [1, 1, 1, 1]) for _ in range(2)]
    cuts = np.split(triangles, np.sort(random.choice(np.arange(1, len(triangles)), 3, replace=False)))
    for pair in (cuts[:2], cuts[2:]):
        parts = dict(zip(materials, pair, strict=True))
        builder.add_root({"mesh": builder.add_mesh("", {"POSITION": rig.positions @ placed}, parts, shapes)})
    return saved(builder, path), scale


STRAYS = ("teeth on the root bone", "teeth without a skin", "eyes beside the head", "only a spine")


def with_strays(shared, fault, path):
    """The plain toy, whose nodes are spine, neck, head, two eyes, and then face, two balls, teeth and body."""
    writer = self_contained(open_character(str(shared / "data/faults/rigs/plain.glb")).document)
    nodes = writer.json["nodes"]

    def hang(node, joint):
        for primitive in writer.json["meshes"][nodes[node]["mesh"]]["primitives"]:
            count = writer.json["accessors"][primitive["attributes"]["POSITION"]]["count"]
            for name, row, kind in (("JOINTS_0", joint, np.uint8), ("WEIGHTS_0", 1, np.float32)):
                primitive["attributes"][name] = writer.add_array(
                    np.tile([row, 0, 0, 0], (count, 1)).astype(kind), 34962
                )

    if fault == "teeth on the root bone":
        hang(8, 0)
    elif fault == "teeth without a skin":
        del nodes[8]["skin"]
    elif fault == "eyes beside the head":
        nodes[0]["children"] += nodes[2].pop("children")
        for eye in (3, 4):
            nodes[eye]["translation"] = sum(np.array(nodes[each]["translation"]) for each in (1, 2, eye)).tolist()
    else:
        for node in range(5, 10):
            hang(node, 0)
    return saved(writer, path)
