"""A text in any language as the nearest English phones, through the eSpeak NG program."""

# ruff: noqa: RUF001
import os
import re
import shutil
import subprocess
import sys
import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np

from emoticon_app.errors import EmoticonError, suggestion
from emoticon_app.speech.phonemes import Phone

ENGLISH = "en"
_MOST_SECONDS, _MOST_LETTERS = 30, 30_000
# An app that was double-clicked does not get the terminal's path.
_USUAL_FOLDERS = ("/opt/homebrew/bin", "/usr/local/bin", os.path.expandvars(r"%ProgramFiles%\eSpeak NG"))
# The lips choose: front rounded vowels go to rounded phones, and only the English r to R, which is rounded too.
# eSpeak NG 1.51 prints `??` for the vowel of German "durch".
_NEAREST = {
    "AA": "a ɑ ä", "AE": "æ", "AH": "ə ɐ ʌ ɜ ɘ ɤ", "AO": "o ɔ ɒ", "EH": "e ɛ", "IH": "ɪ ɨ ɯ ᵻ", "IY": "i", "ER": "ɚ ɝ",
    "UH": "ʊ ø œ ɵ ɞ ɶ ʏ ??", "UW": "u y ʉ", "AY": "aɪ", "AW": "aʊ", "EY": "eɪ", "OW": "oʊ əʊ", "OY": "ɔɪ ɔø ɔʏ",
    "P": "p", "B": "b β ɓ", "M": "m ɱ", "F": "f ɸ", "V": "v ʋ", "W": "w ɥ ʍ", "TH": "θ", "DH": "ð", "T": "t ʈ",
    "D": "d ɖ ɗ ɾ ɽ r", "N": "n ɳ ɲ", "NG": "ŋ ɴ", "L": "l ɫ ɭ ʎ ɬ", "S": "s", "Z": "z", "SH": "ʃ ʂ ɕ", "ZH": "ʒ ʐ ʑ",
    "CH": "tʃ tɕ ʧ", "JH": "dʒ dʑ ʤ", "K": "k c q", "G": "ɡ g ɟ ɣ ɢ", "HH": "h x χ ç ħ ɦ ʕ ʁ ʀ", "R": "ɹ ɻ", "Y": "j ʝ",
}  # fmt: skip
_PHONE_OF = {symbol: phone for phone, symbols in _NEAREST.items() for symbol in symbols.split()}
_SYMBOL = re.compile("|".join(map(re.escape, sorted(_PHONE_OF, key=len, reverse=True))))


class Language(NamedTuple):
    code: str
    name: str
    also: tuple[str, ...]  # the codes that it stands in for


def is_english(language: str) -> bool:
    return language.startswith(ENGLISH)


def languages() -> list[Language]:
    rows = (line.split(maxsplit=5) for line in _espeak("--voices").splitlines()[1:])
    return [
        Language(row[1].lower(), row[3].replace("_", " "), tuple(re.findall(r"\(([\w-]+) \d+\)", "".join(row[5:]))))
        for row in rows
        if len(row) >= 5
    ]


def pronounced(text: str, language: str) -> list[str]:
    """Each word's phones, with spaces between."""
    return list(filter(None, (" ".join(_phones_in(word)) for word in _symbols(text, language).split())))


def spelled(phones: Sequence[Phone], text: str, language: str) -> list[Phone]:
    """With the words as the text writes them.

    eSpeak NG runs some words together and splits others, so each is read again alone, and the two readings are matched.
    """
    bare = ("".join(" " if unicodedata.category(each)[0] in "PC" else each for each in word) for word in text.split())
    written = {
        place: (word[len(letters) - len(letters.lstrip()) : len(letters.rstrip())], letters.replace(" ", ""))
        for place, (word, letters) in enumerate(zip(text.split(), bare, strict=True))
        if any(map(str.isalnum, letters))
    }
    lines = _symbols(" ".join(f"{letters} !" for _, letters in written.values()), language).strip().splitlines()
    alone = [(name, place) for place, line in zip(written, lines, strict=False) for name in _phones_in(line)]
    if len(lines) != len(written) or not alone:
        return list(phones)
    said = [place for place, phone in enumerate(phones) if phone.name in _NEAREST]
    names = [phones[place].name for place in said], [name for name, _ in alone]
    pairs = [(0, 0), *((a + each, b + each) for a, b, size in _matches(*names) for each in range(size))]
    matched = np.interp(np.arange(len(said)), *np.transpose([*pairs, (len(said), len(alone))])).astype(int)
    word_at = {place: alone[each][1] for place, each in zip(said, matched.tolist(), strict=True)}
    return [
        phone._replace(word=(word_at[place], written[word_at[place]][0]) if place in word_at else None)
        for place, phone in enumerate(phones)
    ]


def _matches(one: list[str], other: list[str]) -> Sequence[tuple[int, int, int]]:
    return SequenceMatcher(None, one, other, autojunk=False).get_matching_blocks()


def _phones_in(symbols: str) -> list[str]:
    return [_PHONE_OF[each] for each in _SYMBOL.findall(symbols)]


def _symbols(text: str, language: str) -> str:
    """A line for each clause."""
    # Two square brackets would start eSpeak's own phoneme codes.
    plain = re.sub(r"[\[\]\x00-\x1f]", " ", unicodedata.normalize("NFC", text[:_MOST_LETTERS]))
    symbols = _espeak("-q", "--ipa", "-b", "1", "-v", _code_of(language), "--stdin", text=plain + "\n")
    # A foreign word is marked as in `(en)word(de)`.
    return re.sub(r"\([\w-]+\)", "", symbols)


def _code_of(language: str) -> str:
    known = languages()
    codes = {other: each.code for each in reversed(known) for other in (*each.also, each.name.lower())}
    codes |= {each.code: each.code for each in known}
    wanted = language.lower().replace("_", "-")
    if code := codes.get(wanted) or codes.get(wanted.partition("-")[0]):
        return code
    raise EmoticonError(
        f"eSpeak NG has no language {language!r}{suggestion(wanted, codes)}; `espeak-ng --voices` lists its own"
    )


def _espeak(*arguments: str, text: str = "") -> str:
    program = shutil.which("espeak-ng", path=os.pathsep.join([*os.get_exec_path(), *_USUAL_FOLDERS]))
    if not program:
        raise EmoticonError("phonemes in a language other than English need eSpeak NG; install the espeak-ng program")
    environment = dict(os.environ)
    if getattr(sys, "frozen", False):  # it must not load the libraries that are packaged with ours
        environment["LD_LIBRARY_PATH"] = environment.get("LD_LIBRARY_PATH_ORIG", "")
    try:
        return subprocess.run(
            [program, *arguments],
            input=text.encode(errors="replace"),
            capture_output=True,
            check=True,
            timeout=_MOST_SECONDS,
            env=environment,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ).stdout.decode(errors="replace")
    except (OSError, subprocess.SubprocessError) as error:
        said = (getattr(error, "stderr", None) or b"").decode(errors="replace").strip().splitlines()
        raise EmoticonError(f"eSpeak NG failed: {said[0] if said else error}") from error
