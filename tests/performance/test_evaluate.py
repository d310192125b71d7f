import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from emoticon_app.channels.layout import LEAD, STANDARD, column_of
from emoticon_app.channels.names import EMOTIONS
from emoticon_app.facs.pose import UNIT_INDEX
from emoticon_app.performance.evaluate import evaluate, pose_of
from emoticon_app.performance.tracker_mix import with_tracked_face
from emoticon_app.rig.retarget import retarget
from tests.support.faces import units_of

seeds = st.integers(0, 2**32 - 1)


@pytest.fixture(scope="module")
def mapping(head):
    return head.mapping


def random_row(seed):
    random = np.random.default_rng(seed)
    return np.where(
        random.random(len(STANDARD.names)) < 0.4, random.uniform(STANDARD.lowest[LEAD], 1), STANDARD.rest[LEAD]
    ).astype(np.float32)


def test_rest_is_neutral(recipe):
    assert units_of(recipe) == {}


@given(seeds)
def test_any_mix_stays_in_range_and_within_its_limits(recipe, head, seed):
    row = random_row(seed)
    row[column_of("blink")] = 0
    pose = evaluate(row, recipe)
    weights = retarget(pose, head.mapping)
    assert 0 <= min(pose.units.min(), weights.min()) <= max(pose.units.max(), weights.max()) <= 1
    tracked = with_tracked_face(row)[1].units
    row[column_of("tracker")] = 0
    for limit in recipe.table.limits:
        own, played, both = (
            sum(share * units[UNIT_INDEX[unit]] for unit, share in limit.units.items())
            for units in (tracked, evaluate(row, recipe).units, pose.units)
        )
        assert played.max() <= limit.total + 1e-5
        # A performer's own face may pass a limit, but nothing that is played takes it further.
        assert (both <= np.maximum(own, limit.total) + 1e-3).all()


@given(seeds, st.sampled_from([*EMOTIONS, "valence", "arousal", "master", "blink"]))
def test_nothing_jumps_as_a_channel_sweeps(recipe, mapping, seed, channel):
    rows = np.tile(random_row(seed), (2001, 1))
    rows[:, column_of(channel)] = np.linspace(STANDARD.lowest[LEAD][column_of(channel)], 1, len(rows))
    assert np.abs(np.diff(retarget(evaluate(rows, recipe), mapping), axis=0)).max() < 0.03


@given(seeds)
def test_many_rows_give_what_each_gives_alone(recipe, seed):
    rows = np.stack([random_row(seed + offset) for offset in range(3)])
    assert evaluate(rows, recipe).units == pytest.approx(
        np.stack([evaluate(row, recipe).units for row in rows]), abs=1e-6
    )


@pytest.mark.parametrize("emotion", EMOTIONS)
def test_levels_differ_in_more_than_scale(recipe, emotion):
    forms = [pose_of({emotion: level}, recipe).units.ravel() for level in (1 / 3, 2 / 3, 1)]
    mild, basic, intense = (form / np.linalg.norm(form) for form in forms)
    assert max(mild @ basic, basic @ intense) < 0.995


@pytest.mark.parametrize("emotion", EMOTIONS)
def test_each_emotion_is_reachable_on_the_circumplex(recipe, emotion):
    angle = math.radians(recipe.circumplex.anchors[emotion])
    reached = units_of(recipe, valence=math.cos(angle), arousal=math.sin(angle))
    assert reached == pytest.approx(units_of(recipe, **{emotion: 1}), abs=1e-3)


def test_low_arousal_is_sleepy(recipe):
    assert units_of(recipe, arousal=-1)["au43"] > 0.6


def test_master_scales_emotion_but_not_units(recipe):
    assert units_of(recipe, joy=1, master=0.5) == units_of(recipe, joy=0.5)
    assert units_of(recipe, joy=1, arousal=-1, master=0, **{"au2.left": 0.5}) == {"au2.left": 0.5}
