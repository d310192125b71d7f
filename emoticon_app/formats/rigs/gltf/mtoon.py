"""VRM's toon material. VRM 0 keeps Unity's shader properties beside the glTF material; they become VRM 1's first."""

from emoticon_app.formats.rigs.gltf.document import Document, Json
from emoticon_app.formats.rigs.gltf.material_fields import MOST, Fields
from emoticon_app.rig.structure.material import QUEUES, Alpha, Outline, TextureRole, Toon

MTOON = "VRMC_materials_mtoon"
TOON_TEXTURES: dict[TextureRole, str] = {
    "shade": "shadeMultiplyTexture",
    "shift": "shadingShiftTexture",
    "rim": "rimMultiplyTexture",
    "matcap": "matcapTexture",
    "outline": "outlineWidthMultiplyTexture",
}
_WIDTH_MODES = ("none", "worldCoordinates", "screenCoordinates")
_BLEND_MODES = ("OPAQUE", "MASK", "BLEND", "BLEND")  # the last one writes depth
_UNLIT_SHADERS = ("VRM/UnlitTexture", "VRM/UnlitCutout", "VRM/UnlitTransparent", "VRM/UnlitTransparentZWrite")
_QUEUE_WITH_DEPTH = 2501
_OLD_QUEUE = "renderQueue"  # VRM 1 has no room for it, only for offsets of up to 9


def read_toon(toon: Fields, alpha: Alpha) -> Toon:
    writes_depth = alpha == "BLEND" and bool(toon.get("transparentWithZWrite"))
    offset = toon.number("renderQueueOffsetNumber", 0, -9, 9) if alpha == "BLEND" else 0
    usual = _QUEUE_WITH_DEPTH if writes_depth else QUEUES[alpha]
    return Toon(
        shade=toon.numbers("shadeColorFactor", (1, 1, 1)),
        shift=toon.number("shadingShiftFactor", 0, -MOST, MOST),
        shift_scale=toon.within("shadingShiftTexture").number("scale", 1, -MOST, MOST),
        toony=toon.number("shadingToonyFactor", 0.9),
        rim=toon.numbers("parametricRimColorFactor", (0, 0, 0)),
        rim_power=toon.number("parametricRimFresnelPowerFactor", 5, 1e-3, MOST),
        rim_lift=toon.number("parametricRimLiftFactor", 0, -1),
        matcap=toon.numbers("matcapFactor", (1, 1, 1)),
        outline=_outline(toon),
        queue=int(toon.number(_OLD_QUEUE, 0, 0, 5000) or usual + offset),
        writes_depth=writes_depth,
    )


def _outline(toon: Fields) -> Outline | None:
    mode, width = toon.get("outlineWidthMode"), toon.number("outlineWidthFactor", 0)
    if mode not in _WIDTH_MODES[1:] or not width:
        return None
    colour, lit = toon.numbers("outlineColorFactor", (0, 0, 0)), toon.number("outlineLightingMixFactor", 1)
    return Outline(width, mode == "screenCoordinates", colour, lit)


