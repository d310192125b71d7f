"""Writes the puppet as one plain, skinned GLB."""

from pathlib import Path

import numpy as np

from emoticon_app.formats.rigs.gltf.document import Json
from emoticon_app.formats.rigs.gltf.reader import DETAIL
from emoticon_app.formats.rigs.gltf.writer import INDEX_BUFFER, VERTEX_BUFFER, GlbWriter
from emoticon_app.formats.rigs.names import PUPPET
from emoticon_app.saving import replacing
from tools.heads.mesh import Array, Ints, ramp, unit, vertex_normals
from tools.heads.pack import add_sparse
from tools.puppet.felt import felt_textures, unwrapped
from tools.puppet.forms import Part
from tools.puppet.parts import body, ears, eyes, features, fur, limbs, mouth
from tools.puppet.parts.lids import lids
from tools.puppet.parts.skin import skin
from tools.puppet.parts.stitches import ear_stitches, tummy_stitches
from tools.puppet.parts.tears import tears
from tools.puppet.shapes import SHAPES, differences

_METRES = 0.001
_PARTS = (
    eyes.catchlights, features.brows, features.nose, lids, eyes.eyeballs, skin, mouth.teeth, mouth.tongue, tears,
    ears.ears, ears.tuft, fur.locks, fur.fuzz, ear_stitches, tummy_stitches,
    body.neckerchief, limbs.arms, body.torso, limbs.legs_and_tail,
)  # fmt: skip


def write_puppet(path: Path) -> None:
    asset = {"version": "2.0", "generator": "EmotiCon tools.puppet", "copyright": "CC0. Built by EmotiCon."}
    writer = GlbWriter({"asset": asset, "scene": 0, "scenes": [{"nodes": [0, len(body.BONES)]}]})
    _add_bones(writer)
    materials = _add_materials(writer)
    primitives = [
        _primitive(writer, part) | {"material": materials[part.material]} for part in (make() for make in _PARTS)
    ]
    writer.add("meshes", {"name": PUPPET, "primitives": primitives, "extras": {"targetNames": list(SHAPES)}})
    writer.add("nodes", {"name": PUPPET, "mesh": 0, "skin": 0})
    with replacing(path) as file:
        writer.write(file)


def _add_bones(writer: GlbWriter) -> None:
    places = {name: np.array(place) * _METRES for name, (_, place) in body.BONES.items()}
    for name, (parent, _) in body.BONES.items():
        children = [at for at, (above, _) in enumerate(body.BONES.values()) if above == name]
        node = {"name": name, "translation": (places[name] - places.get(parent, 0)).tolist()}
        writer.add("nodes", node | ({"children": children} if children else {}))
    unbind = np.tile(np.eye(4, dtype=np.float32), (len(places), 1, 1))
    unbind[:, 3, :3] = -np.array([*places.values()])
    writer.add(
        "skins", {"joints": [*range(len(places))], "skeleton": 0, "inverseBindMatrices": writer.add_array(unbind)}
    )


def _add_materials(writer: GlbWriter) -> dict[str, int]:
    writer.add("samplers", {"magFilter": 9729, "minFilter": 9987})

    def texture(name: str, data: bytes) -> Json:
        image = writer.add("images", {"name": name, "mimeType": "image/jpeg", "bufferView": writer.add_view(data)})
        return {"index": writer.add("textures", {"source": image, "sampler": 0})}

    def material(name: str, shading: str, roughness: float, colour: bytes = b"", **more: object) -> tuple[str, int]:
        surface: Json = {"metallicFactor": 0, "roughnessFactor": roughness}
        surface |= {"baseColorTexture": texture(name, colour)} if colour else {}
        entry = {"name": name, "pbrMetallicRoughness": surface, "extras": {"emoticon": {"shading": shading}}}
        return name, writer.add("materials", entry | more)

    colour, normals = felt_textures()
    return dict(
        [
            material("felt", "felt", 1, colour, normalTexture=texture("fibres", normals)),
            material("fibre", "felt", 1),
            material("thread", "felt", 0.8),
            material("smooth", "felt", 0.3),
            material("eye", "button", 0.15, eyes.eye_texture()),
            material("light", "plain", 1, emissiveFactor=[1, 1, 1], alphaMode="BLEND"),
        ]
    )


