import tracemalloc
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.interpolate import CubicHermiteSpline, PchipInterpolator

from emoticon_app.formats.native.take_file import read_take, write_take
from emoticon_app.takes import key_sets, keys, ranges
from emoticon_app.takes.curves import (
    INTERPOLATION,
    SLOPE_IN,
    SLOPE_OUT,
    TICK,
    VALUE,
    Interpolation,
    Keyed,
    keys_through,
    with_smooth_slopes,
)
from emoticon_app.takes.mix import sample
from emoticon_app.takes.take import Layer, Take, layer_of_curves

TICKS = 600
seeds = st.integers(0, 10**6)
spans = st.tuples(st.integers(0, TICKS - 41), st.integers(30, 300)).map(
    lambda each: (each[0], min(sum(each), TICKS - 1))
)


def points(random, count, first=0, end=TICKS):
    return np.column_stack([np.sort(random.choice(np.arange(first, end), count, replace=False)), random.random(count)])


def mixed_layer(seed):
    """Keys of every interpolation, with room before the first and after the last."""
    random = np.random.default_rng(seed)
    found = keys_through(points(random, 6, 150, TICKS - 150) * (1, 0.4) + (0, 0.3))
    found[:, INTERPOLATION] = random.integers(0, len(Interpolation), len(found))
    found[:, [SLOPE_IN, SLOPE_OUT]] = random.uniform(-0.003, 0.003, (len(found), 2))
    return Layer({"joy": Keyed.of(with_smooth_slopes(found))}, TICKS)


def played(take):
    return sample(take.audible, np.arange(take.length), ["joy"])[:, 0]


@given(seeds, st.integers(1, 300))
def test_smooth_keys_are_scipys_pchip_with_level_ends(seed, count):
    ticks, values = points(np.random.default_rng(seed), count).T
    expected = PchipInterpolator([-1, *ticks, TICKS], np.pad(values, 1, "edge"))(every := np.arange(TICKS, dtype=float))
    assert np.abs(Keyed.through(np.column_stack([ticks, values])).at(every) - expected).max() < 1e-6


def test_stepped_linear_and_bezier_keys():
    def curve(kind):
        return Keyed.of(np.array([[10, 0.2, 9, 0.03, kind], [50, 0.6, -0.01, 9, kind]], float))

    ticks = np.array([0, 10, 20, 49.5, 50, 99])
    assert curve(Interpolation.STEPPED).at(ticks) == pytest.approx([0.2, 0.2, 0.2, 0.2, 0.6, 0.6])
    assert curve(Interpolation.LINEAR).at(ticks) == pytest.approx([0.2, 0.2, 0.3, 0.595, 0.6, 0.6])
    between = np.arange(10.0, 51)
    hermite = CubicHermiteSpline([10, 50], [0.2, 0.6], [0.03, -0.01])
    assert curve(Interpolation.BEZIER).at(between) == pytest.approx(hermite(between), abs=1e-6)


@settings(max_examples=30)
@given(seeds)
def test_splices_across_blocks_equal_a_rebuild(seed):
    random = np.random.default_rng(seed)
    curve = Keyed.through(known := points(random, random.choice([3, 128, 129, 257, 700]), 0, 1000))
    for _ in range(12):
        first = random.integers(0, 1100)
        last = first + random.choice([0, 1, 3, 200, 600])
        new = points(random, min(random.choice([0, 1, 300]), last + 1 - first), first, last + 1)
        known = np.concatenate([known[known[:, 0] < first], new, known[known[:, 0] > last]])
        if (curve := curve.spliced(first, last, keys_through(new))) is None:
            assert not len(known)
            return
        rebuilt, ticks = Keyed.through(known), random.uniform(first - 9, first + 9, 5)
        assert np.array_equal(curve.keys, rebuilt.keys) and np.array_equal(curve.at(ticks), rebuilt.at(ticks))


