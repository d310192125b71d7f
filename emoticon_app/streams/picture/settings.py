"""Where a show's picture goes, how large and how often."""

import re
from typing import Annotated

from pydantic import Field, field_validator

from emoticon_app.streams.network import Address
from emoticon_app.tables import Table

_LEAST_SIDE, _MOST_SIDE, _MOST_PIXELS = 16, 3840, 3840 * 2160
MOST_FPS = 60


class PictureOut(Table):
    out: Address | None = None
    ndi: Annotated[str, Field(min_length=1, max_length=40, coerce_numbers_to_str=True)] | None = None
    size: str = "1280x720"
    fps: Annotated[int, Field(ge=1, le=MOST_FPS)] = 30

    @field_validator("size")
    @classmethod
    def _drawable(cls, size: str) -> str:
        if not (match := re.fullmatch(r"([0-9]{1,9}) ?[xX] ?([0-9]{1,9})", size)):
            raise ValueError(f"{size[:40]!r} is not a size such as 1280x720")
        width, height = map(int, match.groups())
        if not _LEAST_SIDE <= min(width, height) <= max(width, height) <= _MOST_SIDE or width * height > _MOST_PIXELS:
            raise ValueError(f"the picture can be from {_LEAST_SIDE}x{_LEAST_SIDE} to 3840x2160, or that upright")
        if width % 2:
            raise ValueError("the picture's width must be even")  # NDI keeps colour for pairs of pixels
        return f"{width}x{height}"

    @field_validator("out", "ndi")
    @classmethod
    def _one_line(cls, text: str | None) -> str | None:
        if text and not (text.isprintable() and text.strip()):
            raise ValueError("must be one line of text")
        return text

    @property
    def is_on(self) -> bool:
        return bool(self.out or self.ndi)

    @property
    def sides(self) -> tuple[int, int]:
        width, height = map(int, self.size.split("x"))
        return width, height
