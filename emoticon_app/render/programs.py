"""The shader source for a material."""

from pathlib import Path

from emoticon_app.rig.model import Material

# Towards the key light. The bundled heads bake their soft shadow from the same direction.
KEY_LIGHT = (-0.42, 0.5, 0.757)
_SHADERS = Path(__file__).parent / "shaders"


def fragment_source(material: Material, roles: list[str]) -> str:
    flags = [f"HAS_{role.upper()}" for role in roles] + [f"ALPHA_{material.alpha}"]
    header = ["#version 330 core", *(f"#define {flag}" for flag in flags), f"const vec3 KEY = vec3{KEY_LIGHT};"]
    files = ("lighting.glsl", f"{material.shading}.glsl", "surface.frag")
    return "\n".join(header + [(_SHADERS / name).read_text() for name in files])


def vertex_source(joints: tuple[str, ...]) -> str:
    flags = "#define FACE_BONES\n" * bool(set(joints) - {"neck", "head"})
    return f"#version 330 core\n{flags}{(_SHADERS / 'surface.vert').read_text()}"
