"""A layer's words in a take's archive: edges, words and phonemes, and then the voice, in a member of their own."""

from typing import Annotated, Any

import numpy as np
from pydantic import Field

from emoticon_app.channels.ticks import MOST_TICKS
from emoticon_app.errors import EmoticonError
from emoticon_app.tables import Table
from emoticon_app.takes.words import MOST_LETTERS, MOST_PHONEMES, NO_WORD, PHONEMES, Words

WORDS_SUFFIX = ".words"  # after the name of the layer's member


class StoredWords(Table):
    count: Annotated[int, Field(ge=1, le=MOST_PHONEMES)]
    length: Annotated[int, Field(ge=1, le=MOST_TICKS)]
    texts: Annotated[tuple[Annotated[str, Field(max_length=MOST_LETTERS)], ...], Field(max_length=MOST_PHONEMES)]
    partner: bool

    @property
    def size(self) -> int:
        return 8 + 13 * self.count + 2 * self.length

    def restored(self, data: bytes) -> Words:
        count = self.count
        edges, word_of = np.frombuffer(data, "<f8", count + 1), np.frombuffer(data, "<i4", count, 8 + 8 * count)
        phonemes, voice = np.split(np.frombuffer(data, np.uint8, count + 2 * self.length, 8 + 12 * count), [count])
        timed = (edges >= 0).all() and (edges <= self.length).all() and (np.diff(edges) >= 0).all()
        if not (
            timed and phonemes.max() < len(PHONEMES) and NO_WORD <= word_of.min() <= word_of.max() < len(self.texts)
        ):
            raise EmoticonError("damaged: its words are out of order or out of range")
        return Words(edges, phonemes, word_of, self.texts, voice.reshape(2, -1), self.partner)


def index_of(words: Words) -> dict[str, Any]:
    return {"count": len(words), "length": words.length, "texts": [*words.texts], "partner": words.partner}


def bytes_of(words: Words) -> bytes:
    parts = words.edges.astype("<f8"), words.word_of.astype("<i4"), words.phonemes, words.voice
    return b"".join(part.tobytes() for part in parts)
