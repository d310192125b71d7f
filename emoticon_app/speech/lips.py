"""From phonemes to the lips, which do not keep the sound's boundaries."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import Floats
from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.speech.articulation import CONTACTS, REACH, Spoken, articulated
from emoticon_app.speech.phonemes import Phone
from emoticon_app.speech.recording import Recording
from emoticon_app.takes.words import FAINT, HEARD, MOST_LETTERS, NO_WORD, PAUSE, PHONEMES, Words

_VISEMES = {
    "pp": "B M P", "ff": "F V", "th": "DH TH", "dd": "D T", "kk": "G K NG HH", "ch": "CH JH SH ZH", "ss": "S Z",
    "nn": "L N", "rr": "ER R UH UW", "aa": "AA AE AW AY", "e": "AH EH EY", "i": "IH IY Y", "o": "AO OW OY", "u": "W",
}  # fmt: skip
_VISEME_OF = {phone: viseme for viseme, phones in _VISEMES.items() for phone in phones.split()}
_PHONE_OF_SHAPE = {"pp": "M", "ss": "S", "e": "EH", "aa": "AA", "o": "AO", "u": "W", "ff": "F", "nn": "L"}
_GLIDES = {"AW": "u", "AY": "i", "EY": "i", "OW": "u", "OY": "i", "UW": "u"}
# The lips close while the tongue is still making one of these: "white by" is said "wipe by".
_LABIALS, _HIDDEN = {"B", "M", "P", "F", "V", "W"}, {"D", "T", "N", "G", "K", "NG", "HH"}
# These end in a puff of air or a swell into the vowel, through lips that have already parted.
_RELEASED = {"P", "W"}
_DYING_DECIBELS, _LEAST_LAST = 25, 0.08  # a phrase is over this far below its last second's peak
_CONTACT_AHEAD, _CONTACT_AFTER = 0.08, 0.06  # seconds beyond the sound, since a closure is silent
_BRIDGED_TICKS, _AHEAD_TICKS = 19, 4  # a stop is silent, so a short gap in the sound is still speech
_FULL_DECIBELS, _FAINT_DECIBELS = 6, 30  # below the peak


class Habits(NamedTuple):
    """Set against real lips, as the sizes in the expression table were."""

    turn: float = 0.75  # the share of a glide, P or W after which the lips move on
    early: float = 0.05  # seconds by which they close over a tongue's sound
    reach: float = REACH
    loudness: float = 0.25  # the share of the opening that a faint sound loses


FITTED = Habits()


def lips_of(phones: Sequence[Phone], recording: Recording, habits: Habits = FITTED) -> Floats:
    """(tick, viseme)."""
    return lips_of_words(words_heard(phones, recording), 0, recording.length, habits)


def words_heard(phones: Sequence[Phone], recording: Recording) -> Words:
    """A recogniser stretches phonemes into pauses and finds some in noise, so the sound has a say."""
    from scipy.ndimage import binary_closing  # slow to import

    loud = np.pad(recording.decibels > recording.gate, _BRIDGED_TICKS)
    speaking = binary_closing(loud, np.ones(_BRIDGED_TICKS))[_BRIDGED_TICKS:-_BRIDGED_TICKS]
    below = np.quantile(recording.brightness[speaking] if speaking.any() else 0, 0.9) - recording.brightness
    faint = np.clip((below - _FULL_DECIBELS) / (_FAINT_DECIBELS - _FULL_DECIBELS), 0, 1)
    return _in_a_row(_cut_at_pauses(phones, recording.decibels), np.array([speaking, np.round(255 * faint)], np.uint8))


def words_of_shapes(cues: Iterable[Spoken], length: int) -> Words:
    """Rhubarb's shapes, each as a phoneme that makes it."""
    voice = np.zeros((2, length), np.uint8)
    voice[HEARD] = 1
    phones = (Phone(_PHONE_OF_SHAPE.get(shape, PAUSE), start, end) for shape, start, end in cues)
    return _in_a_row(sorted(phones, key=attrgetter("start")), voice)