def upgraded(document: Document, index: int, material: Fields) -> Fields:
    """The material as VRM 1 would state it, if VRM 0 gives it one of its own shaders."""
    listed = Fields(document.json, material.complain).within("extensions", "VRM").get("materialProperties")
    if not isinstance(listed, list) or index >= len(listed) or not isinstance(listed[index], dict):
        return material
    old = Fields(listed[index], material.complain)
    if old.get("shader") != "VRM/MToon" and old.get("shader") not in _UNLIT_SHADERS:
        return material
    floats, vectors, surface = (
        old.within("floatProperties"),
        old.within("vectorProperties"),
        material.within("pbrMetallicRoughness"),
    )
    colour = surface.numbers("baseColorFactor", (1, 1, 1, 1))
    if vectors.get("_Color") is not None:
        colour = (*_linear(vectors, "_Color", (1, 1, 1)), vectors.numbers("_Color", (1, 1, 1, 1))[3])
    image = _reference(old, "_MainTex") or surface.get("baseColorTexture")
    new: Json = {
        "pbrMetallicRoughness": {"baseColorFactor": list(colour), "baseColorTexture": image},
        "alphaCutoff": floats.number("_Cutoff", material.number("alphaCutoff", 0.5)),
    }
    if old.get("shader") == "VRM/MToon":
        stated = floats.get("_BlendMode") is not None
        mode = int(floats.number("_BlendMode", 0, 0, 3))
        toon = _toon(old, image)
        new |= {
            "alphaMode": _BLEND_MODES[mode] if stated else material.get("alphaMode"),
            "doubleSided": floats.number("_CullMode", 0 if material.get("doubleSided") else 2, 0, 2) != 2,
            "emissiveFactor": _linear(vectors, "_EmissionColor", (0, 0, 0)),
            "emissiveTexture": _reference(old, "_EmissionMap"),
            "normalTexture": _reference(old, "_BumpMap", scale=floats.get("_BumpScale")),
        }
    else:
        mode = _UNLIT_SHADERS.index(old.get("shader"))
        toon = {"shadingShiftFactor": 2}  # wholly lit from every side
        new |= {"alphaMode": _BLEND_MODES[mode], "doubleSided": material.get("doubleSided")}
    toon |= {"transparentWithZWrite": mode == 3, _OLD_QUEUE: old.get(_OLD_QUEUE)}
    return Fields(new | {"extensions": {MTOON: toon}}, material.complain)


def _toon(old: Fields, image: Json | None) -> Json:
    floats, vectors = old.within("floatProperties"), old.within("vectorProperties")
    # VRM 0 states where the shade ends and the light is full; VRM 1, the middle and the width of that ramp.
    dark = floats.number("_ShadeShift", 0, -1)
    light = 1 + (dark - 1) * floats.number("_ShadeToony", 0.9)
    mode = _WIDTH_MODES[int(floats.number("_OutlineWidthMode", 0, 0, 2))]
    # Centimetres, or hundredths of half the picture's height.
    unit = 0.005 if mode == "screenCoordinates" else 0.01
    return {
        "shadeColorFactor": _linear(vectors, "_ShadeColor", (0.97, 0.81, 0.86)),
        # Many avatars set none, and would turn one flat colour in the shade.
        "shadeMultiplyTexture": _reference(old, "_ShadeTexture") or image,
        "shadingShiftFactor": -(dark + light) / 2,
        "shadingToonyFactor": 1 - (light - dark) / 2,
        "parametricRimColorFactor": _linear(vectors, "_RimColor", (0, 0, 0)),
        "parametricRimFresnelPowerFactor": floats.number("_RimFresnelPower", 1, 0, MOST),
        "parametricRimLiftFactor": floats.get("_RimLift"),
        "rimMultiplyTexture": _reference(old, "_RimTexture"),
        "matcapTexture": _reference(old, "_SphereAdd"),
        "outlineWidthMode": mode,
        "outlineWidthFactor": floats.number("_OutlineWidth", 0, 0, MOST) * unit,
        "outlineWidthMultiplyTexture": _reference(old, "_OutlineWidthTexture"),
        "outlineColorFactor": _linear(vectors, "_OutlineColor", (0, 0, 0)),
        "outlineLightingMixFactor": floats.number("_OutlineLightingMix", 1) * floats.number("_OutlineColorMode", 0),
    }


def _reference(old: Fields, name: str, **more: object) -> Json | None:
    """Every texture lies as the main one does. Unity's V runs upwards."""
    if (index := old.within("textureProperties").get(name)) in (None, -1):
        return None
    left, bottom, wide, high = old.within("vectorProperties").numbers("_MainTex", (0, 0, 1, 1), -MOST)
    change = {"offset": [left, 1 - high - bottom], "scale": [wide, high]}
    return {"index": index, "extensions": {"KHR_texture_transform": change}, **more}


def _linear(vectors: Fields, key: str, default: tuple[float, ...]) -> list[float]:
    return [
        each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in vectors.numbers(key, default)
    ]
