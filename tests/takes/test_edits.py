from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emoticon_app.formats.native.take_file import read_take, write_take
from emoticon_app.takes import keys, layering, ranges
from emoticon_app.takes.curves import Keyed, Sampled
from emoticon_app.takes.fitting import KEY_TOLERANCE, fitted
from emoticon_app.takes.mix import mix, sample
from emoticon_app.takes.overview import curve_outline
from emoticon_app.takes.posing import with_pose
from emoticon_app.takes.take import Marker, Take, layer_of_curves
from emoticon_app.workspace.base.history import Change, History
from tests.support.rows import at

TICKS = 600
CHANNELS = ("joy", "valence")
seeds = st.integers(0, 10**6)
spans = st.tuples(st.integers(0, TICKS - 40), st.integers(30, 300)).map(
    lambda each: (each[0], min(sum(each), TICKS - 1))
)


def performance(seed, ticks=TICKS):
    random = np.random.default_rng(seed)
    at = np.arange(0, ticks, 90)
    return Keyed.through(np.column_stack([at, random.random(len(at)).round(1)])).at(np.arange(ticks, dtype=float))


def layer_of(seed):
    return layer_of_curves({"joy": performance(seed), "valence": 2 * performance(seed + 1) - 1})


def played(take):
    return sample(take.audible, np.arange(take.length), CHANNELS)


def on_top(change):
    return lambda take, span: layering.with_layer(take, change(take.layers[-1], span))


EDITS = [
    on_top(lambda layer, span: ranges.smoothed(layer, CHANNELS, span, 0.3)),
    on_top(lambda layer, span: ranges.scaled(layer, CHANNELS, span, 3)),
    on_top(lambda layer, span: ranges.raised(layer, CHANNELS, span, -0.5)),
    on_top(lambda layer, span: ranges.shifted(layer, CHANNELS, span, 25)),
    on_top(lambda layer, _: keys.with_curve(layer, "joy", fitted(layer.samples("joy")))),
    lambda take, span: ranges.retimed(take, span, 77),
    lambda take, span: ranges.trimmed(take, (0, span[1] + 100)),
    lambda take, span: layering.patched(take, min(span[0], take.length - 1), {"joy": performance(1, 50)}, "patch"),
    lambda take, span: with_pose(take, span[0], {"joy": 0.5}, frame=4),
]


@settings(max_examples=40)
@given(seeds, st.lists(st.tuples(st.integers(0, len(EDITS) - 1), spans), max_size=6))
def test_any_edits_stay_in_range_survive_a_file_and_undo_to_the_start(recipe, tmp_path_factory, seed, edits):
    history, seen = History(), [Take((layer_of(seed),), recipe, markers=(Marker(50, "=é"),), starred=True)]
    states = [played(seen[-1])]
    for edit, span in edits:
        seen.append(EDITS[edit](seen[-1], span))
        history.record("edit", Change("take", seen.append, *seen[-2:]))
        states.append(played(seen[-1]))
    write_take(seen[-1], path := tmp_path_factory.getbasetemp() / "edited.emotake")
    back = read_take(path)
    assert np.array_equal(played(back), states[-1]) and (back.markers, back.starred) == (seen[-1].markers, True)
    for ours, theirs in zip(seen[-1].layers, back.layers, strict=True):
        assert all(np.array_equal(theirs.keyed[name].keys, each.keys) for name, each in ours.keyed.items())
    for step, expected in [
        *((history.undo, each) for each in states[-2::-1]),
        *((history.redo, each) for each in states[1:]),
    ]:
        assert step() and np.array_equal(played(seen[-1]), expected)


@given(seeds, spans, st.integers(0, 2))
def test_an_edit_leaves_all_outside_its_range_alone(recipe, seed, span, edit):
    take = Take((layer_of(seed),), recipe)
    changed = np.flatnonzero((played(EDITS[edit](take, span)) != played(take)).any(axis=1))
    assert ((span[0] <= changed) & (changed <= span[1])).all()


def test_a_range_edit_keeps_what_played_curves_take_away():
    layer = layer_of_curves({"au12": np.full(TICKS, -0.5)})
    scaled = ranges.scaled(layer, ["au12"], (100, 300), 0.5).samples("au12")
    assert scaled[[100, 200, 300]].tolist() == [-0.5, -0.25, -0.5]


@given(seeds)
def test_few_keys_follow_a_curve_and_never_overshoot(seed):
    values = performance(seed, 3000)
    found = fitted(values)
    curve = found.at(np.arange(len(values), dtype=float))
    assert np.abs(curve - values).max() <= KEY_TOLERANCE and len(found) < len(values) / 20
    assert values.min() <= curve.min() <= curve.max() <= values.max()


@given(seeds, spans)
def test_trim_keeps_exactly_the_range_and_retime_moves_what_follows(recipe, seed, span):
    take = Take((layer_of(seed),), recipe, markers=(Marker(span[1], "end"),))
    assert np.array_equal(played(ranges.trimmed(take, span)), played(take)[span[0] : span[1] + 1])
    slower = ranges.retimed(take, span, 2 * (span[1] - span[0]))
    assert played(slower)[span[0] : slower.markers[0].tick + 1 : 2] == pytest.approx(
        played(take)[span[0] : span[1] + 1], abs=1e-6
    )
    assert np.array_equal(played(slower)[slower.markers[0].tick :], played(take)[span[1] :])


def test_shift_moves_the_range_in_time():
    moved = ranges.shifted(layer := layer_of(1), ["joy"], (200, 300), 40)
    assert (
        moved.samples("joy")[240:341] == pytest.approx(layer.samples("joy")[200:301])
        and moved.curves["valence"] is layer.curves["valence"]
    )


def test_layers_add_replace_mute_solo_and_gain(recipe):
    low, high = (layer_of_curves({"joy": np.full(9, value)}) for value in (0.25, 0.5))

    def joy(**changes):
        return mix(Take((low, replace(high, **changes)), recipe).audible, 3)[0][at("joy")]

    assert (joy(), joy(gain=0.5), joy(muted=True), joy(soloed=True), joy(replaces={"joy"})) == (
        0.75,
        0.5,
        0.25,
        0.5,
        0.5,
    )


def test_an_hours_outline_is_small_and_keeps_a_single_spike():
    values = np.zeros(432_000, np.float32)
    values[123_457] = 1
    ticks, drawn = curve_outline(Sampled(values), len(values), 0, len(values), 500)
    assert len(ticks) <= 1500 and drawn.max() == 1


@pytest.mark.parametrize("span", [(150, 400), (300, 400)])
@pytest.mark.parametrize("curve", [Sampled(np.full(200, 0.8, np.float32)), Keyed.through([(0, 0.8), (199, 0.8)])])
def test_a_range_edit_reaches_what_a_short_layer_holds_and_ends_with_the_range(recipe, span, curve):
    short = replace(layer_of(0), curves={"joy": curve}, length=200)
    take = Take((layer_of_curves({"valence": np.zeros(TICKS)}), short), recipe)
    edited = ranges.scaled(ranges.reaching(short, span, take.length), ["joy"], span, 0.5)
    joy = played(layering.with_layer(take, edited))[:, 0]
    assert joy[[span[0] - 1, 350, 401, TICKS - 1]] == pytest.approx([0.8, 0.4, 0.8, 0.8], abs=0.01)


def test_a_new_layer_is_seen_while_another_is_soloed(recipe):
    take = Take((replace(layer_of(0), soloed=True),), recipe)
    assert played(layering.patched(take, 0, {"joy": np.full(TICKS, 0.25)}, "Patch"))[:, 0] == pytest.approx(0.25)