def test_moving_a_key_of_an_hour_keeps_little_memory():
    ticks = np.arange(0, 432_000, 4)
    layer = keys.with_keys(Layer({}, 1), "joy", np.column_stack([ticks, np.random.default_rng(0).random(len(ticks))]))
    tracemalloc.start()
    moved = key_sets.transformed(layer, {"joy": np.array([200_000.0])}, key_sets.Transform(1.5, 0.25, value_scale=0))[0]
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 100_000 and peak < 500_000
    assert sample([moved], 200_001.5, ["joy"]) == 0.25 and keys.key_of(layer, "joy", 200_000) is not None


@given(seeds, spans, st.sampled_from([(ranges.raised, 0.2), (ranges.scaled, 0.5), (ranges.smoothed, 0.3)]))
def test_a_range_edit_of_keys_is_that_of_samples_and_leaves_the_outside_alone(seed, span, edit):
    (change, amount), layer = edit, mixed_layer(seed)
    edited = change(layer, ["joy"], span, amount)
    expected = change(layer_of_samples(layer), ["joy"], span, amount).samples("joy")
    error = np.abs(edited.samples("joy") - expected)
    assert "joy" in edited.keyed and error.max() <= 0.0101
    assert np.delete(error, slice(span[0], span[1] + 1)).max() < 1e-5


def layer_of_samples(layer):
    return layer_of_curves({"joy": layer.samples("joy")})


@given(seeds, spans, st.sampled_from([-40, 25]))
def test_a_shift_moves_the_ranges_keys_and_adds_none(seed, span, by):
    before = (layer := mixed_layer(seed)).keyed["joy"].keys
    after = ranges.shifted(layer, ["joy"], span, by).keyed["joy"].keys
    inside = (before[:, TICK] >= span[0]) & (before[:, TICK] <= span[1])
    far = (before[:, TICK] < span[0] - 110) | (before[:, TICK] > span[1] + 110)
    assert np.array_equal(after[:, [VALUE, INTERPOLATION]], before[:, [VALUE, INTERPOLATION]])
    assert after[inside, TICK] == pytest.approx(before[inside, TICK] + by) and (np.diff(after[:, TICK]) > 0).all()
    assert np.array_equal(after[far, TICK], before[far, TICK])


@pytest.mark.parametrize("by", [-40, 25])
def test_a_shift_puts_no_corner_in_a_played_curve(by):
    ramp = layer_of_curves({"joy": np.linspace(0, 1, 900)})
    slopes = np.diff(ranges.shifted(ramp, ["joy"], (400, 500), by).samples("joy")) * 899
    assert np.abs(np.diff(slopes)).max() < 0.08 and slopes.max() > 1.3


@given(seeds, spans)
def test_trim_and_retime_keep_the_shape_of_keys(recipe, seed, span):
    (first, last), whole = span, played(take := Take((mixed_layer(seed),), recipe))
    assert played(ranges.trimmed(take, span)) == pytest.approx(whole[first : last + 1], abs=1e-5)
    slower = ranges.retimed(take, span, 2 * (last - first))
    same = np.r_[:first, first : 2 * last - first : 2, 2 * last - first : slower.length]
    assert played(slower)[same] == pytest.approx(whole, abs=1e-5) and "joy" in slower.layers[0].keyed


def test_keys_that_are_squeezed_together_still_save_and_open(recipe, tmp_path):
    layer = keys.with_keys(Layer({}, 1), "joy", [(0, 0), (10, 0.1), (11, 0.5), (12, 0.9), (2_500_000, 1)])
    write_take(ranges.retimed(Take((layer,), recipe), (0, 2_500_000), 1), tmp_path / "a.emotake")
    back = read_take(tmp_path / "a.emotake")
    assert played(back).tolist() == [0, 1]
    assert all(early < late for early, late in pairwise(back.layers[0].keyed["joy"].keys[:, TICK]))
