"""What sounded during a recording: files of raw samples beside the journal, and then the take's sound."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from emoticon_app.channels.ticks import SAMPLE_RATE, TICK_RATE
from emoticon_app.formats.media.audio import Samples, samples_of, sound_of
from emoticon_app.takes.take import Take

SAMPLE_BYTES = 2


class Feed(NamedTuple):
    title: str
    suffix: str
    channels: int

    def path(self, journal: Path) -> Path:
        return journal.with_suffix(self.suffix)


VOICE, CUED = FEEDS = Feed("Microphone", ".voice", 1), Feed("Cues", ".cued", 2)


def with_sounds(take: Take, journal: Path, start: int) -> Take:
    """Mixed into any sound that the take has."""
    for feed in FEEDS:
        take = _with_feed(take, feed, feed.path(journal), start)
    return take


def _with_feed(take: Take, feed: Feed, path: Path, start: int) -> Take:
    if not path.exists() or not (count := path.stat().st_size // (SAMPLE_BYTES * feed.channels)):
        return take
    fed, first = np.memmap(path, np.int16, "r", shape=(count, feed.channels)), start * SAMPLE_RATE // TICK_RATE
    length = max(take.sound.length if take.sound else 0, start + count * TICK_RATE // SAMPLE_RATE + 1)

    def mixed() -> Iterator[Samples]:
        at = -first
        for block in samples_of(take.sound, (0, length), channels=2 if take.sound else feed.channels):
            total, added = block.astype(np.int32), fed[max(at, 0) : max(at + len(block), 0)]
            total[max(-at, 0) :][: len(added)] += added
            at += len(block)
            yield total.clip(-32768, 32767).astype(np.int16)

    return replace(take, sound=sound_of(take.sound.name if take.sound else feed.title, mixed()))
