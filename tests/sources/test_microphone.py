"""Real PortAudio on JACK's dummy card, and on ALSA's null device."""

import os
import subprocess
import sys

from emoticon_app.inputs import midi_system
from emoticon_app.inputs.midi import MidiInputs
from emoticon_app.live.ipc.messages import Alarm, DevicesChanged
from emoticon_app.live.show import Show
from emoticon_app.sound.microphone import Microphone
from tests.support.midi import bench
from tests.support.needs import need
from tools.jack import SimulatedDevice

# PortAudio starts before there is a card, and so has to be started again.
PLUGGED_IN_LATE = """
import os, sys
from emoticon_app.live.ipc.messages import Alarm
from emoticon_app.live.show import Show
from emoticon_app.sound.microphone import Microphone, microphones
from tests.support.midi import bench

if microphones():
    sys.exit(77)
with bench(show=Show(voice={"on": True})) as playing:
    playing.until(lambda: playing.last(Alarm))
    playing.pause(0.6)
    os.environ["JACK_DEFAULT_SERVER"] = sys.argv[1]
    sources = playing.instrument._sources
    playing.until(lambda: (microphone := sources.opened(Microphone)) and microphone.heard.samples)
    print(sum(isinstance(each, Alarm) for each in playing.notices))
"""

SPEAKER_THROUGH_A_RESCAN = """
import numpy as np
from emoticon_app.sound.card import rescan, sound_card
from emoticon_app.sound.speaker import Speaker
from tests.support.commands import wait_for

with Speaker(print, print) as speaker:
    speaker.load(np.zeros((48_000, 2), np.int16))
    first = wait_for(lambda: speaker._stream)
    with sound_card() as card:
        rescan(card)
    wait_for(lambda: speaker._stream and speaker._stream.active)
    print(first.closed)
"""

# ALSA reads its list of devices again when PortAudio restarts, so a new line there is a simulated microphone.
SIMULATED_PLUGGING = """
import os
from emoticon_app.sound.microphone import Microphone, Voice, microphones
from emoticon_app.sources.outlet import Outlet

def plug(devices):
    with open(os.environ["ALSA_CONFIG_PATH"] + ".new", "w") as file:
        file.write(f"pcm.builtin {{ type null }} {devices}")
    os.replace(file.name, os.environ["ALSA_CONFIG_PATH"])

print("headset" in microphones())
plug("pcm.default { type hw card 99 } pcm.headset { type null }")
print("headset" in microphones())
plug("pcm.default { type null }")
microphone = Microphone(Voice(on=True), Outlet())
import sounddevice
print(sounddevice.query_devices(microphone._stream.device)["name"])
microphone.close()
"""


def test_a_later_microphone_is_listed_and_can_become_the_systems_own(portaudio, request, tmp_path):
    (alsa := tmp_path / "alsa.conf").write_text("pcm.builtin { type null } pcm.default { type hw card 99 }")
    null_card = os.environ | {"JACK_DEFAULT_SERVER": "none-by-this-name", "ALSA_CONFIG_PATH": str(alsa)}
    command = [sys.executable, "-c", SIMULATED_PLUGGING]
    result = subprocess.run(command, env=null_card, cwd=request.config.rootpath, capture_output=True, text=True)
    assert result.stdout.split() == ["False", "True", "default"], result.stderr


def test_looking_for_a_microphone_leaves_the_speaker_working(portaudio, request, tmp_path):
    (alsa := tmp_path / "alsa.conf").write_text("pcm.default { type null }")
    null_card = os.environ | {"JACK_DEFAULT_SERVER": "none-by-this-name", "ALSA_CONFIG_PATH": str(alsa)}
    command = [sys.executable, "-c", SPEAKER_THROUGH_A_RESCAN]
    result = subprocess.run(command, env=null_card, cwd=request.config.rootpath, capture_output=True, text=True)
    assert result.stdout == "True\n", result.stderr


def test_a_microphone_that_was_absent_is_found(portaudio, request):
    command = [sys.executable, "-c", PLUGGED_IN_LATE, os.environ["JACK_DEFAULT_SERVER"]]
    absent = os.environ | {"JACK_DEFAULT_SERVER": "none-by-this-name"}
    result = subprocess.run(command, env=absent, cwd=request.config.rootpath, capture_output=True, text=True)
    need(result.returncode != 77, "this needs a machine without a sound card")
    assert result.stdout == "1\n", result.stderr


def test_a_microphone_that_stops_sending_is_reported_and_opened_again(portaudio):
    with bench(show=Show(voice={"on": True})) as playing:

        def working():
            microphone = playing.instrument._sources.opened(Microphone)
            return microphone if microphone and microphone.heard.samples else None

        first = playing.until(working)
        first._stream.abort()
        assert "stopped sending" in playing.until(lambda: playing.last(Alarm)).text
        playing.until(lambda: working() not in (None, first))
        playing.until(lambda: all(each.kind != "microphone" for each in playing.last(DevicesChanged).statuses))
        assert first._stream.closed


def test_beside_a_microphone_a_mixer_without_lights_plays_and_leaves_and_no_client_is_made_or_deleted(
    portaudio, monkeypatch
):
    """On JACK, making or deleting a MIDI client beside an open microphone stalls the engine for seconds."""
    monkeypatch.setattr("emoticon_app.inputs.midi_device._REOPEN_SECONDS", 0)
    with bench(show=Show(voice={"on": True})) as playing, monkeypatch.context() as patch:
        really_delete = midi_system._delete
        patch.setattr(midi_system, "_delete", (deleted := []).append)
        playing.until(lambda: playing.instrument._sources.opened(Microphone))
        (jack,) = [each for each in playing.instrument._sources.opened(MidiInputs)._systems if each.is_jack]
        made_ahead = {id(each) for spares in jack._spares.values() for each in spares}
        with SimulatedDevice("nanoKONTROL2", lights=False) as mixer:
            playing.until(lambda: any(each.working for each in playing.last(DevicesChanged).statuses))
            playing.pause(0.5)
            mixer.send([0xB0, 0, 127])
            playing.reaches("joy", 1)
        playing.until(lambda: not any(each.working for each in playing.last(DevicesChanged).statuses))
        assert deleted == [] and {id(each) for spares in jack._spares.values() for each in spares} == made_ahead
        microphone, open_at_deletion = playing.instrument._sources.opened(Microphone), []

        def delete(client):
            open_at_deletion.append(not microphone._stream.closed)
            really_delete(client)

        patch.setattr(midi_system, "_delete", delete)
        playing.instrument.close()
        assert open_at_deletion and not any(open_at_deletion)
