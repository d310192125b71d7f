"""Real PortAudio streams on JACK's dummy card. The microphone is simulated by the speaker, wired back in."""

import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest

from emoticon_app.channels.events import Action
from emoticon_app.channels.names import VISEMES
from emoticon_app.formats.audio import samples_of, sound_of
from emoticon_app.live.entry import Entry
from emoticon_app.live.messages import News
from emoticon_app.live.owner import Owner
from emoticon_app.live.setup import Setup
from emoticon_app.live.show import Show
from emoticon_app.takes.take import Take
from tests.support.commands import wait_for
from tests.support.needs import need
from tools.jack import loop_sound_back


def beeping(recipe):
    seconds = np.arange(48_000 * 4) / 48_000
    tone = 9000 * np.sin(2 * np.pi * 700 * seconds) * (seconds % 1 > 0.7)
    return Entry("beeps", Take((), recipe, sound_of("beeps", [tone.astype(np.int16)[:, None]])))


def test_the_sound_plays_in_step_and_a_microphone_moves_the_mouth_and_is_recorded(portaudio, recipe):
    with closing(Owner(Setup(recipe, Show(voice={"on": True})))) as owner:
        owner.add(beeping(recipe))
        wait_for(loop_sound_back, owner.listen)
        owner.send(Action("record"))
        wait_for(lambda: owner.snapshot().position > 440, owner.listen)
        owner.finish_recording()
        take = owner.current.take
    mouth = sum(curve for name, curve in take.layers[0].curves.items() if name in VISEMES)
    assert np.flatnonzero(np.diff((mouth > 0.3).astype(int)) > 0)[:3] / 120 == pytest.approx([0.7, 1.7, 2.7], abs=0.2)
    assert np.concatenate(list(samples_of(take.sound)))[48_000:49_000].any()


def test_without_an_audio_device_the_take_still_plays(recipe, monkeypatch):
    monkeypatch.setenv("JACK_DEFAULT_SERVER", "none-by-this-name")
    listing = [sys.executable, "-c", "import sounddevice; print(*sounddevice.query_devices(), end='')"]
    need(not subprocess.run(listing, capture_output=True).stdout, "this needs a machine without a sound card")
    notices = []
    with closing(Owner(Setup(recipe))) as owner:
        owner.add(beeping(recipe))
        owner.send(Action("play"))
        wait_for(
            lambda: owner.snapshot().position > 60 and any(isinstance(each, News) for each in notices),
            lambda: notices.extend(owner.listen()),
        )
