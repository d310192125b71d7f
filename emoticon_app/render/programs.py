"""The shader source for a material, and its uniforms. A feature that it does not use is not compiled."""

from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Any, Literal

import moderngl

from emoticon_app.performance.staging.moods import MOODS, USUAL_MOOD, Light
from emoticon_app.rig.structure.material import Material, TextureRole

Shadowing = Literal["none", "by_vertex", "by_pixel"]
KEY_LIGHT = MOODS[USUAL_MOOD].key
_SHADERS = Path(__file__).parent / "shaders"
_SHARPEST = 1e-4


def sources(
    material: Material,
    roles: Collection[TextureRole],
    joints: Collection[str],
    *,
    charted: bool,
    signs: bool,
    outline: bool,
    mood: bool,
    shadow: Shadowing,
    draft: bool,
) -> tuple[str, str]:
    """The vertex and the fragment shader, for the surface or for its outline. `signs` are tears and blush."""
    toon = material.toon
    features = {
        f"ALPHA_{material.alpha}": True,
        f"SHADING_{material.shading.upper()}": not toon,
        f"SHADOW_{shadow.upper()}": True,
        "CHARTED": charted,
        "SIGNS": signs,
        "MOOD": mood,
        "METAL": material.metallic > 0,
        "GLOWS": any(material.emission),
        "BUMP_SCALE": material.bump != 1,
        "TOON": bool(toon),
        "TOON_RIM": bool(toon and any(toon.rim)),
        "SHADE_IS_COLOUR": "colour" in roles and _same_texture(material, "shade", "colour"),
        "OUTLINE": outline,
        "OUTLINE_ON_SCREEN": bool(outline and toon and toon.outline and toon.outline.on_screen),
    }
    header = _header(joints, features)
    if sets := range(1, 1 + more_uv_sets(material, roles)):
        header += [
            f"#define MORE_UVS {', '.join(f'uv{each}' for each in sets)}",
            f"#define IN_MORE_UVS {', '.join(f'in_uv{each}' for each in sets)}",
            f"#define PASS_ON_UVS {'; '.join(f'uv{each} = in_uv{each}' for each in sets)}",
        ]
    for role in roles:
        header += [f"#define HAS_{role.upper()}", f"#define {role.upper()}_UV {_coordinates(material, role)}"]
    header += [
        f"const vec3 STUDIO_{name.upper()} = vec3{value};" for name, value in MOODS[USUAL_MOOD]._asdict().items()
    ]
    header.append(shader_text("shadow.glsl"))
    if draft and material.shading == "hair" and [*roles] == ["colour"] and not (toon or any(material.emission)):
        header += ["#define LIT_BY_VERTEX", "const float DARK_GREY = 0.72, PALE_GREY = 0.9;"]
        vertex = "lighting.glsl", "hair.glsl", "film.glsl", "strands.vert", "surface.vert"
        return _stage(header, "", *vertex), "\n".join([*header, shader_text("strands.frag")])
    fragment = [
        "lighting.glsl",
        *["signs.glsl"] * (charted and signs),
        "toon.glsl" if toon else f"{material.shading}.glsl",
        "film.glsl",
        "surface.frag",
    ]
    # Perspective costs a software rasteriser a division, and is not seen within such small triangles.
    across = "noperspective " * (draft and material.shading in ("skin", "eye", "mouth") and not toon)
    return _stage(header, f"{across}out", "surface.vert"), _stage(header, f"{across}in", *fragment)


def depth_sources(joints: Collection[str]) -> tuple[str, str]:
    header = _header(joints, {})
    return _stage(header, "out", "surface.vert"), "\n".join([*header, shader_text("depth.frag")])


def lamps(light: Light) -> dict[str, object]:
    """The uniforms of a mood."""
    named: dict[str, object] = {name.upper(): value for name, value in light._asdict().items()}
    return named | {"KEY_LAMP": light.key_colour, "RIM_LAMP": light.rim_colour}


def more_uv_sets(material: Material, roles: Collection[TextureRole]) -> int:
    return max((material.sampling(role).uv_set for role in roles), default=0)


def uniforms(material: Material) -> dict[str, object]:
    values: dict[str, object] = {
        "tint": material.colour,
        "roughness": material.roughness,
        "metallic": material.metallic,
        "emission": material.emission,
        "occlusion": material.occlusion,
        "bump_scale": material.bump,
    }
    if toon := material.toon:
        values |= {
            "shade_tint": toon.shade,
            "ramp": (toon.shift, toon.shift_scale, 0.5 / max(1 - toon.toony, _SHARPEST)),
            "rim_tint": toon.rim,
            "rim_curve": (toon.rim_lift, toon.rim_power),
            "matcap_tint": toon.matcap,
        }
        if outline := toon.outline:
            values |= {"outline_width": outline.width, "outline_tint": outline.colour, "outline_lit": outline.lit}
    return values


def set_uniform(program: moderngl.Program, name: str, value: Any) -> None:
    """The compiler drops uniforms that a shading does not use, and the unused end of an array."""
    uniform = program.get(name, None)
    if isinstance(uniform, moderngl.Uniform):
        if isinstance(value, bytes):
            uniform.write(value[: uniform.element_size * uniform.array_length])  # type: ignore[attr-defined]
        else:
            uniform.value = value


def _stage(header: list[str], varying: str, *files: str) -> str:
    return "\n".join([*header, f"#define VARYING {varying}", *map(shader_text, ("varyings.glsl", *files))])


def _header(joints: Collection[str], features: dict[str, bool]) -> list[str]:
    bones = {"FACE_BONES": not {"jaw", "eye.left"}.isdisjoint(joints), "SHOULDERS": "shoulder.left" in joints}
    return ["#version 330 core", *(f"#define {name}" for name, used in (bones | features).items() if used)]


def _same_texture(material: Material, one: TextureRole, other: TextureRole) -> bool:
    return material.textures.get(one) == material.textures.get(other) and material.sampling(one) == material.sampling(
        other
    )


def _coordinates(material: Material, role: TextureRole) -> str:
    sampling = material.sampling(role)
    uv = f"uv{sampling.uv_set}" if sampling.uv_set else "uv"
    if "mirror" not in sampling.wrap:
        return uv
    # moderngl has no mirrored wrap.
    across, down = (int(wrap == "mirror") for wrap in sampling.wrap)
    return f"mix({uv}, 1.0 - abs(mod({uv}, 2.0) - 1.0), vec2({across}, {down}))"


@cache
def shader_text(name: str) -> str:
    return (_SHADERS / name).read_text()
