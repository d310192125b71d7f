"""The voice stays on a take's ticks. Each simulated sample's value tells when it was spoken."""

import numpy as np
import pytest

from emoticon_app.channels.events import Action, Plan
from emoticon_app.channels.names import VISEMES
from emoticon_app.live.engine.core import Engine
from emoticon_app.live.ipc.messages import RecordingStarted
from emoticon_app.live.recovery.journals import JournalWriter
from emoticon_app.live.recovery.sounds import VOICE
from emoticon_app.live.setup import Setup
from emoticon_app.sound.microphone import Heard

TICKS, A_TICK, BLOCK = 900, 400, 256


def record(recipe, *, lost=(), held=(), pace=1.0, late=(), speed=1.0):
    """What is spoken in `lost` ticks never arrives; in `held` ones it arrives afterwards; `late` ones run at once."""
    notices, sent = [], 0
    with JournalWriter(notices.append) as journals:
        engine = Engine(Setup(recipe), journals, notices.append)
        for tick in range(TICKS):
            clock = late[-1] if tick in late else tick
            captured = sent if tick in held else int((clock + 1) * A_TICK * pace) // BLOCK * BLOCK
            spoken_on = np.arange(sent, captured) / pace // A_TICK
            sent, samples = captured, b"" if tick in lost else (spoken_on + 1).astype(np.int16).tobytes()
            events = [] if tick else [Plan(speed=speed), Action("record")]
            engine.tick(events, Heard(np.zeros(len(VISEMES), np.float32), -20, samples))
        engine.stop()
    path = VOICE.path(next(each.journal for each in notices if isinstance(each, RecordingStarted)))
    return np.fromfile(path, np.int16) if path.exists() else None


def ticks_out(voice):
    """For each sample that is not silence."""
    places = np.flatnonzero(voice)
    return np.abs(places // A_TICK - (voice[places] - 1))


@pytest.mark.parametrize("lost", [range(300), range(5), range(200, 420), [*range(100, 130), *range(500, 800)]])
def test_a_microphone_that_starts_late_or_drops_out_is_in_step(recipe, lost):
    voice = record(recipe, lost=lost)
    assert ticks_out(voice).max() <= 1 and voice[-1] == TICKS and not voice[(lost[-1] - 1) * A_TICK]


@pytest.mark.parametrize("trouble", [{}, {"held": range(200, 300)}, {"late": range(200, 600)}])
def test_a_voice_that_only_arrives_unevenly_is_never_cut(recipe, trouble):
    voice = record(recipe, **trouble)[A_TICK:]
    assert set(np.bincount(voice)[3:-1]) == {A_TICK} and voice.all() and abs(len(voice) / A_TICK - TICKS) <= 2


@pytest.mark.parametrize("trouble", [{"lost": range(200, 208)}, {"pace": 1.01}, {"pace": 0.99}])
def test_a_short_dropout_and_a_drifting_card_are_corrected(recipe, trouble):
    assert ticks_out(record(recipe, **trouble))[-100 * A_TICK :].max() <= 4


def test_half_speed_records_no_voice(recipe):
    assert record(recipe, speed=0.5) is None
