"""Decodes a rig's images, and uploads them."""

import io
import logging

import moderngl
from PIL import Image

from emoticon_app.rig.model import MOST_TEXTURE_PIXELS

log = logging.getLogger(__name__)

_LARGE_SIDE = 2048


def decode(data: bytes, *, full_size: bool) -> Image.Image | None:
    """Unless `full_size`, a large JPEG comes at half its size, which is several times quicker."""
    try:
        with Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP")) as stored:
            if stored.width * stored.height > MOST_TEXTURE_PIXELS:
                raise ValueError("it has more pixels than 8192 x 8192")
            if not full_size and min(stored.size) >= _LARGE_SIDE:
                stored.draft(None, (stored.width // 2, stored.height // 2))
            return stored.convert("RGBA")
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        log.warning("a texture is left out: %s", error)
        return None


def upload(context: moderngl.Context, image: Image.Image) -> moderngl.Texture:
    image.thumbnail((context.info["GL_MAX_TEXTURE_SIZE"],) * 2)
    return context.texture(image.size, 4, image.tobytes())