def lips_of_words(words: Words, first: int, end: int, habits: Habits = FITTED) -> Floats:
    """(tick, viseme) of these ticks, from rest to rest."""
    from scipy.ndimage import maximum_filter1d  # slow to import

    near = range(max(words.place_at(first) - 2, 0), min(words.place_at(end) + 3, len(words)))
    seconds = (words.edges[near.start : near.stop + 1] / TICK_RATE).round(9).tolist()
    phones = [Phone(words.name(place), *span) for place, span in zip(near, pairwise(seconds), strict=True)]
    spoken = _contacts_heard(_targets(_retimed(phones, habits), habits), words.voice[HEARD])
    heard, faint = words.voice[[HEARD, FAINT], first:end]
    effort = (1 - habits.loudness * (faint / 255)) * maximum_filter1d(heard, 2 * _AHEAD_TICKS + 1)
    return articulated(spoken, end - first, effort, habits.reach, first)


def _in_a_row(phones: Iterable[Phone], voice: NDArray[np.uint8]) -> Words:
    """Without gaps or overlaps. Noises are pauses, and pauses that meet are one."""
    edges: list[float] = []
    said: list[tuple[int, int]] = []
    numbers: dict[tuple[int, str], int] = {}

    def add(name: str, word: int, until: float) -> None:
        if name == PAUSE and said and PHONEMES[said[-1][0]] == PAUSE:
            edges[-1] = until
        else:
            edges.append(until)
            said.append((PHONEMES.index(name), word))

    for name, begins, ends, word in phones:
        start, end = (min(round(each * TICK_RATE, 6), voice.shape[1]) for each in (begins, ends))
        edges = edges or [start]
        if start > edges[-1]:
            add(PAUSE, NO_WORD, start)
        if end > edges[-1] and name in _VISEME_OF:
            add(name, numbers.setdefault(word, len(numbers)) if word else NO_WORD, end)
        elif end > edges[-1]:
            add(PAUSE, NO_WORD, end)
    if not said:
        edges = [0]
        add(PAUSE, NO_WORD, voice.shape[1])
    phonemes, word_of = np.transpose(said)
    texts = tuple(text[:MOST_LETTERS] for _, text in numbers)
    return Words(np.array(edges, np.float64), phonemes.astype(np.uint8), word_of.astype(np.int32), texts, voice)


def _ticks(start: float, end: float) -> slice:
    return slice(max(round(start * TICK_RATE), 0), round(end * TICK_RATE))


def _cut_at_pauses(phones: Sequence[Phone], decibels: NDArray[np.floating]) -> Iterator[Phone]:
    for place, phone in enumerate(phones, 1):
        last = phone.name in _VISEME_OF and (place == len(phones) or phones[place].name not in _VISEME_OF)
        if last and len(levels := decibels[_ticks(phone.start, phone.end)]):
            sounding = np.flatnonzero(levels > decibels[_ticks(phone.start - 1, phone.end)].max() - _DYING_DECIBELS)
            end = min(phone.start + max(sounding.max(initial=0) / TICK_RATE, _LEAST_LAST), phone.end)
            yield from (phone._replace(end=end), Phone("SIL", end, phone.end))
        else:
            yield phone


def _retimed(phones: list[Phone], habits: Habits) -> list[Phone]:
    for place in range(1, len(phones)):
        before, after = phones[place - 1 : place + 1]
        if before.name in _RELEASED and after.name in _VISEME_OF:
            border = before.start + habits.turn * (before.end - before.start)
        elif before.name in _HIDDEN and after.name in _LABIALS:
            border = max(before.start, before.end - habits.early)
        else:
            continue
        phones[place - 1 : place + 1] = before._replace(end=border), after._replace(start=border)
    return [phone for phone in phones if phone.end > phone.start]


def _targets(phones: Sequence[Phone], habits: Habits) -> Iterator[Spoken]:
    for name, start, end, _ in phones:
        turn = start + habits.turn * (end - start) if name in _GLIDES else end
        yield Spoken(_VISEME_OF.get(name, "sil"), start, turn)
        if name in _GLIDES:
            yield Spoken(_GLIDES[name], turn, end)


def _contacts_heard(spoken: Iterator[Spoken], speaking: NDArray[np.uint8]) -> Iterator[Spoken]:
    for each in spoken:
        near = _ticks(each.start - _CONTACT_AFTER, each.end + _CONTACT_AHEAD)
        if each.viseme not in CONTACTS:
            yield each
        elif len(heard := (near.start + np.flatnonzero(speaking[near])) / TICK_RATE):
            start = max(each.start, heard[0] - _CONTACT_AHEAD)
            yield each._replace(start=start, end=max(min(each.end, heard[-1] + _CONTACT_AFTER), start))
