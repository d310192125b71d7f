"""What a layer of lip sync says: its phonemes, one after another, and the words that they make up."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from emoticon_app.errors import EmoticonError
from emoticon_app.takes.curves import Ticks

PAUSE, NO_WORD = "SIL", -1
# ARPAbet. Takes store places in this list, so it may only grow at its end.
PHONEMES = (
    PAUSE, "AA", "AE", "AH", "AO", "AW", "AY", "B", "CH", "D", "DH", "EH", "ER", "EY", "F", "G", "HH", "IH", "IY", "JH",
    "K", "L", "M", "N", "NG", "OW", "OY", "P", "R", "S", "SH", "T", "TH", "UH", "UW", "V", "W", "Y", "Z", "ZH",
)  # fmt: skip
MOST_PHONEMES, MOST_LETTERS = 500_000, 60  # on a layer; in a word
HEARD, FAINT = range(2)
_LEAST_TICKS = 2


@dataclass(frozen=True, eq=False)
class Words:
    """Times are the layer's. Phoneme `n` lasts from edge `n` to edge `n + 1`."""

    edges: Ticks
    phonemes: NDArray[np.uint8]
    word_of: NDArray[np.int32]  # each phoneme's place in `texts`
    texts: tuple[str, ...]
    # (HEARD or FAINT, tick): all that the lips take from the sound, so that an edit need not listen again.
    voice: NDArray[np.uint8]
    partner: bool = False

    def __len__(self) -> int:
        return len(self.phonemes)

    @property
    def length(self) -> int:
        return int(self.voice.shape[1])

    @cached_property
    def word_edges(self) -> NDArray[np.intp]:
        """The edges at which a word, or a gap between two, begins; and the last edge."""
        return np.concatenate([[0], np.flatnonzero(np.diff(self.word_of)) + 1, [len(self)]])

    def name(self, place: int) -> str:
        return PHONEMES[int(self.phonemes[place])]

    def text(self, place: int) -> str:
        """Of the word that this phoneme is in."""
        return "" if (word := int(self.word_of[place])) == NO_WORD else self.texts[word]

    def place_at(self, tick: float) -> int:
        """Of the nearest phoneme."""
        return min(max(int(np.searchsorted(self.edges, tick, "right")) - 1, 0), len(self) - 1)


class Grip(NamedTuple):
    """The edges from `first` to `last` move together. Those out to `before` and `after` give way in proportion."""

    before: int
    first: int
    last: int
    after: int


def grip_of(words: Words, first: int, last: int, *, whole_words: bool) -> Grip:
    stops = words.word_edges
    before = stops[stops < first].max(initial=-1) if whole_words else first - 1
    after = stops[stops > last].min(initial=len(words) + 1) if whole_words else last + 1
    return Grip(int(before), first, last, int(after))


def moved(words: Words, grip: Grip, by: float) -> Words:
    """As far as leaves each phoneme some length."""
    # With one more edge at either end, against which the outermost ones stop.
    edges = np.concatenate([[-_LEAST_TICKS], words.edges, [words.length + _LEAST_TICKS]])
    before, first, last, after = (place + 1 for place in grip)
    earliest = edges[before] + (first - before) * _LEAST_TICKS - edges[first]
    latest = edges[after] - (after - last) * _LEAST_TICKS - edges[last]
    if not (by := min(max(by, min(earliest, 0)), max(latest, 0))):
        return words
    old = edges[[before, first, last, after]]
    edges[before + 1 : after] += np.interp(edges[before + 1 : after], old, [0, by, by, 0])
    return _overruling(replace(words, edges=edges[1:-1].clip(0, words.length)), grip.before, grip.after)


def changed(words: Words, place: int, name: str) -> Words:
    if name == words.name(place):
        return words
    (phonemes := words.phonemes.copy())[place] = PHONEMES.index(name)
    return _overruling(replace(words, phonemes=phonemes), place, place + 1)


def split(words: Words, place: int, tick: float) -> Words:
    start, end = words.edges[place : place + 2]
    if end - start < 2 * _LEAST_TICKS:
        raise EmoticonError("This phoneme is too short to split. Drag one of its ends first.")
    if len(words) >= MOST_PHONEMES:
        raise EmoticonError(f"A layer holds {MOST_PHONEMES} phonemes at most.")
    return replace(
        words,
        edges=np.insert(words.edges, place + 1, np.clip(tick, start + _LEAST_TICKS, end - _LEAST_TICKS)),
        phonemes=np.insert(words.phonemes, place, words.phonemes[place]),
        word_of=np.insert(words.word_of, place, words.word_of[place]),
    )


def removed(words: Words, place: int) -> Words:
    """Its time goes to a neighbour, in the same word if it can."""
    neighbours = [each for each in (place - 1, place + 1) if 0 <= each < len(words)]
    own = [each for each in neighbours if words.word_of[each] == words.word_of[place]]
    if not neighbours:
        return changed(words, place, PAUSE)
    heir = (own or neighbours)[0]
    left = replace(
        words,
        edges=np.delete(words.edges, max(place, heir)),
        phonemes=np.delete(words.phonemes, place),
        word_of=np.delete(words.word_of, place),
    )
    return _overruling(left, min(place, heir), min(place, heir) + 1)


def warped(words: Words | None, warp: Callable[[Ticks], Ticks], length: int) -> Words | None:
    """Onto a layer of this length. What falls outside it is dropped."""
    if words is None:
        return None
    edges = warp(words.edges).clip(0, length)
    if not len(kept := np.flatnonzero(np.diff(edges) > 0)):
        return None
    old = np.arange(words.length, dtype=np.float64)
    used, word_of = np.unique(np.append(words.word_of[kept], [NO_WORD]), return_inverse=True)
    return replace(
        words,
        edges=np.append(edges[kept], edges[kept[-1] + 1]),
        phonemes=words.phonemes[kept],
        word_of=(word_of[:-1] - 1).astype(np.int32),
        texts=tuple(words.texts[each] for each in used[1:]),
        voice=words.voice[:, np.interp(np.arange(length), warp(old), old).round().astype(np.intp)],
    )


def _overruling(words: Words, first: int, end: int) -> Words:
    """A phoneme that was placed by hand is spoken, even where the sound is silent."""
    voice = words.voice.copy()
    for place in range(max(first, 0), min(end, len(words))):
        if words.name(place) != PAUSE:
            voice[HEARD, round(words.edges[place]) : round(words.edges[place + 1])] = 1
    return replace(words, voice=voice)
