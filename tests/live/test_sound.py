"""Real PortAudio streams on JACK's dummy card. The microphone is simulated by the speaker, wired back in."""

import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest

from emoticon_app.channels.events import Action
from emoticon_app.channels.names import VISEMES
from emoticon_app.formats.media.audio import samples_of, sound_of
from emoticon_app.formats.native.take_file import write_take
from emoticon_app.live.setup import Setup
from emoticon_app.live.show import Show
from emoticon_app.takes.take import Take
from emoticon_app.workspace.takes.open_take import OpenTake
from emoticon_app.workspace.workspace import Workspace
from tests.support.commands import wait_for
from tests.support.needs import need
from tools.jack import patch_bay


def beeping(recipe):
    seconds = np.arange(48_000 * 4) / 48_000
    tone = 9000 * np.sin(2 * np.pi * 700 * seconds) * (seconds % 1 > 0.7)
    return OpenTake("beeps", Take((), recipe, sound_of("beeps", [tone.astype(np.int16)[:, None]])))


@pytest.fixture
def loop_sound_back(portaudio):
    with patch_bay() as wire:
        yield wire


def test_the_sound_plays_in_step_and_a_microphone_moves_the_mouth_and_is_recorded(loop_sound_back, recipe):
    with closing(Workspace(Setup(recipe, Show(voice={"on": True})))) as workspace:
        workspace.takes.add(beeping(recipe))
        wait_for(loop_sound_back, workspace.poll)
        workspace.engine.send(Action("record"))
        wait_for(lambda: workspace.engine.snapshot().position > 440, workspace.poll)
        workspace.finish_recording()
        take = workspace.takes.take
    mouth = sum(curve.values for name, curve in take.layers[0].curves.items() if name in VISEMES)
    assert np.flatnonzero(np.diff((mouth > 0.3).astype(int)) > 0)[:3] / 120 == pytest.approx([0.7, 1.7, 2.7], abs=0.2)
    assert np.concatenate(list(samples_of(take.sound)))[48_000:49_000].any()


def test_scrubbing_sounds_the_place_under_the_playhead(loop_sound_back, recipe):
    with closing(Workspace(Setup(recipe, Show(voice={"on": True})))) as workspace:
        workspace.takes.add(beeping(recipe))
        wait_for(loop_sound_back, workspace.poll)

        def heard_at(tick):
            workspace.editor.seek(tick)
            return workspace.engine.snapshot().decibels > -30

        wait_for(lambda: heard_at(95), workspace.poll)
        wait_for(lambda: not heard_at(30), workspace.poll)


def test_without_an_audio_device_the_take_still_plays(recipe, monkeypatch):
    monkeypatch.setenv("JACK_DEFAULT_SERVER", "none-by-this-name")
    listing = [sys.executable, "-c", "import sounddevice; print(*sounddevice.query_devices(), end='')"]
    need(not subprocess.run(listing, capture_output=True).stdout, "this needs a machine without a sound card")
    news = []
    with closing(Workspace(Setup(recipe))) as workspace:
        workspace.user.told.connect(news.append)
        workspace.takes.add(beeping(recipe))
        workspace.engine.send(Action("play"))
        wait_for(
            lambda: workspace.engine.snapshot().position > 60 and news,
            workspace.poll,
        )


def test_a_cues_sound_is_heard_on_the_systems_own_output_if_the_shows_is_absent(loop_sound_back, recipe, tmp_path):
    write_take(beeping(recipe).take, path := tmp_path / "beeps.emotake")
    show, alarms = Show(voice={"on": True}, sound={"device": "Hall"}, cues=[{"name": "a", "take": str(path)}]), []
    with closing(Workspace(Setup(recipe, show))) as workspace:
        workspace.user.alarmed.connect(alarms.append)
        wait_for(lambda: alarms and loop_sound_back(), workspace.poll)
        workspace.engine.send(Action("go"))
        wait_for(lambda: workspace.engine.snapshot().decibels > -30, workspace.poll)
    assert alarms == ["The sound output 'Hall' is absent or busy, so the system's own is used."]
