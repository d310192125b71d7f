"""English phonemes and their times, through pocketsphinx."""

import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from emoticon_app.errors import EmoticonError
from emoticon_app.speech.articulation import Spoken

SPEECH_RATE = 16_000
_FRAMES = 100
_LONGEST_ALIGNED = 300  # seconds; alignment's memory grows with the sound times the text
_VISEMES = {
    "pp": "B M P", "ff": "F V", "th": "DH TH", "dd": "D T", "kk": "G K NG HH", "ch": "CH JH SH ZH", "ss": "S Z",
    "nn": "L N", "rr": "ER R", "aa": "AA AE AW AY", "e": "AH EH EY", "i": "IH IY Y", "o": "AO OW OY", "u": "UH UW W",
}  # fmt: skip
_VISEME_OF = {phone: viseme for viseme, phones in _VISEMES.items() for phone in phones.split()}
_GLIDES = {"AW": "u", "AY": "i", "EY": "i", "OW": "u", "OY": "i"}
# A rough reading for names and other words that the dictionary lacks.
_LETTERS = {
    "ch": "CH", "sh": "SH", "th": "TH", "ph": "F", "ng": "NG", "ee": "IY", "oo": "UW", "ck": "K", "qu": "K W",
    "a": "AE", "c": "K", "e": "EH", "h": "HH", "i": "IH", "j": "JH", "o": "OW", "q": "K", "u": "AH", "x": "K S",
    "y": "IY", **{letter: letter.upper() for letter in "bdfgklmnprstvwz"},
}  # fmt: skip
_DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def recognise(samples: NDArray[np.int16], text: str | None, progress: Callable[[float], None]) -> list[Spoken]:
    """Raises ImportError without the `speech` extra."""
    import pocketsphinx

    options: dict[str, Any] = {"samprate": SPEECH_RATE, "lm": None, "loglevel": "FATAL", "bestpath": False}
    # The model never heard digital silence, so a breath of noise is added.
    noisy = (samples + np.random.default_rng(0).normal(0, 6, len(samples))).clip(-32768, 32767).astype(np.int16)
    if text:
        phones = _aligned(
            pocketsphinx.Decoder(**options, beam=1e-120, wbeam=1e-100, pbeam=1e-120), noisy, text, progress
        )
    else:
        model = str(Path(pocketsphinx.get_model_path(), "en-us", "en-us-phone.lm.bin"))
        phones = _heard(
            pocketsphinx.Decoder(**options, allphone=model, lw=2.0, pip=0.3, beam=1e-20, pbeam=1e-20), noisy, progress
        )
    spoken = []
    for phone, first, end in phones:
        turn = first + 0.62 * (end - first) if phone in _GLIDES else end
        spoken.append(Spoken(_VISEME_OF.get(phone, "sil"), first / _FRAMES, turn / _FRAMES))
        spoken += [Spoken(_GLIDES[phone], turn / _FRAMES, end / _FRAMES)] if phone in _GLIDES else []
    return spoken


def _decode(decoder: Any, samples: NDArray[np.int16]) -> None:
    decoder.start_utt()
    decoder.process_raw(samples.tobytes(), full_utt=True)
    decoder.end_utt()


def _heard(decoder: Any, samples: NDArray[np.int16], progress: Callable[[float], None]) -> list[tuple[str, int, int]]:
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
        phones += [(each.word, start + each.start_frame, start + each.end_frame + 1) for each in decoder.seg() or ()]
        progress((start := end) / len(loudness))
    return phones


def _aligned(
    decoder: Any, samples: NDArray[np.int16], text: str, progress: Callable[[float], None]
) -> list[tuple[str, int, int]]:
    if len(samples) > _LONGEST_ALIGNED * SPEECH_RATE:
        raise EmoticonError(
            f"a text can be aligned to {_LONGEST_ALIGNED} seconds of sound at most; cut it, or leave the text out"
        )
    plain = unicodedata.normalize("NFKD", text.lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'"))
    plain = re.sub(r"[0-9]", lambda digit: f" {_DIGITS[int(digit[0])]} ", re.sub(r"[\u0300-\u036f]", "", plain))
    words = re.findall(r"[a-z]{1,40}(?:'[a-z]+)?", plain)
    if not 0 < len(words) <= 10 * len(samples) / SPEECH_RATE:
        raise EmoticonError("the text has no English words, or far more than this sound could hold")
    for word in set(words):
        if decoder.lookup_word(word) is None:
            letters = re.findall("|".join(_LETTERS), re.sub(r"([^aeiou])\1", r"\1", word))
            decoder.add_word(word, " ".join(_LETTERS[each] for each in letters), update=False)
    try:
        decoder.set_align_text(" ".join(words))
        _decode(decoder, samples)
        progress(0.5)
        decoder.set_alignment()
        _decode(decoder, samples)
        return [
            (phone.name, phone.start, phone.start + phone.duration)
            for word in decoder.get_alignment()
            for phone in word
        ]
    except (RuntimeError, TypeError) as error:
        raise EmoticonError("the text does not fit the sound; correct it, or leave it out") from error
