"""Reads a shape's name as a set of words and a side, whatever their order, case and separators."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from emoticon_app.channels.names import SIDES

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_A-Za-z]+")


class Words:
    def __init__(self, synonyms: Mapping[str, Sequence[str]], fillers: Iterable[str]) -> None:
        self._meanings = dict.fromkeys(map(str.lower, fillers), "") | {
            each.lower(): word.lower() for word, others in synonyms.items() for each in (word, *others)
        }
        # Shorter words would be found inside any other.
        self._long = tuple(sorted((word for word in self._meanings if len(word) > 2 or word == "up"), key=len)[::-1])
        self._patterns: dict[str, str] = {}

    def of(self, name: str) -> list[str]:
        """`L_EyebrowRaised` and `leftbrowup` are both left, brow and up."""
        words = [word.lower() for word in _WORD.findall(unicodedata.normalize("NFKC", name))]
        apart = (each for word in words for each in ((word,) if word in self._meanings else _apart(word, self._long)))
        return [meaning for word in apart if (meaning := self._meanings.get(word, word))]

    def is_meaningful(self, word: str) -> bool:
        return bool(self._meanings.get(word))

    def of_pattern(self, pattern: str) -> str:
        """Its words without its side. With two sides their order matters, so it has none."""
        if pattern not in self._patterns:
            words = self.of(pattern)
            sides = len(re.findall("[*~]", pattern))
            self._patterns[pattern] = "" if sides > 1 or set(words) & set(SIDES) else as_set(words)
        return self._patterns[pattern]


def as_set(words: Iterable[str]) -> str:
    """In brackets, which no plain name has."""
    return f"({' '.join(sorted(set(words) - set(SIDES)))})"


@lru_cache(4096)
def _apart(word: str, known: tuple[str, ...]) -> tuple[str, ...]:
    """Known words that were run together, perhaps with a side's letter at the end; or else the word itself."""
    pieces, rest = [], word
    while piece := next(filter(rest.startswith, known), None) if rest else None:
        pieces.append(piece)
        rest = rest[len(piece) :]
    return (*pieces, *rest) if pieces and rest in ("", "l", "r") else (word,)
