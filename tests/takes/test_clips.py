import pickle
from dataclasses import replace

import numpy as np
import pytest

from emoticon_app.errors import EmoticonError
from emoticon_app.formats.native.take_file import read_take, write_take
from emoticon_app.live.ipc.handover import TakeReceiver, TakeSender
from emoticon_app.takes import clips, keys, layering, ranges
from emoticon_app.takes.mix import sample
from emoticon_app.takes.take import Layer, Take, layer_of_curves
from tests.support.engine import run

CHANNELS = ("joy", "shape.tongueOut")


@pytest.fixture
def clip(recipe):
    layer = layer_of_curves({"shape.tongueOut": np.full(121, 0.5), "idle": np.ones(121)})
    return clips.clip_of(Take((keys.with_keys(layer, "joy", [(0, 0), (60, 0.4), (120, 0)]),), recipe), "bit")


@pytest.fixture
def base(recipe):
    return Take((layer_of_curves({"joy": np.full(400, 0.1)}),), recipe)


def played(layers, length=400):
    return sample(layers, np.arange(length), CHANNELS)


def test_a_clip_adds_with_its_gain_and_speed_and_brings_no_manners(base, clip):
    take = clips.with_clip(base, replace(clip, gain=2, speed=0.5), 100)
    rows = played(take.audible)
    assert take.channels == CHANNELS and rows[220] == pytest.approx([0.9, 1])
    assert np.array_equal(np.delete(rows, slice(101, 340), 0), np.delete(played(base.audible), slice(101, 340), 0))
    assert np.abs(np.diff(rows, axis=0)).max() < 0.13
    with pytest.raises(EmoticonError, match="speed"):
        clips.with_clip(base, replace(clip, speed=0), 0)


def test_a_clip_moves_and_goes_whole(base, clip):
    early = clips.with_clip(base, clip, 20)
    late = clips.with_clip(early, clip, 500)
    assert late.length == 621 and np.array_equal(played(late.audible, 621)[480:], played(early.audible, 141))
    assert np.array_equal(played(late.audible), played(base.audible))
    gone = clips.without_clip(late, clip.id)
    assert (gone.length, gone.channels, clips.find_clip(gone, clip.id)) == (400, ("joy",), None)


def test_a_clip_added_under_a_solo_is_heard(base, clip):
    take = clips.with_clip(layering.with_changed_layer(base, base.layers[0].id, soloed=True), clip, 0)
    assert played(take.audible)[60] == pytest.approx([0.5, 0.5])


def test_a_trim_cuts_through_clips_which_share_their_motion_in_a_file(base, clip, tmp_path):
    take = clips.with_clip(clips.with_clip(base, clip, 20), replace(clip, id=-1, speed=1.5, gain=0.5), 200)
    write_take(ranges.trimmed(take, (70, 240)), tmp_path / "a.emotake")
    back = read_take(tmp_path / "a.emotake")
    first, second = back.layers[-1].clips
    assert back.length == 171 and np.array_equal(played(back.audible, 171), played(take.audible)[70:241])
    assert first.layers is second.layers and first.id != second.id and first.name == "bit"


def test_a_retime_moves_a_clip_and_a_clip_of_clips_is_flat(base, clip):
    take = clips.with_clip(base, clip, 200)
    assert np.array_equal(played(ranges.retimed(take, (0, 100), 150).audible, 450)[50:], played(take.audible))
    nested = clips.clip_of(take, "all")
    assert not any(layer.clips for layer in nested.layers)
    assert np.array_equal(played(nested.layers), played(take.audible))


def test_the_engine_gets_keys_and_clips_and_only_what_has_changed(base, clip, tmp_path):
    sender, receiver = TakeSender(tmp_path), TakeReceiver()
    take = clips.with_clip(layering.with_layer(base, keys.with_keys(Layer({}, 1), "joy", [(0, 0), (99, 0.3)])), clip, 9)
    for each in (take, clips.with_clip(take, clip, 150)):
        layers, _ = receiver.receive(pickle.loads(pickle.dumps(sender.send(each, None))))
        assert np.array_equal(played(layers), played(each.audible)) and len(list(tmp_path.iterdir())) == 1


@pytest.mark.parametrize("speed", [1, 0.7])
def test_a_live_clip_equals_the_same_clip_on_the_timeline(engine, recipe, clip, tmp_path, speed):
    clip = replace(clip, speed=speed, gain=1.5)
    engine.play_clip(TakeReceiver().receive_clip(pickle.loads(pickle.dumps(TakeSender(tmp_path).send_clip(clip)))))
    rows = run(engine, {}, 200)
    live = np.column_stack([engine.hands.layout.value(rows, name) for name in CHANNELS])
    assert live == pytest.approx(played(clips.with_clip(Take((), recipe), clip, 0).audible, 200), abs=1e-6)
    assert live.max() == 0.75 and engine.tick().clips == 0
