"""What the microphone heard during a recording: a file of raw samples beside the journal, then the take's sound."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from emoticon_app.channels.ticks import SAMPLE_RATE, TICK_RATE
from emoticon_app.formats.media.audio import Samples, samples_of, sound_of
from emoticon_app.takes.take import Take

SAMPLE_BYTES = 2


def voice_path(journal: Path) -> Path:
    return journal.with_suffix(".voice")


def with_voice(take: Take, journal: Path, start: int) -> Take:
    """Mixed into any sound that the take has."""
    path = voice_path(journal)
    if not path.exists() or not (count := path.stat().st_size // SAMPLE_BYTES):
        return take
    voice, first = np.memmap(path, np.int16, "r", shape=(count, 1)), start * SAMPLE_RATE // TICK_RATE
    length = max(take.sound.length if take.sound else 0, start + count * TICK_RATE // SAMPLE_RATE + 1)

    def mixed() -> Iterator[Samples]:
        at = -first
        for block in samples_of(take.sound, (0, length), channels=2 if take.sound else 1):
            total, spoken = block.astype(np.int32), voice[max(at, 0) : max(at + len(block), 0)]
            total[max(-at, 0) :][: len(spoken)] += spoken
            at += len(block)
            yield total.clip(-32768, 32767).astype(np.int16)

    return replace(take, sound=sound_of(take.sound.name if take.sound else "Microphone", mixed()))
