"""Real MIDI ports on JACK, with simulated devices behind them, into the running instrument in this process."""

import time
from contextlib import contextmanager

from emoticon_app.live.engine.instrument import Instrument
from emoticon_app.live.setup import Setup
from tests.support.commands import wait_for


class Bench:
    def __init__(self, instrument, notices):
        self.instrument, self.notices = instrument, notices
        self.tick()

    def tick(self, *messages):
        self.snapshot = self.instrument.tick(time.perf_counter(), messages)

    def until(self, condition, seconds=20):
        return wait_for(condition, self.tick, seconds)

    def pause(self, seconds):
        end = time.monotonic() + seconds
        self.until(lambda: time.monotonic() > end)

    def value(self, channel):
        return self.snapshot.value(channel)

    def reaches(self, channel, value):
        self.until(lambda: abs(self.value(channel) - value) < 1e-3)

    def last(self, kind):
        return next((each for each in reversed(self.notices) if isinstance(each, kind)), None)


@contextmanager
def bench(**setup):
    notices = []
    with Instrument(Setup(**setup), notices.append) as instrument:
        ready = Bench(instrument, notices)
        ready.pause(0.15)
        yield ready
