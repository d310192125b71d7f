"""Still pictures, in the format that the file's extension names."""

from pathlib import Path

from PIL import Image

from emoticon_app.errors import EmoticonError
from emoticon_app.saving import replacing

_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}


def save_picture(picture: Image.Image, path: Path) -> None:
    if (kind := _FORMATS.get(path.suffix.lower())) is None:
        raise EmoticonError(f"{path}: a picture's extension must be one of {', '.join(_FORMATS)}")
    with replacing(path) as file:
        picture.save(file, kind, quality=92)
