import json
import time
from pathlib import Path

import numpy as np
import pytest

from emoticon_app.formats.native.take_file import read_take
from tests.support.commands import finish, in_blender, live, read_columns, succeed, succeed_here, validate_gltf
from tests.support.takes import values_of
from tools.jack import SimulatedDevice


def test_a_fader_moves_and_the_take_plays_in_blender(jack, shared, tmp_path):
    take, table, glb = (tmp_path / name for name in ("a.emotake", "a.csv", "a.glb"))
    values = [*range(128), *range(127, 63, -1)]
    with SimulatedDevice("nanoKONTROL2") as mixer, live("--record", take) as process:
        assert "nanoKONTROL2" in process.ready
        mixer.start([(0.3 + number / 100, [0xB0, 0, value]) for number, value in enumerate(values)])
        sent = np.array(mixer.finish())
        time.sleep(0.5)
        finish(process)

    succeed_here("export", take, "-o", table, "--fps", 60)
    columns = read_columns(table)
    assert list(columns) == ["time", "joy"]
    seconds, joy = columns.values()
    since_half = seconds - seconds[np.argmax(joy >= 64 / 127)]
    assert np.abs(joy - np.interp(since_half, sent - sent[64], np.array(values) / 127)).max() < 0.08
    assert (joy[0], joy[-1]) == pytest.approx((0, 64 / 127), abs=1e-5)

    succeed_here("export", take, "-o", glb, "--fps", 60)
    succeed_here("export", take, "-o", table, "--fps", 60, "--format", "weights")
    validate_gltf(shared, glb)
    peak, weights = int(joy.argmax()), read_columns(table)
    _, smiling = in_blender(shared, glb, 0, seconds[peak])
    assert smiling["moved"] > 0.008 and smiling["weights"]["mouthSmileLeft"] > 0.9
    assert smiling["weights"] == pytest.approx({name: weights[name][peak] for name in list(weights)[1:]}, abs=1e-3)


def test_a_chord_is_a_mix_and_both_devices_play_at_once(jack, tmp_path):
    with (
        SimulatedDevice("Some Piano") as keys,
        SimulatedDevice("nanoKONTROL2") as mixer,
        live("--record", tmp_path / "a.emotake") as process,
    ):
        profiles = {each["name"]: each["profile"] for each in json.loads(succeed("devices", "--json"))}
        assert (profiles["Some Piano:MIDI 1"], profiles["nanoKONTROL2:MIDI 1"]) == ("keyboard", "nanokontrol2")
        mixer.send([0xB0, 0, 32], [0xB0, 6, 127])
        keys.send([0x90, 60, 64], [0x93, 72, 127], [0x90, 61, 127])
        time.sleep(1)
        keys.send([0x90, 60, 0], [0x83, 72, 64])
        time.sleep(1.4)
        finish(process)
    (layer,) = read_take(tmp_path / "a.emotake").layers
    assert layer.channels == ("joy", "anger", "anticipation")
    assert values_of(layer).max(axis=0) * 127 == pytest.approx([96, 127, 127], abs=0.1)
    assert values_of(layer)[-1] * 127 == pytest.approx([32, 127, 0], abs=0.1)


def test_duration_sets_the_length_and_saving_clears_the_journal(tmp_path):
    succeed("live", "--record", tmp_path / "a.emotake", "--duration", 0.5)
    assert read_take(tmp_path / "a.emotake").length == 61
    assert succeed_here("recover", "-o", tmp_path) == ""


def test_a_killed_recording_is_recovered(tmp_path):
    with live("--record", tmp_path / "a.emotake") as process:
        time.sleep(1.5)
        process.kill()
    (path,) = succeed("recover", "-o", tmp_path / "found").splitlines()
    assert read_take(Path(path)).length / 120 >= 1.25
    assert succeed_here("recover", "-o", tmp_path / "found") == ""
