"""The clock against simulated time, so that nothing here depends on the machine's speed."""

from itertools import islice

import numpy as np
import pytest

from emoticon_app.live.engine import clock

TICK = 1 / 120


class Time:
    def __init__(self):
        self.now, self.oversleep, self.sleeps = 0.0, 0.0, 0

    def perf_counter(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds + self.oversleep
        self.sleeps += 1


@pytest.fixture
def time(monkeypatch):
    monkeypatch.setattr(clock, "time", simulated := Time())
    return simulated


def test_lateness_does_not_add_up(time):
    time.oversleep = 0.003
    assert list(islice(clock.Clock(), 1201))[-1] == pytest.approx(10.003)


@pytest.mark.parametrize(("stall", "at_once"), [(0.504, 60), (3600, 1)])
def test_a_stall_is_made_up_but_not_a_laptops_sleep(time, stall, at_once):
    next(ticks := iter(clock.Clock()))
    time.now += stall
    assert list(islice(ticks, 200)).count(stall) == at_once


def test_dozing_wakes_half_as_often_for_the_same_ticks(time):
    time.oversleep = 1e-4
    (dozing := clock.Clock()).dozing = True
    assert list(islice(dozing, 241))[-1] == pytest.approx(2, abs=TICK) and time.sleeps == 120


@pytest.mark.parametrize("behind", [0.1, -0.1])
def test_it_leans_towards_another_clock_without_a_jump(time, behind):
    leaning, times = clock.Clock(), []
    for number, now in enumerate(islice(leaning, 600)):
        times.append(now)
        leaning.follow(number * TICK + behind - now)
    assert times[-1] == pytest.approx(599 * TICK + behind, abs=1e-4)
    assert np.diff(times) == pytest.approx(TICK, rel=0.151)
