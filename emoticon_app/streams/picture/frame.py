"""One picture, in the forms that receivers want. Each form is made once, by the first receiver's thread to ask."""

import io
import struct
import threading
from collections.abc import Callable
from typing import Any

from PIL import Image

_PAGE_HEADER = struct.Struct("<6I")
_EVERY_LEVEL = bytes(range(256))


class Frame:
    def __init__(self, image: Image.Image) -> None:
        """`image` is RGBA, with straight alpha."""
        self._image, self.size = image, image.size
        self._forms: dict[str, bytes] = {}
        self._locks = {name: threading.Lock() for name in ("raw", "png", "page")}

    def raw(self) -> bytes:
        return self._once("raw", self._image.tobytes)

    def png(self) -> bytes:
        # Saving notes its options on the image, which another thread may be saving too.
        return self._once("png", lambda: _encoded(self._image.copy(), "PNG", compress_level=1))

    def for_page(self) -> bytes:
        """The whole size, the corner of what is not empty, two lengths, a JPEG of colour and a PNG of alpha."""
        return self._once("page", self._for_page)

    def _for_page(self) -> bytes:
        box = self._image.getbbox() or (0, 0, 1, 1)
        shown = self._image.crop(box)
        colour = _encoded(shown.convert("RGB"), "JPEG", quality=92, subsampling=0)
        # A palette whose every entry is as opaque as its index: exact, and far quicker than a PNG with colour.
        alpha = shown.getchannel("A")
        alpha.putpalette(bytes(3 * 256))
        mask = _encoded(alpha, "PNG", compress_level=1, transparency=_EVERY_LEVEL)
        return _PAGE_HEADER.pack(*self.size, *box[:2], len(colour), len(mask)) + colour + mask

    def _once(self, name: str, make: Callable[[], bytes]) -> bytes:
        with self._locks[name]:
            if name not in self._forms:
                self._forms[name] = make()
            return self._forms[name]


def _encoded(image: Image.Image, kind: str, **options: Any) -> bytes:
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()
