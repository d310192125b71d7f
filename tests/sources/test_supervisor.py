"""A toy source, as a new one would be written, and the real OSC input, in the running instrument."""

import threading
from itertools import pairwise
from types import SimpleNamespace

import pytest
from pythonosc.udp_client import SimpleUDPClient

from emoticon_app.channels.events import Action, Contribute, RunCommand, SetDesk
from emoticon_app.live.engine import instrument
from emoticon_app.live.engine.core import Engine
from emoticon_app.live.ipc.messages import Alarm, DevicesChanged, TrafficChanged, UseSetup
from emoticon_app.live.setup import Setup
from emoticon_app.live.show import Show
from emoticon_app.sources import slot
from emoticon_app.sources.source import Source, SourceError
from emoticon_app.sources.status import DeviceStatus, Traffic
from emoticon_app.sources.supervisor import Supervisor
from tests.support.commands import wait_for
from tests.support.midi import bench
from tests.support.network import free_port, receiver


class Toy(Source):
    """Its settings are the simulated device."""

    kind, title = "toy", "Toy"

    def __init__(self, settings, outlet):
        super().__init__(settings, outlet)
        settings.tries += 1
        settings.answers.wait()
        if not settings.plugged:
            raise SourceError("No toy", "Plug it in.")

    @staticmethod
    def address(settings):
        return settings.port

    def poll(self, now):
        while self.settings.events:
            self.outlet.emit(self.settings.events.pop(0), "either")
        if self.settings.broken:
            raise KeyError("a bug")

    def statuses(self):
        return [DeviceStatus(self.kind, self.title, True)]

    def traffic(self):
        return [Traffic(self.title, 1, "squeak")]

    def close(self):
        self.settings.closes += 1


def toy_device(**changes):
    (answers := threading.Event()).set()
    usual = {"port": 1, "plugged": True, "broken": False, "tries": 0, "closes": 0, "events": [], "answers": answers}
    return SimpleNamespace(**usual | changes)


@pytest.fixture
def toy(monkeypatch):
    device = toy_device()
    monkeypatch.setattr(instrument, "SOURCES", [*instrument.SOURCES, (Toy, lambda _: device)])
    return device


def alarms(playing):
    return [each.text for each in playing.notices if isinstance(each, Alarm)]


def problem(playing, kind):
    return next((each.problem for each in playing.last(DevicesChanged).statuses if each.kind == kind), None)


def test_one_class_and_one_line_play_report_follow_the_switch_and_close(toy):
    with bench(show=Show(partner={"reacts": "comfort"})) as playing:
        assert DeviceStatus("toy", "Toy", True) in playing.notices[0].statuses
        assert Traffic("Toy", 1, "squeak") in playing.last(TrafficChanged).traffic
        toy.events.append(SetDesk("jaw", 0.5))
        playing.reaches("jaw", 0.5)
        playing.tick(Action("switch"))
        toy.events.append(SetDesk("jaw", 1))
        playing.reaches("partner.jaw", 1)
    assert toy.closes == 1


def test_a_source_that_raises_is_logged_released_reported_and_reopened(toy, caplog):
    with bench() as playing:
        toy.events.append(Contribute("toy", {"joy": 1}, eased=True))
        playing.reaches("joy", 1)
        toy.broken = True
        playing.reaches("joy", 0)
        playing.until(lambda: toy.closes >= 3 and "a bug" in (problem(playing, "toy") or ""))
        toy.broken = False
        toy.events.append(SetDesk("fear", 1))
        playing.reaches("fear", 1)
        playing.until(lambda: not problem(playing, "toy"))
        assert len(alarms(playing)) == 1
    assert caplog.text.count("Traceback") == 1


def test_retries_back_off_and_only_a_new_outage_raises_a_new_alarm():
    device, raised, tried_at = toy_device(plugged=False), [], []
    with Supervisor([(Toy, lambda _: device)], None, alarm=raised.append) as sources:

        def live_through(start, end):
            for step in range(8 * start, 8 * end):
                tries = device.tries
                sources.poll(step / 8)
                sources._slots[0]._worker.submit(int).result()
                tried_at.extend([step / 8] * (device.tries - tries))

        live_through(0, 20)
        waits = [later - earlier for earlier, later in pairwise(tried_at)]
        assert waits == pytest.approx([0.5, 1, 2, 4, 4, 4], abs=0.3) and raised == ["No toy"]
        device.plugged = True
        live_through(20, 40)
        assert sources.opened(Toy)
        device.broken = True
        live_through(40, 45)
        assert len(raised) == 2


def test_ticks_go_on_while_a_source_opens_and_one_no_longer_wanted_is_closed():
    slow, other = toy_device(port=2), toy_device(port=3, events=[SetDesk("joy", 1)])
    slow.answers.clear()
    with Supervisor([(Toy, lambda device: device)], toy_device(port=None)) as sources:
        assert sources.poll(0) == [] and sources.statuses() == ()
        sources.use(slow)
        wait_for(lambda: slow.tries, lambda: sources.poll(0))
        sources.use(other)
        assert sources.poll(0) == []
        slow.answers.set()
        assert wait_for(lambda: sources.poll(0)) == [SetDesk("joy", 1)] and slow.closes == 1


def test_a_driver_that_hangs_does_not_keep_the_others_from_closing(monkeypatch):
    monkeypatch.setattr(slot, "_LONGEST_CLOSE_SECONDS", 0.05)
    hanging, other = toy_device(), toy_device()
    hanging.answers.clear()
    with Supervisor([(Toy, lambda device: device), (Toy, lambda _: other)], toy_device(port=None)) as sources:
        sources.use(hanging)
        wait_for(lambda: hanging.tries, lambda: sources.poll(0))
    wait_for(lambda: other.closes)
    hanging.answers.set()


def test_a_busy_osc_port_comes_back_by_itself_and_a_new_one_frees_it():
    with receiver() as other_program:
        port = other_program.getsockname()[1]
        with bench(show=Show(outputs={"osc_in": port})) as playing:
            assert "cannot listen" in problem(playing, "osc")
            playing.pause(0.6)
            other_program.close()
            playing.until(lambda: not problem(playing, "osc"))
            SimpleUDPClient("127.0.0.1", port).send_message("/emoticon/joy", 1.0)
            playing.reaches("joy", 1)
            playing.tick(UseSetup(Setup(show=Show(outputs={"osc_in": free_port()}))))
            playing.until(lambda: [each.count for each in playing.last(TrafficChanged).traffic][-1:] == [0])
            playing.tick(UseSetup(Setup(show=Show(outputs={"osc_in": port}))))
            client = SimpleUDPClient("127.0.0.1", port)
            playing.until(lambda: client.send_message("/emoticon/fear", 1.0) or playing.value("fear") > 0.9)
            assert len(alarms(playing)) == 1


def test_commands_go_to_the_window_a_few_at_a_time_and_not_to_the_engine(toy, monkeypatch):
    port, played, tick = free_port(), [], Engine.tick
    monkeypatch.setattr(Engine, "tick", lambda self, events, *more: played.extend(events) or tick(self, events, *more))
    with bench(show=Show(outputs={"osc_in": port})) as playing:
        SimpleUDPClient("127.0.0.1", port).send_message("/emoticon/command/undo", 1)
        assert playing.until(lambda: playing.last(RunCommand)) == RunCommand("undo")
        toy.events += [*[RunCommand("redo")] * 100, SetDesk("joy", 1)]
        playing.reaches("joy", 1)
        assert playing.notices.count(RunCommand("redo")) == 4 and played == [SetDesk("joy", 1)]
