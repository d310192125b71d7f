from types import SimpleNamespace

import numpy as np
import pytest

from emoticon_app.channels.events import Action, FireCue, SetDesk
from emoticon_app.formats.media.audio import samples_of
from emoticon_app.live.engine.cue_player import Reel
from emoticon_app.live.guests import open_guest
from emoticon_app.live.setup import Setup
from emoticon_app.live.show import Show
from emoticon_app.performance.cues import Cue, Need
from emoticon_app.sound.speaker import SoundOutput, Speaker
from emoticon_app.sound.tracks import mix_into
from emoticon_app.takes.take import layer_of_curves
from tests.support.engine import run
from tests.support.rows import at

GO, PANIC = Action("go"), Action("panic")


def use(engine, *cues, **show):
    cues = [Cue(**{"name": str(place), "id": str(place), "sets": "named"} | cue) for place, cue in enumerate(cues, 1)]
    engine.use(Setup(engine.recipe, show := Show(cues=cues, **show)))
    return show


def supply(engine, kind, name, ticks, level=None, **curves):
    layers = (layer_of_curves({name: np.resize(value, ticks) for name, value in curves.items()}),) if curves else ()
    samples = None if level is None else np.full((400 * ticks, 2), level, np.int16)
    engine.cued.supply(Need(kind, name), Reel(layers, samples, ticks))


def with_card(engine, script, ticks, latency=0.0, pace=1.0):
    """The face on each tick, and the sound that a card with this latency and clock is given on it."""
    rows, heard = [], []
    for tick in range(ticks):
        rows.append(engine.tick(script.get(tick, [])).channels)
        output = np.zeros((round(400 * pace), 2), np.int16)
        mix_into(output, engine.cued.tracks(tick / 120), tick / 120, latency)
        heard.append(output[-1, 0])
    return np.array(rows), np.array(heard)


def test_a_take_fades_in_over_the_live_face_and_out_again_whatever_is_edited(engine):
    use(engine, {"take": "a"})
    supply(engine, "take", "a", 240, joy=1.0, **{"viseme.aa": 1.0})
    first = run(engine, {0: [SetDesk("fear", 0.5)], 20: [GO], 60: [SetDesk("jaw", 0.5)]}, 120)
    use(engine)
    engine.cued.supply(Need("take", "a"), None)
    joy, lips, fear, jaw = np.concatenate([first, run(engine, {}, 200)])[at("joy", "viseme.aa", "fear", "jaw")].T
    assert (joy[20], joy[70], joy[258], joy[-1]) == (0, 1, 1, 0) and np.abs(np.diff(joy)).max() < 0.035
    assert lips[28] == 1 and fear[20:] == pytest.approx(0.5, abs=0.001) and jaw[100] == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("latency", "delay", "pace"), [(0.2, 0, 1), (0.05, 0.25, 1), (0.05, -0.25, 1), (0.05, 0, 0.98)]
)
def test_the_lips_keep_in_step_with_what_is_heard(engine, latency, delay, pace):
    use(engine, {"take": "a"}, sound={"delay": delay})
    opens = np.arange(300) >= 240
    samples = np.repeat(9000 * opens, 800).astype(np.int16).reshape(-1, 2)
    engine.cued.supply(Need("take", "a"), Reel((layer_of_curves({"jaw": 1.0 * opens}),), samples, 300))
    rows, heard = with_card(engine, {0: [GO]}, 320, latency, pace)
    assert np.argmax(heard > 0) + 120 * (latency - delay) == pytest.approx(np.argmax(rows[at("jaw")] > 0.5), abs=1.5)


@pytest.mark.parametrize("ending", [PANIC, FireCue(3)])
def test_sounds_overlap_and_fade_at_a_panic_or_a_stop(engine, ending):
    use(engine, {"sound": "a"}, {"sound": "b", "volume": 0.5}, {"stops": True})
    supply(engine, "sound", "a", 900, 1000)
    supply(engine, "sound", "b", 900, 4000)
    heard = with_card(engine, {0: [GO], 60: [GO], 100: [ending]}, 200)[1]
    assert heard[[30, 90, 150]].tolist() == [1000, 3000, 0] and np.abs(np.diff(heard[90:])).max() < 150
    assert not engine.cued.busy


def test_a_panic_silences_a_cue_of_the_same_tick_only_if_it_came_first(engine):
    use(engine, {"sound": "a"})
    supply(engine, "sound", "a", 900, 1000)
    assert not with_card(engine, {0: [FireCue(1), PANIC]}, 5)[1].any()
    assert with_card(engine, {0: [PANIC, FireCue(1)]}, 70)[1][-1] == 1000


def test_a_gesture_follows_the_end_of_a_sound_and_back_replays_neither(engine):
    use(engine, {"sound": "a", "follow": "end"}, {"gesture": "nod"})
    supply(engine, "sound", "a", 100, 1000)
    assert [bool(engine.tick([GO] * (tick == 0)).gestures) for tick in range(110)].index(True) == 101
    assert not with_card(engine, {0: [PANIC], 60: [Action("cue.previous")]}, 70)[1][60:].any()


def test_a_character_comes_on_if_it_is_ready_and_back_undoes_that(engine):
    show = use(engine, {}, {"character": "mei"}, {"character": "/gone.glb"}, {"character": "start"})
    engine.cued.supply(Need("character", "mei"), guest := open_guest("mei", show))
    steps = [FireCue(2), FireCue(3), FireCue(4), FireCue(2), Action("cue.previous")]
    seen = [(engine.tick([step]).character, engine.recipe is guest.recipe) for step in steps]
    assert seen == [("mei", True), ("mei", True), ("", False), ("mei", True), ("", False)]


def test_the_delay_holds_back_the_timelines_sound_too_and_its_end_is_still_heard(monkeypatch):
    monkeypatch.setattr(Speaker, "reopen", lambda _: None)  # the test is the card
    monkeypatch.setattr("emoticon_app.sound.speaker.time", SimpleNamespace(perf_counter=lambda: tick / 120))
    times, heard = SimpleNamespace(outputBufferDacTime=0, currentTime=0), []
    with Speaker(print, print) as speaker:
        speaker.use(SoundOutput(delay="250ms"), may_rescan=False)
        speaker.load(np.ones((400 * 60, 2), np.int16))
        for tick in range(120):
            speaker.follow(min(tick, 60), float(tick < 60))
            speaker._fill(output := np.zeros((400, 2), np.int16), 400, times, None)
            heard += [tick] * int(output.all())
    assert heard == list(range(30, 90))


@pytest.mark.parametrize(("delay", "latency", "late"), [(0, 0, 0), (0.5, 0.05, 6), (-0.25, 0, 30)])
def test_a_recording_holds_the_cues_sound_where_the_face_had_it(engine, takes, delay, latency, late):
    use(engine, {"sound": "a", "volume": 0.5}, {"sound": "b"}, sound={"delay": delay}, go_guard=0)
    supply(engine, "sound", "a", 60, 8000)
    supply(engine, "sound", "b", 600, 1000)
    engine.cued.latency = latency
    run(engine, {0: [Action("record")], 50: [GO], 200: [GO], 300: [PANIC]}, 480)
    engine.stop()
    heard = np.concatenate(list(samples_of(takes.entries[-1].take.sound, (0, 480))))[200::400, 0]
    assert np.flatnonzero(heard == 4000).tolist() == list(range(50 + late, 110 + late))
    assert not heard[110 + late : 200 + late].any() and not heard[350:].any()
    assert (heard[200 + late : 300] == 1000).all()
