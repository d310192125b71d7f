import json

import numpy as np
import pytest

from emoticon_app.channels.events import Action, SetDesk
from emoticon_app.channels.layout import columns_of
from emoticon_app.channels.names import VARIANT_AXES, VARIANTS
from emoticon_app.formats.rigs.character import open_character
from emoticon_app.offline.generating import generated
from emoticon_app.performance.evaluate import evaluate
from emoticon_app.takes.mix import mix
from emoticon_app.takes.take import Take, layer_of_curves
from emoticon_app.variety.pool import way_of
from emoticon_app.variety.smile import Mouth
from tests.support.commands import succeed, succeed_here
from tests.support.engine import run

JOYS = columns_of(VARIANTS[:VARIANT_AXES])


def onsets(engine, count):
    script = {120 * turn + at: [SetDesk("joy", level)] for turn in range(count) for at, level in ((0, 0.8), (50, 0))}
    return run(engine, script, 120 * count)[40::120, 0, JOYS]


def test_every_emotion_has_a_pool_that_grows_with_variety(pools):
    assert all(40 <= len(pool.accepted(0.2)) < len(pool.accepted(1)) for pool in pools)


def test_each_onset_is_fresh_unless_locked_and_zero_is_the_tables_face(engine):
    assert not onsets(engine, 2).any()
    run(engine, {0: [SetDesk("variety", 0.8)]}, 60)
    assert len(np.unique(onsets(engine, 6).round(1), axis=0)) >= 5
    run(engine, {0: [SetDesk("lock", 1)]}, 1200)
    assert len(np.unique(onsets(engine, 3), axis=0)) == 1


def test_no_onset_repeats_the_way_before_and_a_hold_keeps_its_way(engine):
    run(engine, {0: [SetDesk("variety", 0.3)]}, 60)
    ways = [way_of(each) for each in onsets(engine, 14)]
    assert set(ways) == set(range(5)) and all(np.diff(ways))
    held = run(engine, {0: [SetDesk("joy", 0.8)]}, 1500)[80::20, 0, JOYS]
    assert len(set(map(way_of, held))) == 1 and np.ptp(held, axis=0).max() > 0.05


def test_a_held_emotion_drifts_and_nothing_pops(engine, recipe):
    run(engine, {0: [SetDesk("fear", 0.8)]}, 60)
    script = {step: [SetDesk("variety", step / 60)] for step in range(61)} | {1500: [Action("reroll")]}
    units = evaluate(run(engine, script, 1700)[:, 0], recipe).units
    assert np.abs(np.diff(units, axis=0)).max() < 0.04
    assert min(np.abs(units[a] - units[b]).max() for a, b in ((200, 1400), (1499, 1560))) > 0.05


def test_rerolling_a_stretch_changes_only_that_stretch(recipe, pools):
    take = generated(
        Take((layer_of_curves({"joy": np.ones(900), "variety": np.ones(900)}),), recipe), "Variants", pools, seed=1
    )
    before, after = (
        mix(each.audible, np.arange(900))
        for each in (take, generated(take, "Variants", pools, span=(300, 600), seed=2))
    )
    changed = np.flatnonzero((before != after).any(axis=(1, 2)))
    assert (changed.min(), changed.max()) == (301, 599)


def test_pose_is_seeded():
    a, b, c, plain, zero = (
        json.loads(run("pose", "joy=1", *more, "--json"))["weights"]
        for run, *more in (
            [succeed, "variety=0.5", "--seed", 7],
            [succeed_here, "variety=0.5", "--seed", 7],
            [succeed_here, "variety=0.5", "--seed", 8],
            [succeed_here],
            [succeed_here, "variety=0", "--seed", 7],
        )
    )
    assert a == b != c != plain == zero


@pytest.mark.parametrize("rig", ["ada", "kofi", "mei", "scanned"])
def test_smiles_within_reach_are_met_on_every_head(request, recipe, rig):
    character = request.getfixturevalue(rig) if rig == "scanned" else open_character(rig)
    mouth, random = Mouth(character.rig, character.mapping, recipe.expressions), np.random.default_rng(0)
    closed, smiling = mouth.made_by({}), mouth.made_by({"au12": 1, "au25": 1})
    assert (smiling - closed > (10, 0.1, 0.04)).all()
    for _ in range(8):
        target = mouth.made_by(
            dict(zip(("au12", "au25", "au26", "au20", "au15"), random.random(5) * (1, 1, 0.4, 0.4, 0.3), strict=True))
        )
        assert (np.abs(mouth.made_by(mouth.solve(target)) - target) < (1, 0.02, 0.02)).all()
