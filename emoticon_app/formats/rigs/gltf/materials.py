"""glTF materials, with the shading hints that the bundled heads keep under `extras.emoticon`."""

import logging
from dataclasses import dataclass, replace
from functools import cache
from typing import get_args

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.errors import EmoticonError
from emoticon_app.formats.rigs.gltf.document import Document, Json
from emoticon_app.formats.rigs.gltf.material_fields import MOST, Fields
from emoticon_app.formats.rigs.gltf.mtoon import MTOON, TOON_TEXTURES, read_toon, upgraded
from emoticon_app.formats.rigs.gltf.textures import UvSource, image_index, read_sampling, uv_source
from emoticon_app.rig.structure.material import Alpha, Material, Sampling, Shading, TextureRole
from emoticon_app.rig.structure.model import Indices, Part

log = logging.getLogger(__name__)

_GLOSSY = "KHR_materials_pbrSpecularGlossiness"
_CLEAREST = 0.85  # some of a pane stays, to carry its highlight
References = dict[TextureRole, Fields]


@dataclass(frozen=True)
class _Read:
    material: Material
    uv_sources: tuple[UvSource, ...] = (UvSource(),)


class Materials:
    """Reads each of a document's materials and images once."""

    def __init__(self, document: Document) -> None:
        self._document = document
        # No cache of a method: its cycle would keep the whole file in memory until the next collection.
        self._materials, self._image = dict[int | None, _Read](), cache(document.image)
        self._warn = cache(lambda text: log.warning("%s: %s", document.path, text))

    def uvs(self, primitive: Json) -> Floats:
        """Those of the colour texture, and of every other that lies as it does."""
        return self._read(primitive.get("material")).uv_sources[0].of(self._document, primitive["attributes"])

    def part(self, primitive: Json, triangles: Indices, first_vertex: int) -> Part:
        read = self._read(primitive.get("material"))
        more = [source.of(self._document, primitive["attributes"]) for source in read.uv_sources[1:]]
        return Part(triangles + first_vertex, read.material, np.hstack(more)[triangles] if more else None)

    def _read(self, index: int | None) -> _Read:
        if index not in self._materials:
            self._materials[index] = self._read_material(index)
        return self._materials[index]

    def _read_material(self, index: int | None) -> _Read:
        if index is None:
            return _Read(Material())
        stated = self._document.item("materials", index)
        name = f"material {stated.get('name', index)!r:.60}"
        fields = upgraded(self._document, index, Fields(stated, lambda text: self._warn(f"{name}: {text}")))
        material, references = _surface(fields)
        sources: list[UvSource] = []
        for role, reference in references.items():
            # A matcap lies on the view, not on the mesh.
            source = (sources or [UvSource()])[0] if role == "matcap" else uv_source(reference)
            if reference and (found := self._texture(reference, [*sources, source].index(source))):
                material.textures[role], material.samplings[role] = found
                sources += [source] * (source not in sources)
        lost = {role for role, reference in references.items() if reference and role not in material.textures}
        return _Read(material.without(lost), tuple(sources) or (UvSource(),))

    def _texture(self, reference: Fields, uv_set: int) -> tuple[bytes, Sampling] | None:
        try:
            texture = Fields(self._document.item("textures", reference.get("index")), reference.complain)
            if (image := image_index(texture)) is not None and (data := self._image(image)):
                return data, read_sampling(self._document, texture, uv_set)
        except EmoticonError as error:
            self._warn(f"a texture is left out: {error}")
        except (LookupError, TypeError, ValueError, AttributeError):
            reference.complain("a texture is left out: its entry is damaged")
        return None


def _surface(fields: Fields) -> tuple[Material, References]:
    """The material without its textures, and the references to those that its shading shows, the colour's first."""
    old = fields.has_extension(_GLOSSY)
    surface = fields.within("extensions", _GLOSSY) if old else fields.within("pbrMetallicRoughness")
    # Extras may be anything.
    hints = fields.within("extras", "emoticon") if isinstance(fields.get("extras"), dict) else replace(fields, json={})
    ordinary: Shading = "unlit" if fields.has_extension("KHR_materials_unlit") else "plain"
    alpha: Alpha = fields.get("alphaMode") if fields.get("alphaMode") in ("MASK", "BLEND") else "OPAQUE"
    material = Material(
        colour=surface.numbers("diffuseFactor" if old else "baseColorFactor", (1, 1, 1, 1)),
        roughness=1 - surface.number("glossinessFactor", 1) if old else surface.number("roughnessFactor", 1),
        shading=hints.get("shading") if hints.get("shading") in get_args(Shading) else ordinary,
        alpha=alpha,
        cutoff=fields.number("alphaCutoff", 0.5, 0, MOST),
        double_sided=bool(fields.get("doubleSided")),
        bump=fields.within("normalTexture").number("scale", 1, -MOST, MOST),
        layered=bool(hints),
    )
    references: References = {"colour": surface.within("diffuseTexture" if old else "baseColorTexture")}
    if material.shading == "unlit" and not fields.has_extension(MTOON):
        return material, references
    references["normal"] = fields.within("normalTexture")
    if any(emission := _emission(fields)):
        material, references["emission"] = replace(material, emission=emission), fields.within("emissiveTexture")
    if fields.has_extension(MTOON):
        toon = fields.within("extensions", MTOON)
        references |= {role: toon.within(key) for role, key in TOON_TEXTURES.items()}
        return replace(material, toon=read_toon(toon, alpha)), references
    if material.shading != "plain":
        return material, references | {
            "wrinkles_a": hints.within("wrinkles_a"),
            "wrinkles_b": hints.within("wrinkles_b"),
        }
    references["occlusion"] = fields.within("occlusionTexture")
    if old:
        references["gloss"] = surface.within("specularGlossinessTexture")
    else:
        references["metal_rough"] = surface.within("metallicRoughnessTexture")
    metallic = 0 if old else surface.number("metallicFactor", 1)
    material = replace(material, metallic=metallic, occlusion=references["occlusion"].number("strength", 1))
    return _see_through(material, fields.within("extensions", "KHR_materials_transmission")), references


def _emission(fields: Fields) -> tuple[float, ...]:
    strength = fields.within("extensions", "KHR_materials_emissive_strength").number("emissiveStrength", 1, 0, MOST)
    strength *= fields.within("extensions", "VRMC_materials_hdr_emissiveMultiplier").number(
        "emissiveMultiplier", 1, 0, MOST
    )
    return tuple(min(each * strength, MOST) for each in fields.numbers("emissiveFactor", (0, 0, 0)))


def _see_through(material: Material, transmission: Fields) -> Material:
    """Drawn solid, a lens or a cornea would hide the eye."""
    clear = transmission.number("transmissionFactor", 0)
    if not clear or transmission.get("transmissionTexture") or material.metallic == 1:
        return material
    *colour, alpha = material.colour
    return replace(material, alpha="BLEND", colour=(*colour, alpha * (1 - _CLEAREST * clear)))
