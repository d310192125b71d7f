"""glTF materials, with the shading hints that the bundled heads keep under `extras.emoticon`."""

import logging
from typing import get_args

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.errors import EmoticonError
from emoticon_app.formats.gltf.document import Document, Json
from emoticon_app.rig.model import Material, Shading, TextureRole

log = logging.getLogger(__name__)


def read_material(document: Document, index: int) -> Material:
    material = document.item("materials", index)
    surface = _surface(material)
    extras = material.get("extras")
    hints = extras.get("emoticon", {}) if isinstance(extras, dict) else {}
    references: dict[TextureRole, Json | None] = {
        "colour": surface.get("baseColorTexture"),
        "normal": material.get("normalTexture"),
        "wrinkles_a": hints.get("wrinkles_a"),
        "wrinkles_b": hints.get("wrinkles_b"),
    }
    textures = {role: _texture(document, each["index"]) for role, each in references.items() if each}
    ordinary: Shading = "unlit" if "KHR_materials_unlit" in material.get("extensions", {}) else "plain"
    red, green, blue, alpha = map(float, surface.get("baseColorFactor", (1, 1, 1, 1)))
    return Material(
        colour=(red, green, blue, alpha),
        roughness=float(surface.get("roughnessFactor", 1)),
        shading=hints["shading"] if hints.get("shading") in get_args(Shading) else ordinary,
        alpha=material["alphaMode"] if material.get("alphaMode") in ("MASK", "BLEND") else "OPAQUE",
        cutoff=float(material.get("alphaCutoff", 0.5)),
        double_sided=bool(material.get("doubleSided")),
        textures={role: data for role, data in textures.items() if data},
    )


def uv_source(document: Document, index: int | None) -> tuple[str, Floats]:
    """The attribute that a material's colour texture uses, and the 2 x 3 transform for it."""
    reference = {} if index is None else _surface(document.item("materials", index)).get("baseColorTexture") or {}
    change = reference.get("extensions", {}).get("KHR_texture_transform", {})
    cos, sin = np.cos(change.get("rotation", 0)), np.sin(change.get("rotation", 0))
    matrix = np.column_stack(
        [np.array([[cos, sin], [-sin, cos]]) * change.get("scale", 1), change.get("offset", (0, 0))]
    )
    return f"TEXCOORD_{change.get('texCoord', reference.get('texCoord', 0))}", matrix.astype(np.float32)


def _surface(material: Json) -> Json:
    if old := material.get("extensions", {}).get("KHR_materials_pbrSpecularGlossiness"):
        colour = {
            "baseColorFactor": old.get("diffuseFactor", (1, 1, 1, 1)),
            "baseColorTexture": old.get("diffuseTexture"),
        }
        return colour | {"roughnessFactor": 1 - old.get("glossinessFactor", 1)}
    surface: Json = material.get("pbrMetallicRoughness", {})
    return surface


def _texture(document: Document, index: int) -> bytes | None:
    texture = document.item("textures", index)
    source = texture.get("extensions", {}).get("EXT_texture_webp", texture).get("source")
    try:
        return None if source is None else document.image(source)
    except EmoticonError as error:
        log.warning("%s: a texture is left out: %s", document.path, error)
        return None
