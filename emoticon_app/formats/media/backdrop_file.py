"""Reads a picture for a backdrop."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, ImageOps

from emoticon_app.errors import EmoticonError
from emoticon_app.rig.structure.material import MOST_TEXTURE_PIXELS

PICTURES = "Pictures (*.png *.jpg *.jpeg *.webp)"
_LARGEST = (2560, 2560)


def read_picture(path: Path) -> Image.Image:
    """Upright, opaque RGBA."""
    with _opened(path) as stored:
        stored.thumbnail(_LARGEST)
        upright = ImageOps.exif_transpose(stored).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", upright.size, "black"), upright)


def fault_in_picture(path: str) -> str | None:
    """By its first bytes alone, which is quick."""
    try:
        with _opened(Path(path)):
            return None
    except EmoticonError as error:
        return str(error)


@contextmanager
def _opened(path: Path) -> Iterator[Image.Image]:
    cannot = f"{path}: the stage cannot show this picture"
    try:
        with Image.open(path, formats=("PNG", "JPEG", "WEBP", "BMP", "GIF")) as stored:
            if stored.width * stored.height > MOST_TEXTURE_PIXELS:
                raise Image.DecompressionBombError
            yield stored
    except FileNotFoundError as error:
        raise EmoticonError(f"{cannot}: it is missing") from error
    except Image.DecompressionBombError as error:
        raise EmoticonError(f"{cannot}: it has more pixels than 8192 x 8192") from error
    except (OSError, ValueError, SyntaxError) as error:
        raise EmoticonError(f"{cannot}: it is damaged, or no PNG, JPEG or WebP") from error
