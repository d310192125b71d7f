"""glTF materials, with the shading hints that the bundled heads keep under `extras.emoticon`."""

import logging
from typing import get_args

from emoticon_app.errors import EmoticonError
from emoticon_app.formats.gltf.document import Document, Json
from emoticon_app.rig.model import Material, Shading, TextureRole

log = logging.getLogger(__name__)


def read_material(document: Document, index: int) -> Material:
    material = document.item("materials", index)
    surface = material.get("pbrMetallicRoughness", {})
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


def _texture(document: Document, index: int) -> bytes | None:
    texture = document.item("textures", index)
    source = texture.get("extensions", {}).get("EXT_texture_webp", texture).get("source")
    try:
        return None if source is None else document.image(source)
    except EmoticonError as error:
        log.warning("%s: a texture is left out: %s", document.path, error)
        return None
