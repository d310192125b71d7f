"""Layers of lip sync from made-up phonemes."""

from dataclasses import replace

import numpy as np

from emoticon_app.offline.lip_sync import viseme_layer
from emoticon_app.speech.lips import lips_of_words
from emoticon_app.takes.words import NO_WORD, PHONEMES, Words

LINE = {"": "SIL", "map": "M AE P", "of": "AH V", " ": "SIL", "the": "DH AH", "moon": "M UW N", "  ": "SIL"}


def spoken_layer(times=1, partner=False):
    """Each phoneme lasts 20 ticks."""
    said = [(text.strip(), phones.split()) for text, phones in LINE.items()] * times
    phonemes = np.array([PHONEMES.index(name) for _, names in said for name in names], np.uint8)
    word_of = np.array(
        [place if text else NO_WORD for place, (text, names) in enumerate(said) for _ in names], np.int32
    )
    voice = np.array([np.repeat(phonemes > 0, 20), np.full(20 * len(phonemes), 60)], np.uint8)
    edges = np.arange(len(phonemes) + 1) * 20.0
    words = Words(edges, phonemes, word_of, tuple(text for text, _ in said), voice, partner)
    return replace(viseme_layer(lips_of_words(words, 0, words.length), partner=partner), words=words)


def spans(layer):
    """Of each word, in the take's ticks."""
    words, stops = layer.words, layer.words.word_edges
    ticks = (layer.start + words.edges[stops]).round(3).tolist()
    return [(words.text(stop), *ticks[place : place + 2]) for place, stop in enumerate(stops[:-1]) if words.text(stop)]
