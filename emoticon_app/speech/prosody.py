"""Syllables and phrases, found as the sound goes by, and how much a syllable stands out from the others."""

import math
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.ticks import TICK_RATE

PITCH_SECONDS = 0.04
_PITCH_RATE, _PITCH_TICKS, _PITCH_HERTZ, _LEAST_CLARITY = 4000, 4, (65, 500), 0.45
_PAUSE_TICKS, _LEAST_SYLLABLE_TICKS, _PLATEAU_TICKS = 26, 12, 8
_RISE, _FALL, _PAUSE_DEPTH = 3.0, 2.0, 30  # decibels
_EASE, _PEAK_FALL = 0.35, 3.0 / TICK_RATE
_DECIBELS_A_SEMITONE, _MOST_SEMITONES, _MISHEARD_SEMITONES = 1.5, 7, 15


class Syllable(NamedTuple):
    tick: int  # of its loudest moment
    decibels: float
    semitones: float
    phrase_start: int


class Pause(NamedTuple):
    """After a phrase that had a syllable."""

    tick: int


class Prosody:
    """It is asked once a tick, and knows a syllable within 70 ms of its peak, and a pause 220 ms into it."""

    def __init__(self, sample_rate: int) -> None:
        self._every = sample_rate // _PITCH_RATE
        self.size = round(_PITCH_RATE * PITCH_SECONDS) * self._every
        self._tick, self._level, self._loudest = -1, -90.0, -90.0
        self._start: int | None = None  # of the phrase under way
        self.last_sound = self._peak_tick = self._last_syllable = -TICK_RATE
        self._rising, self._extreme = False, -90.0  # the peak while it rises, and else the valley
        self._pitches: list[float] = []

    def hear(self, samples: NDArray[np.int16], decibels: float, vowel: float, gate: float) -> Syllable | Pause | None:
        """From the newest `size` samples, their level, and that of their vowel bands."""
        self._tick = tick = self._tick + 1
        self._loudest = max(decibels, self._loudest - _PEAK_FALL)
        floor = max(gate, self._loudest - _PAUSE_DEPTH)
        self._level = level = self._level + _EASE * (max(vowel, floor - 2 * _RISE) - self._level)
        if decibels > floor:
            self.last_sound, self._start = tick, tick if self._start is None else self._start
        elif self._start is not None and tick - self.last_sound >= _PAUSE_TICKS:
            spoke, self._start, self._rising = self._last_syllable >= self._start, None, False
            return Pause(self.last_sound) if spoke else None
        if self._start is None or not self._rising:
            self._extreme = min(level, self._extreme) if self._start is not None else level
            if level > self._extreme + _RISE and decibels > floor:
                self._rising, self._extreme, self._peak_tick, self._pitches = True, level, tick, []
            return None
        if level > self._extreme + 0.1:
            self._extreme, self._peak_tick = level, tick
        if tick % _PITCH_TICKS == 0 and (pitch := self._pitch(samples)):
            self._pitches.append(pitch)
        if level > self._extreme - _FALL and tick - self._peak_tick < _PLATEAU_TICKS:
            return None
        peak, self._rising, self._extreme = self._extreme, False, level
        if not self._pitches or self._peak_tick - self._last_syllable < _LEAST_SYLLABLE_TICKS:
            return None
        self._last_syllable = self._peak_tick
        return Syllable(self._peak_tick, peak, median(self._pitches[-3:]), self._start)

    def _pitch(self, samples: NDArray[np.int16]) -> float | None:
        """In semitones above 1 Hz, by autocorrelation; None if the sound is not voiced."""
        wave = samples[-self.size :].reshape(-1, self._every) @ np.ones(self._every)
        wave -= wave.sum() / len(wave)
        shortest, longest = (_PITCH_RATE // hertz for hertz in reversed(_PITCH_HERTZ))
        likeness = np.correlate(wave, wave, "full")[len(wave) - 1 :].tolist()
        # A rumble is like itself at every short lag, so the search starts past the first dip.
        first = next((lag for lag in range(2, longest) if likeness[lag] < 0), longest - 1)
        lag = likeness.index(top := max(likeness[max(first, shortest) : longest]), first)
        before, after = likeness[lag - 1], likeness[lag + 1]
        if top <= _LEAST_CLARITY * likeness[0] * (1 - lag / len(wave)) or top <= before or top < after:
            return None
        return 12 * math.log2(_PITCH_RATE / (lag + (before - after) / (2 * (before - 2 * top + after))))


def prominence(syllable: Syllable, company: Sequence[Syllable]) -> float:
    """From 0 to 1: the share of its company, itself among them, that it outdoes in pitch and loudness together."""
    usual = median(each.semitones for each in company)

    def height(each: Syllable) -> float:
        semitones = each.semitones - usual if abs(each.semitones - usual) < _MISHEARD_SEMITONES else 0
        return each.decibels + _DECIBELS_A_SEMITONE * min(max(semitones, -_MOST_SEMITONES), _MOST_SEMITONES)

    own = height(syllable)
    return sum(height(each) <= own for each in company) / len(company)
