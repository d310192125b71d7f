from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from emoticon_app.takes import key_sets
from emoticon_app.takes.curves import TICK, Interpolation
from emoticon_app.takes.key_sets import Transform
from emoticon_app.takes.keys import with_keys
from emoticon_app.takes.take import Layer

BUMP = [(100, 0), (140, 0.8), (200, 0.2), (260, 0)]


def keyed(*channels, points=BUMP, **fields):
    layer = Layer({}, 1, **fields)
    for name in channels:
        layer = with_keys(layer, name, points)
    return layer


def between(layer, first, last):
    return key_sets.keys_between(layer, layer.channels, (first, last))


def points(layer, channel):
    return layer.keyed[channel].keys[:, :2].round(6).tolist()


def test_a_box_takes_keys_of_every_channel_and_they_move_together():
    layer = keyed("joy", "au12")
    chosen = key_sets.keys_between(layer, layer.channels, (120, 300), (0.5, 1))
    moved, now = key_sets.transformed(layer, chosen, Transform(-12, 0.5))
    assert points(moved, "joy") == points(moved, "au12") == [[100, 0], [128, 1], [200, 0.2], [260, 0]]
    assert {name: ticks.tolist() for name, ticks in now.items()} == {"joy": [128], "au12": [128]}


def test_keys_pass_their_neighbours_replace_what_they_land_on_and_stop_at_the_start():
    chosen = between(layer := keyed("joy"), 140, 140)
    moved = [points(key_sets.transformed(layer, chosen, Transform(by))[0], "joy") for by in (80, 60, -999)]
    assert moved == [
        [[100, 0], [200, 0.2], [220, 0.8], [260, 0]],
        [[100, 0], [200, 0.8], [260, 0]],
        [[0, 0.8], [100, 0], [200, 0.2], [260, 0]],
    ]


def test_scaled_keys_stay_on_frames():
    layer = keyed("joy")
    scaled, _ = key_sets.transformed(layer, between(layer, 0, 999), Transform(time_scale=1.13, pivot=100, frame=5))
    assert scaled.keyed["joy"].keys[:, TICK].tolist() == [100, 145, 215, 280]


def test_keys_squeezed_onto_one_frame_past_a_key_between_frames_leave_one():
    layer = keyed("joy", points=[(0, 0), (2, 0.5), (4, 0.2), (40, 1)])
    scaled, _ = key_sets.transformed(layer, between(layer, 0, 999), Transform(time_scale=0.5, frame=4))
    assert points(scaled, "joy") == [[0, 0.2], [20, 1]]


@given(st.integers(0, 999))
def test_reversed_keys_play_backwards(seed):
    random = np.random.default_rng(seed)
    layer = keyed("joy", points=np.column_stack([np.arange(0, 201, 20), random.random(11)]))
    layer, _ = key_sets.with_interpolation(layer, between(layer, 40, 80), Interpolation.LINEAR)
    layer, _ = key_sets.with_tangents(layer, between(layer, 140, 140), 0.004, -0.002)
    backwards, _ = key_sets.transformed(layer, between(layer, 0, 200), Transform(time_scale=-1, pivot=100))
    assert backwards.samples("joy") == pytest.approx(layer.samples("joy")[::-1], abs=1e-5)


def test_a_mirror_swaps_sides_and_turns_the_head_the_other_way():
    layer = keyed("au2.left", "head.yaw", "joy")
    mirrored, _ = key_sets.with_sides_swapped(layer, between(layer, 0, 999))
    assert set(mirrored.curves) == {"au2.right", "head.yaw", "joy"}
    assert [mirrored.samples(name)[140] for name in ("au2.right", "head.yaw", "joy")] == pytest.approx([0.8, -0.8, 0.8])


def test_a_paste_replaces_the_keys_under_it():
    layer = keyed("joy")
    copied = key_sets.rows_of(layer, between(layer, 100, 140))
    assert points(key_sets.pasted(layer, copied, 180)[0], "joy") == [
        [100, 0],
        [140, 0.8],
        [180, 0],
        [220, 0.8],
        [260, 0],
    ]


def test_stepped_keys_hold_and_a_curve_goes_with_its_last_key():
    chosen = between(layer := keyed("joy"), 0, 999)
    assert key_sets.with_interpolation(layer, chosen, Interpolation.STEPPED)[0].samples("joy")[199] == pytest.approx(
        0.8
    )
    assert not key_sets.without_keys(layer, chosen)[0].curves


def test_only_a_notes_keys_go_below_the_channels_range():
    chosen = between(layer := keyed("joy"), 140, 140)
    lowered = [key_sets.with_value(replace(layer, relative=note), chosen, -0.4)[0] for note in (False, True)]
    assert [each.samples("joy")[140] for each in lowered] == pytest.approx([0, -0.4])
