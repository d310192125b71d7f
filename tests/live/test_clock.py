"""The clock against simulated time, so that nothing here depends on the machine's speed."""

import socket
from itertools import islice

import numpy as np
import pytest

from emoticon_app.channels.events import Action
from emoticon_app.live.engine import clock, instrument
from emoticon_app.live.engine.instrument import Instrument
from emoticon_app.live.ipc.messages import Alarm, Hidden, Quit
from emoticon_app.live.setup import Setup
from emoticon_app.live.show import Show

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


def test_a_recording_says_once_how_much_time_it_has_lost(time, monkeypatch):
    monkeypatch.setattr(instrument, "go_first", lambda: None)
    monkeypatch.setattr(instrument.gc, "freeze", lambda: None)
    monkeypatch.setattr(instrument.sys, "setswitchinterval", lambda _: None)
    script, notices = [[], [Action("record")], [], [], [], [], [Quit()]], []

    def inbox():
        time.now += 30 * (len(script) == 5)
        return script.pop(0)

    instrument.run(Setup(), inbox, notices.append, lambda _: None)
    alarms = [each.text for each in notices if isinstance(each, Alarm) and "behind" in each.text]
    assert alarms == ["The computer fell behind, so the recording is 30 s short here."]


@pytest.mark.parametrize(("put_off", "sleeps"), [(1, 120), (11, 20)])
def test_dozing_wakes_less_often_for_the_same_ticks(time, put_off, sleeps):
    time.oversleep = 1e-4
    (dozing := clock.Clock()).dozing = put_off
    assert list(islice(dozing, 241))[-1] == pytest.approx(2, abs=TICK) and time.sleeps == sleeps


@pytest.mark.parametrize("behind", [0.1, -0.1])
def test_it_leans_towards_another_clock_without_a_jump(time, behind):
    leaning, times = clock.Clock(), []
    for number, now in enumerate(islice(leaning, 600)):
        times.append(now)
        leaning.follow(number * TICK + behind - now)
    assert times[-1] == pytest.approx(599 * TICK + behind, abs=1e-4)
    assert np.diff(times) == pytest.approx(TICK, rel=0.151)


@pytest.mark.parametrize(("audience", "put_off"), [(None, 11), ("cues", 1), ("picture", 1), ("outputs", 0)])
def test_a_hidden_engine_sleeps_longest_only_without_an_audience(audience, put_off):
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as receiver:
        receiver.bind(("127.0.0.1", 0))
        port = str(receiver.getsockname()[1])
        parts = {"cues": [{"name": "a"}], "picture": {"out": port}, "outputs": {"vmc": port}}
        show = Show(**{audience: parts[audience]} if audience else {})
        with Instrument(Setup(show=show, start={"idle": 0.5}), lambda _: None) as running:
            for number in range(60):
                running.tick(number * TICK, [Hidden(True)] * (not number))
            assert running.ticks_to_doze == put_off
            running.tick(0.5, [Hidden(False)])
            assert running.ticks_to_doze == min(put_off, 1)
