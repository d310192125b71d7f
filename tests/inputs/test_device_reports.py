"""Public bug reports that EmotiCon must not repeat, by their row in ../shared/facts/device-reports.md.

Rows 1, 2 and 4 are in test_spacemouse.py, 3 in test_midi.py, 10 in test_learn.py, 11 in test_controller.py, 12 in
test_profiles.py, and 13 and 14 in performance/test_desk.py.
"""

import signal
import time
import tomllib

import psutil
import pytest

from emoticon_app.channels.names import EMOTIONS
from emoticon_app.files import bundled
from emoticon_app.formats.native.take_file import read_take
from emoticon_app.inputs.midi_system import MidiSystem, PortError
from emoticon_app.live.ipc.messages import DevicesChanged, Reconnect
from tests.support.commands import live
from tests.support.midi import bench
from tools.jack import SimulatedDevice


def test_5_descriptors_stay_flat_over_many_reconnects(jack):
    with SimulatedDevice("nanoKONTROL2"), bench() as playing:
        counts = []
        for _ in range(8):
            playing.tick(Reconnect())
            playing.pause(0.5)
            counts.append(psutil.Process().num_fds())
    assert max(counts[4:]) <= max(counts[:4])


def test_6_unplugging_releases_keys_and_holds_faders_and_replugging_restores_lights(jack):
    with bench() as playing:
        with SimulatedDevice("nanoKONTROL2") as mixer, SimulatedDevice("Piano") as keys:
            playing.until(lambda: sum(each.working for each in playing.last(DevicesChanged).statuses) == 2)
            playing.pause(0.2)
            mixer.send([0xB0, 0, 127], [0xB0, 49, 127])
            keys.send([0xB0, 64, 127], [0x90, 64, 127])
            playing.reaches("fear", 1)
        playing.reaches("fear", 0)
        assert playing.value("joy") == 1
        with SimulatedDevice("nanoKONTROL2") as mixer:
            playing.until(lambda: [0xB0, 49, 127] in mixer.received())
            mixer.send([0xB0, 0, 0])
            playing.reaches("joy", 0)


def test_7_a_busy_port_is_named_and_retried_while_the_others_play(jack, monkeypatch):
    really_open, busy = MidiSystem.open_input, ["Piano"]

    def open_unless_busy(system, name):
        if name.partition(":")[0] in busy:
            raise PortError("simulated: in use")
        return really_open(system, name)

    monkeypatch.setattr(MidiSystem, "open_input", open_unless_busy)
    with SimulatedDevice("Piano"), SimulatedDevice("nanoKONTROL2") as mixer, bench() as playing:
        (failed,) = [each for each in playing.last(DevicesChanged).statuses if "Piano" in each.name]
        assert "Piano" in failed.problem and "other program" in failed.cure
        mixer.send([0xB0, 0, 127])
        playing.reaches("joy", 1)
        busy.clear()
        playing.until(lambda: sum(each.working for each in playing.last(DevicesChanged).statuses) == 2)


def test_8_a_flood_with_clock_loses_no_final_value_and_quitting_in_one_saves(jack, tmp_path):
    flood = [(step / 2000, [0xB0, step % 8, step * 7 % 128] if step % 40 else [0xF8]) for step in range(4000)]
    with SimulatedDevice("nanoKONTROL2") as mixer, live("--record", tmp_path / "a.emotake") as process:
        mixer.start([*flood, *((2, [0xB0, fader, 10 + fader]) for fader in range(8))])
        mixer.finish()
        time.sleep(0.8)
        mixer.start([(step / 2000, [0xB0, 16, step % 128]) for step in range(3000)])
        time.sleep(0.4)
        process.send_signal(signal.SIGINT)
        assert process.wait(10) == 0
        mixer.finish()
    layer = read_take(tmp_path / "a.emotake").layers[0]
    assert [layer.samples(emotion)[-1] * 127 for emotion in EMOTIONS] == pytest.approx(range(10, 18), abs=0.01)


def test_9_python_is_capped_where_rtmidi_has_wheels():
    assert "<3.13" in tomllib.loads(bundled("pyproject.toml").read_text())["project"]["requires-python"]
    assert "--python 3.12" in bundled("README.md").read_text(encoding="utf-8")
