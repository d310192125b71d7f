from dataclasses import replace

import numpy as np
import pytest

import emoticon_app
from emoticon_app.facs.pose import UNIT_INDEX
from emoticon_app.files import bundled
from emoticon_app.formats.native.take_file import read_take, write_take
from emoticon_app.performance.evaluate import evaluate
from emoticon_app.takes import clips
from emoticon_app.takes.curves import INTERPOLATION, Interpolation, Keyed
from emoticon_app.takes.keys import with_keys
from emoticon_app.takes.layering import patched, with_layer
from emoticon_app.takes.mix import mix, sample
from emoticon_app.takes.posing import keyed_at, with_pose
from emoticon_app.takes.take import Layer, Take, layer_of_curves
from emoticon_app.workspace.posing.holding import with_hold

BROW = [UNIT_INDEX[name] for name in ("au1", "au2", "au4")]


def face(take):
    return evaluate(mix(take.audible, np.arange(take.length))[:, 0], take.recipe)


def curve(take, name):
    return sample(take.audible, np.arange(take.length), [name])[:, 0]


@pytest.fixture
def surprised(recipe):
    return Take((layer_of_curves({"surprise": np.full(481, 0.8)}),), recipe)


def test_a_note_lowers_a_brow_that_a_feeling_raises_and_nothing_else(surprised):
    noted = with_pose(surprised, 240, {"au2.left": -1}, frame=4)
    # A later overdub of the same channel must not undo it.
    before, after = face(surprised).units, face(with_layer(noted, layer_of_curves({"au2.left": np.zeros(481)}))).units
    assert before[240, BROW[1], 0] > 0.5 and after[240, BROW[1], 0] == 0 and after.min() == 0
    changed = np.argwhere(before != after)
    assert {*map(tuple, changed[:, 1:])} == {(BROW[1], 0)} and 192 < changed[0, 0] < changed[-1, 0] < 288
    assert noted.layers[1].keyed["au2.left"].keys[:, :2].tolist() == [[192, 0], [240, -1], [288, 0]]


@pytest.mark.parametrize("tick", [0, 8, 476, 480])
def test_a_note_at_either_end_keeps_the_takes_length_and_takes_a_second_key(surprised, tick):
    once = with_pose(surprised, tick, {"surprise": 0.1}, frame=4)
    twice = with_pose(once, tick, {"surprise": 0.3, "jaw": 1}, frame=4)
    assert (twice.length, len(twice.layers)) == (481, 2)
    assert [*curve(twice, "surprise")[[tick, 240]], *curve(twice, "jaw")[[tick, 240]]] == pytest.approx(
        [0.3, 0.8, 1, 0]
    )


def test_after_an_overdub_a_key_joins_the_poses_unless_the_overdub_replaces_them_there(recipe):
    take = with_pose(with_pose(Take((), recipe), 0, {"joy": 0}, frame=4), 480, {"joy": 0.5}, frame=4)
    take = patched(with_layer(take, layer_of_curves({"joy": np.full(481, 0.2)})), 300, {"joy": np.ones(120)}, "Punch")
    joined = with_pose(take, 120, {"joy": 0.9}, frame=4)
    assert len(joined.layers) == 3 and curve(joined, "joy")[[0, 120, 360, 480]] == pytest.approx([0.2, 0.9, 1, 0.7])
    noted = with_pose(take, 360, {"joy": 0.4}, frame=4)
    assert noted.layers[:3] == take.layers and curve(noted, "joy")[360] == pytest.approx(0.4)
    assert np.array_equal(curve(noted, "joy")[:313], curve(take, "joy")[:313])


def test_a_key_goes_through_gain_keeps_steps_and_replaces_one_on_its_frame(recipe):
    layer = with_keys(Layer({}, 200, gain=0.5), "joy", [(0, 0), (101, 1), (199, 0)], Interpolation.STEPPED)
    take = with_pose(Take((layer,), recipe), 100, {"joy": 0.3}, frame=4)
    keys = take.layers[0].keyed["joy"].keys
    assert keys[1, :2] == pytest.approx([100, 0.6]) and (keys[:, INTERPOLATION] == Interpolation.STEPPED).all()
    assert (len(keys), keyed_at(take, 100, 4), keyed_at(take, 104, 4)) == (3, {"joy"}, set())


def test_a_key_after_a_keyed_patch_does_not_stretch_the_patch(surprised):
    patch = Layer({"surprise": Keyed.through([(0, 0), (59, 0)])}, 60, "Keys", 60, 12, 12, frozenset(["surprise"]))
    take = with_pose(with_layer(surprised, patch), 400, {"surprise": 0.2}, frame=4)
    assert curve(take, "surprise")[[90, 240, 400]] == pytest.approx([0, 0.8, 0.2])


def test_a_hold_keeps_one_brow_or_the_head_still_through_the_demos_feelings():
    take = read_take(bundled("assets/demo.emotake"))
    before, after = (
        face(take),
        face(with_hold(with_hold(take, "left brow", (240, 1000), 260), "head", (240, 1000), 260)),
    )
    held = slice(264, 977)
    assert np.ptp(before.units[held, BROW, 0], axis=0).min() > 0.5 and np.ptp(before.head[held], axis=0).max() > 0.1
    assert np.abs(after.units[held, BROW, 0] - before.units[260, BROW, 0]).max() < 0.011
    assert np.abs(after.head[held] - before.head[260]).max() < 0.005
    assert np.abs(after.units[..., 1] - before.units[..., 1]).max() < 0.001
    for outside in (slice(241), slice(1000, None)):
        assert after.units[outside] == pytest.approx(before.units[outside], abs=1e-6)


def test_what_a_note_takes_away_survives_a_flattened_clip_a_file_and_a_csv(surprised, tmp_path):
    noted = with_pose(surprised, 240, {"au2.left": -0.5}, frame=4)
    nested = clips.with_clip(noted, clips.clip_of(surprised, "inner", (0, 20)), 0)
    write_take(
        clips.with_clip(replace(noted, layers=()), clips.clip_of(nested, "outer"), 0), path := tmp_path / "a.emotake"
    )
    emoticon_app.Take.open(path).export(tmp_path / "a.csv", format="channels", fps=30)
    emoticon_app.Take.open(tmp_path / "a.csv").save(tmp_path / "b.emotake")
    assert curve(read_take(tmp_path / "b.emotake"), "au2.left")[240] == pytest.approx(-0.5, abs=1e-3)
