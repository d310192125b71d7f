import mido
import pytest
from hypothesis import given
from hypothesis import strategies as st

from emoticon_app.inputs.signals import Signal, signal_of

KINDS = {"control_change": "cc", "note_on": "note", "note_off": "note", "pitchwheel": "bend"}
KINDS |= {"aftertouch": "pressure", "polytouch": "pressure"}


@given(st.integers(0x80, 0xEF), st.integers(0, 127), st.integers(0, 127))
def test_a_message_means_what_it_does_to_mido(status, first, second):
    data = [status, first, second][: 2 if 0xC0 <= status < 0xE0 else 3]
    said = mido.Message.from_bytes(data).dict()
    number = said.get("control", said.get("note", 0 if "pitch" in said else -1))
    value = 0 if said["type"] == "note_off" else said.get("value", said.get("velocity", said.get("pitch", 0) + 8192))
    kind = KINDS.get(said["type"])
    assert signal_of(data) == signal_of(bytes(data)) == (kind and Signal(kind, said["channel"] + 1, number, value))


@pytest.mark.parametrize("data", [[], [0xF8], [0xB0], [0xB0, 1], [0xB0, 1, 0x90], [0x90, 1, 2, 3], [1, 2, 3]])
def test_clock_and_torn_messages_mean_nothing(data):
    assert signal_of(data) is None
