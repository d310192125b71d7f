"""A line of text in any script, from whichever of the computer's fonts have its letters."""

import logging
import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from pathlib import Path

from PIL import ImageFont

log = logging.getLogger(__name__)

Font = ImageFont.FreeTypeFont
Run = tuple[str, Font]

_FOLDERS = (
    os.path.expandvars("%WINDIR%/Fonts"), os.path.expandvars("%LOCALAPPDATA%/Microsoft/Windows/Fonts"),
    "/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts",
    "/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts",
)  # fmt: skip
_PLAIN = re.compile(r"sans|arial|segoe|helvetica|gothic|hei|msyh|malgun|nirmala", re.IGNORECASE)
_STYLED = re.compile(r"bold|italic|oblique|light|thin|black|mono|condensed", re.IGNORECASE)
# These have a sign at every place, but not the letter.
_NO_LETTERS = re.compile(r"lastresort|ding|symbol|D050000L", re.IGNORECASE)
_IN_NO_FONT = "\U0010ffff"


def runs_of(text: str, size: int) -> list[Run]:
    """In as few fonts as can be. A letter that no font has is written as its number, such as `[7B11]`."""
    text = "".join(each if each.isprintable() else " " for each in unicodedata.normalize("NFC", text))
    usual = ImageFont.load_default(size)
    assert isinstance(usual, Font)
    if text.isascii():
        return [(text, usual)]
    letters, offers = set(text), list[tuple[set[str], Font]]()
    for font in _installed(size):
        with suppress(OSError):  # a damaged font
            offers.append((_letters_in(font, letters), font))
        if offers and offers[-1][0] == letters:
            break
    offers.append((_letters_in(usual, letters), usual))
    offers.sort(key=lambda each: -len(each[0]))
    fonts = {letter: font for has, font in reversed(offers) for letter in has}  # the first to offer a letter wins
    if missing := sorted(letters - fonts.keys()):
        log.warning("no font on this computer has %s, so numbers stand for those letters", " ".join(missing))
    return [
        ("".join(run), font) if font else ("".join(f"[{ord(letter):04X}]" for letter in run), usual)
        for font, run in groupby(text, fonts.get)
    ]


def _installed(size: int) -> Iterator[Font]:
    paths = [
        path
        for folder in (Path(each).expanduser() for each in _FOLDERS)
        if folder.is_absolute()
        for path in folder.rglob("*")
        if path.suffix.lower() in (".ttf", ".otf", ".ttc") and not _NO_LETTERS.search(path.name)
    ]
    paths.sort(key=lambda path: (bool(_STYLED.search(path.name)), not _PLAIN.search(path.name), path.name))
    for path in paths:
        with suppress(OSError):  # damaged, or only of fixed sizes
            yield Font(path, size)


def _letters_in(font: Font, letters: set[str]) -> set[str]:
    """A font draws all that it lacks alike."""
    basic = ImageFont.Layout.BASIC  # the other gives a lone accent a dotted circle, whether or not the font has it
    plain = font if font.layout_engine == basic else Font(font.path, font.size, layout_engine=basic)

    def drawn(letter: str) -> tuple[object, ...]:
        mask = plain.getmask(letter)
        return mask.size, bytes(mask)

    lacking = drawn(_IN_NO_FONT)
    return {letter for letter in letters if letter == " " or drawn(letter) != lacking}
