import pytest

from emoticon_app.channels.events import Action, FireCue, PlayGesture
from emoticon_app.gestures.table import BUNDLED
from emoticon_app.inputs.controls import Controls
from emoticon_app.inputs.midi_device import MidiDevice
from emoticon_app.inputs.profiles import load_profiles
from emoticon_app.inputs.signals import Signal
from emoticon_app.live.engine.source_list import SourceSettings
from emoticon_app.live.show import Show


@pytest.mark.parametrize(
    ("port", "go", "nod"),
    [
        ("APC MINI", ("note", 1, 87), ("note", 1, 0)),
        ("APC mini mk2 Control", ("note", 1, 117), ("note", 1, 0)),
        ("Launch Control XL", ("cc", 9, 107), ("note", 9, 106)),
        ("X-TOUCH MINI", ("note", 11, 17), ("note", 11, 32)),
        ("Platform M+", ("note", 1, 49), ("note", 1, 32)),
        ("BCF2000", None, ("cc", 1, 41)),
        ("nanoKONTROL2", ("cc", 1, 62), None),
        ("MIDI Mix", ("note", 1, 26), None),
    ],
)
def test_go_and_gestures(port, go, nod):
    device = MidiDevice(port, (events := []).append, load_profiles(), Controls(), ())
    for control in filter(None, (go, nod)):
        device.play(Signal(*control, 127), 0)
    assert [(type(each), each.name) for each in events] == [(Action, "go")] * bool(go) + [(PlayGesture, "nod")] * bool(
        nod
    )


def test_a_cue_takes_its_pad_back_from_a_gesture():
    device = MidiDevice("APC MINI", (events := []).append, load_profiles(), Controls(), ())
    device.use(Controls(), SourceSettings(Show(cues=[{"name": "a"}] * 57), {}).cue_targets)
    for pad in (0, 1):
        device.play(Signal("note", 1, pad, 127), 0)
    assert events[-2] == FireCue(57) and events[-1].name == "shake"


def test_no_control_has_two_jobs_and_every_gesture_exists():
    for profile in load_profiles().values():
        bindings = profile.bindings_with(())
        assert not any(one.shares_control_with(other) for at, one in enumerate(bindings) for other in bindings[:at])
        assert {each.target[8:] for each in bindings if each.target.startswith("gesture.")} <= set(BUNDLED)
