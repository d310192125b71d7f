"""Phonemes and their times, through pocketsphinx's model of English."""

import locale
import re
import sys
import unicodedata
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from emoticon_app.errors import EmoticonError

SPEECH_RATE = 16_000
_FRAMES = 100
_LONGEST_ALIGNED = 300  # seconds; alignment's memory grows with the sound times the text
_WIDE_BEAMS = {"beam": 1e-120, "wbeam": 1e-100, "pbeam": 1e-120}
# A rough reading for names and other words that the dictionary lacks.
_LETTERS = {
    "ch": "CH", "sh": "SH", "th": "TH", "ph": "F", "ng": "NG", "ee": "IY", "oo": "UW", "ck": "K", "qu": "K W",
    "a": "AE", "c": "K", "e": "EH", "h": "HH", "i": "IH", "j": "JH", "o": "OW", "q": "K", "u": "AH", "x": "K S",
    "y": "IY", **{letter: letter.upper() for letter in "bdfgklmnprstvwz"},
}  # fmt: skip
_DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


class Phone(NamedTuple):
    name: str  # ARPAbet
    start: float
    end: float
    word: tuple[int, str] | None = None  # its place in the text, and its spelling


def recognise(samples: NDArray[np.int16], text: str | None, progress: Callable[[float], None]) -> list[Phone]:
    """English. Raises ImportError without the `speech` extra."""
    if not text:
        import pocketsphinx

        model = str(Path(pocketsphinx.get_model_path(), "en-us", "en-us-phone.lm.bin"))
        return _heard(_decoder(allphone=model, lw=2.0, pip=0.3, beam=1e-20, pbeam=1e-20), _noisy(samples), progress)
    decoder = _decoder(**_WIDE_BEAMS)
    plain = unicodedata.normalize("NFKD", text.lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'"))
    plain = re.sub(r"[0-9]", lambda digit: f" {_DIGITS[int(digit[0])]} ", re.sub(r"[\u0300-\u036f]", "", plain))
    _check_fit(samples, words := re.findall(r"[a-z]{1,40}(?:'[a-z]+)?", plain), "English words")
    for word in set(words):
        if decoder.lookup_word(word) is None:
            letters = re.findall("|".join(_LETTERS), re.sub(r"([^aeiou])\1", r"\1", word))
            decoder.add_word(word, " ".join(_LETTERS[each] for each in letters), update=False)
    return _aligned(decoder, _noisy(samples), words, progress)


def align(samples: NDArray[np.int16], words: Sequence[str], progress: Callable[[float], None]) -> list[Phone]:
    """Any language. Each word is its phones, with spaces between."""
    decoder = _decoder(**_WIDE_BEAMS, dict=None)
    _check_fit(samples, words, "words")
    names = {word: word.replace(" ", "_").lower() for word in words}
    for word, name in names.items():
        decoder.add_word(name, word, update=False)
    return _aligned(decoder, _noisy(samples), [names[word] for word in words], progress)


def _decoder(**options: Any) -> Any:
    import pocketsphinx

    if sys.platform == "win32" and not pocketsphinx.__file__.isascii():
        # It opens its model by a UTF-8 path, which the C library reads in the system's code page, and then crashes.
        locale.setlocale(locale.LC_CTYPE, ".UTF-8")
    return pocketsphinx.Decoder(samprate=SPEECH_RATE, lm=None, loglevel="FATAL", bestpath=False, **options)


def _noisy(samples: NDArray[np.int16]) -> NDArray[np.int16]:
    """The model never heard digital silence, so a breath of noise is added."""
    return (samples + np.random.default_rng(0).normal(0, 6, len(samples))).clip(-32768, 32767).astype(np.int16)


def _check_fit(samples: NDArray[np.int16], words: Sequence[str], kind: str) -> None:
    if len(samples) > _LONGEST_ALIGNED * SPEECH_RATE:
        raise EmoticonError(
            f"a text can be aligned to {_LONGEST_ALIGNED} seconds of sound at most; cut it, or leave the text out"
        )
    if not 0 < len(words) <= 10 * len(samples) / SPEECH_RATE:
        raise EmoticonError(f"the text has no {kind}, or far more than this sound could hold")


def _decode(decoder: Any, samples: NDArray[np.int16]) -> None:
    decoder.start_utt()
    decoder.process_raw(samples.tobytes(), full_utt=True)
    decoder.end_utt()


def _heard(decoder: Any, samples: NDArray[np.int16], progress: Callable[[float], None]) -> list[Phone]:
    """In pieces of about ten seconds, cut where it is quietest."""
    hop, phones, start = SPEECH_RATE // _FRAMES, [], 0
    loudness = np.abs(samples[: len(samples) // hop * hop].reshape(-1, hop).astype(np.float32)).mean(axis=1)
    while start < len(loudness):
        end = (
            start + 800 + int(loudness[start + 800 : start + 1200].argmin())
            if start + 1300 < len(loudness)
            else len(loudness)
        )
        _decode(decoder, samples[start * hop : end * hop])
        phones += [
            Phone(each.word, (start + each.start_frame) / _FRAMES, (start + each.end_frame + 1) / _FRAMES)
            for each in decoder.seg() or ()
        ]
        progress((start := end) / len(loudness))
    return phones


def _aligned(
    decoder: Any, samples: NDArray[np.int16], words: Sequence[str], progress: Callable[[float], None]
) -> list[Phone]:
    try:
        decoder.set_align_text(" ".join(words))
        _decode(decoder, samples)
        progress(0.5)
        decoder.set_alignment()
        _decode(decoder, samples)
        return [
            Phone(phone.name, phone.start / _FRAMES, (phone.start + phone.duration) / _FRAMES, (place, spelling))
            for place, word in enumerate(decoder.get_alignment())
            for spelling in [word.name.partition("(")[0]]  # `the(2)` is a second way to say it
            for phone in word
        ]
    except (RuntimeError, TypeError) as error:
        raise EmoticonError("the text does not fit the sound; correct it, or leave it out") from error
