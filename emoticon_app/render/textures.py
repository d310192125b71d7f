"""Decodes a rig's images, and uploads them."""

import io
import logging
from typing import NamedTuple

import moderngl
from PIL import Image

from emoticon_app.rig.structure.material import MOST_TEXTURE_PIXELS, Material, TextureRole

log = logging.getLogger(__name__)

_LARGE_SIDE = 2048


class Picture(NamedTuple):
    """An image file, with the settings that OpenGL keeps in a texture."""

    data: bytes
    repeats: tuple[bool, ...]
    blocky: bool
    smooth: bool  # it has little to alias, so the quicker levels do without its mipmaps


def pictures_of(material: Material, fine_detail: bool) -> dict[TextureRole, Picture]:
    samplings = {role: material.sampling(role) for role in material.textures if fine_detail or role != "normal"}
    return {
        role: Picture(
            material.textures[role],
            tuple(wrap == "repeat" for wrap in each.wrap),
            each.blocky,
            role.startswith("wrinkles"),
        )
        for role, each in samplings.items()
    }


def decode(data: bytes, *, full_size: bool) -> Image.Image | None:
    """Unless `full_size`, a large JPEG comes at half its size, which is several times quicker."""
    try:
        with Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP")) as stored:
            if stored.width * stored.height > MOST_TEXTURE_PIXELS:
                raise ValueError("it has more pixels than 8192 x 8192")
            if not full_size and min(stored.size) >= _LARGE_SIDE:
                stored.draft(None, (stored.width // 2, stored.height // 2))
            return stored.convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        log.warning("a texture is left out: %s", error)
        return None


def upload(context: moderngl.Context, image: Image.Image, picture: Picture) -> moderngl.Texture:
    image.thumbnail((context.info["GL_MAX_TEXTURE_SIZE"],) * 2)
    texture = context.texture(image.size, 4, image.tobytes())
    texture.repeat_x, texture.repeat_y = picture.repeats
    if picture.blocky:
        texture.filter = (moderngl.LINEAR, moderngl.NEAREST)
    return texture