def _primitive(writer: GlbWriter, part: Part) -> Json:
    rest, added = differences(part)
    copied, triangles, uvs = np.arange(len(rest)), part.triangles, part.uvs
    if part.material == "felt":
        copied, triangles, uvs = unwrapped(part.state(part.laid_out)[:, :3], triangles)
    columns = {
        "POSITION": rest[copied, :3] * _METRES,
        "NORMAL": (_normals(rest[:, :3], part.triangles, added) if part.normals is None else part.normals)[copied],
        DETAIL: rest[copied, 3:] if part.material == "eye" else None,
        "TEXCOORD_0": uvs,
    }
    attributes = {
        name: writer.add_array(values.astype(np.float32), VERTEX_BUFFER, bounds=name == "POSITION")
        for name, values in columns.items()
        if values is not None
    }
    joints, weights = _skinning(part.bones or {"head": np.ones(len(rest))})
    attributes["JOINTS_0"] = writer.add_array(joints[copied], VERTEX_BUFFER)
    colours = (np.column_stack([part.colours, np.broadcast_to(part.opacity, len(rest))]).clip(0, 1) * 65535).astype(
        np.uint16
    )
    shares = {"WEIGHTS_0": weights, "COLOR_0": colours, DETAIL: (rest[:, 3:].clip(0, 1) * 255).astype(np.uint8)}
    for name, values in ((name, values) for name, values in shares.items() if name not in attributes):
        attributes[name] = writer.add_array(values[copied], VERTEX_BUFFER)
        writer.json["accessors"][-1]["normalized"] = True

    targets, still = [], add_sparse(writer, np.zeros((len(copied), 3), np.float32))
    for difference in (each[copied] for each in added):
        offsets = difference[:, :3] * ramp(0.1, 0.25, np.linalg.norm(difference[:, :3], axis=1, keepdims=True))
        detail = difference[:, 3:] * (np.abs(difference[:, 3:]).max(axis=1, keepdims=True) > 0.025)
        target = {"POSITION": add_sparse(writer, (offsets * _METRES).astype(np.float32)) if offsets.any() else still}
        # An eye's detail is a distance, which needs more than a byte.
        kind = np.int16 if part.material == "eye" else np.int8
        stored = (detail.clip(-1, 1) * np.iinfo(kind).max).round().astype(kind)
        targets.append(target | ({DETAIL: add_sparse(writer, stored)} if stored.any() else {}))
    marks = {name: _copies(copied, vertices) for name, vertices in part.landmarks.items()}
    return {
        "attributes": attributes,
        "indices": writer.add_array(triangles.astype(np.uint16).ravel(), INDEX_BUFFER),
        "targets": targets,
        "extras": {"part": part.name} | ({"landmarks": marks} if marks else {}),
    }


def _copies(copied: Ints, vertices: list[int]) -> list[int]:
    return [int(copy) for vertex in vertices for copy in np.flatnonzero(copied == vertex)]


def _normals(points: Array, triangles: Ints, added: list[Array]) -> Array:
    """Vertices that always lie together, as at a pole, share one."""
    keys = np.column_stack([points, np.sum(added, axis=0)[:, :3]]).round(4) + 0.0
    _, first, group = np.unique(keys, axis=0, return_index=True, return_inverse=True)
    normals = vertex_normals(points[first], group[triangles])[group]
    return unit(np.where(np.linalg.norm(normals, axis=1, keepdims=True) > 0.5, normals, (0, 0, 1)))


def _skinning(bones: dict[str, Array]) -> tuple[Ints, Ints]:
    """The four strongest bones, with weights that sum to exactly 255."""
    shares = np.column_stack(np.broadcast_arrays(*(bones.get(name, 0) for name in body.BONES)))
    joints = np.argsort(-shares, axis=1, kind="stable")[:, :4]
    weights = (np.take_along_axis(shares, joints, axis=1).clip(0) * 255).astype(np.uint8)
    weights[:, 0] += 255 - weights.sum(axis=1, dtype=np.uint8)
    return (joints * (weights > 0)).astype(np.uint8), weights
