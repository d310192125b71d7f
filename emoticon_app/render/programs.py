"""Builds the shader program for a material, and uploads its textures."""

import io
import logging
from pathlib import Path

import moderngl
from PIL import Image

from emoticon_app.rig.model import Material

log = logging.getLogger(__name__)

# Towards the key light. The bundled heads bake their soft shadow from the same direction.
KEY_LIGHT = (-0.42, 0.5, 0.757)
MOST_TEXTURE_PIXELS = 8192 * 8192
_SHADERS = Path(__file__).parent / "shaders"


def fragment_source(material: Material, roles: list[str]) -> str:
    flags = [f"HAS_{role.upper()}" for role in roles] + [f"ALPHA_{material.alpha}"]
    header = ["#version 330 core", *(f"#define {flag}" for flag in flags), f"const vec3 KEY = vec3{KEY_LIGHT};"]
    files = ("lighting.glsl", f"{material.shading}.glsl", "surface.frag")
    return "\n".join(header + [(_SHADERS / name).read_text() for name in files])


def vertex_source() -> str:
    return (_SHADERS / "surface.vert").read_text()


def upload_texture(context: moderngl.Context, data: bytes) -> moderngl.Texture | None:
    try:
        with Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP")) as stored:
            if stored.width * stored.height > MOST_TEXTURE_PIXELS:
                raise ValueError("it has more pixels than 8192 x 8192")
            image = stored.convert("RGBA")
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        log.warning("a texture is left out: %s", error)
        return None
    image.thumbnail((context.info["GL_MAX_TEXTURE_SIZE"],) * 2)
    texture = context.texture(image.size, 4, image.tobytes())
    texture.build_mipmaps()
    return texture
