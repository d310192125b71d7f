import sys

import pytest

from emoticon_app.inputs.midi_system import stable_name
from emoticon_app.inputs.profiles import load_profiles
from emoticon_app.live.engine.source_list import SOURCES, SourceSettings
from emoticon_app.live.show import Show
from emoticon_app.sources.supervisor import Supervisor


@pytest.mark.parametrize(
    ("platform", "port", "stable"),
    [
        ("linux", "MIDI Mix:MIDI Mix MIDI 1 24:0", "MIDI Mix:MIDI Mix MIDI 1"),
        ("linux", "nanoKONTROL2:MIDI 1", "nanoKONTROL2:MIDI 1"),
        ("win32", "2- MIDI Mix 0", "MIDI Mix"),
    ],
)
def test_names_lose_their_changing_numbers(platform, port, stable):
    assert stable_name(port, platform) == stable


def test_missing_libraries_are_reported_not_fatal(monkeypatch):
    for module in ("rtmidi", "hid", "hidraw"):
        monkeypatch.setitem(sys.modules, module, None)
    alarms = []
    with Supervisor(SOURCES, SourceSettings(Show(), load_profiles()), alarm=alarms.append) as devices:
        assert devices.poll(1) == []
        midi, hid = devices.statuses()
    assert midi.problem.startswith("No MIDI library") and hid.problem.startswith("No HID library")
    assert (midi.kind, midi.name, hid.kind, hid.name, alarms) == ("midi", "MIDI", "spacemouse", "SpaceMouse", [])
