import json

import numpy as np
import pytest

from emoticon_app.channels.layout import LEAD, STANDARD, column_of
from emoticon_app.channels.names import EMOTIONS
from emoticon_app.facs.visibility import visible_steps
from emoticon_app.formats.native.take_file import write_take
from emoticon_app.formats.rigs.character import open_character
from emoticon_app.performance.evaluate import evaluate
from emoticon_app.rig.importance import nonlinearity, shape_visibility
from emoticon_app.rig.mapping import OwnMapping, map_shapes
from tests.support.commands import in_blender, read_columns, succeed_here, validate_gltf
from tests.support.faces import rising_take


@pytest.mark.parametrize("emotion", EMOTIONS)
def test_no_part_of_a_fader_is_dead_or_sudden(recipe, emotion):
    rows = np.tile(STANDARD.rest[LEAD], (25, 1))
    rows[:, column_of(emotion)] = np.linspace(0, 1, 25)
    steps = visible_steps(evaluate(rows, recipe).units)
    assert steps.min() / steps.mean() > 0.5 and steps.max() / steps.mean() < 1.6


def test_the_units_that_viewers_preferred_curved_are_the_curved_ones(head, scanned):
    measure = nonlinearity(head.rig, head.mapping)
    assert all(measure[unit] > 0.01 for unit in ("au4", "au9", "au17", "au27", "au43"))
    assert [measure[unit] for unit in ("au1", "au10", "au20", "au25")] == [0, 0, 0, 0]
    assert not any(nonlinearity(scanned.rig, scanned.mapping).values())


def test_a_negative_gain_leaves_every_shape_its_rating(head):
    own = OwnMapping(shapes={"Key 0": {"gains": {"au12": -1}}})
    mapping = map_shapes([f"Key {at}" for at in range(len(head.rig.shapes))], head.table, own=own)
    assert np.isfinite(shape_visibility(head.rig, mapping)).all()


def test_the_report_ranks_shapes_as_the_study_did():
    ranked = list(json.loads(succeed_here("rig", "ada", "--json"))["visibility"])
    places = [ranked.index(name) for name in ("jawOpen", "mouthSmileLeft", "browDownLeft", "nostrilDilateLeft")]
    assert places == sorted(places)


def test_fewer_shapes_keep_a_faint_core_unit_and_still_play(recipe, shared, tmp_path):
    write_take(rising_take(recipe, "anger"), take := tmp_path / "a.emotake")
    succeed_here("export", take, "-o", tmp_path / "a.csv", "--format", "weights", "--max-shapes", 6)
    succeed_here("export", take, "-o", glb := tmp_path / "a.glb", "--max-shapes", 6)
    columns = read_columns(tmp_path / "a.csv")
    kept = {name + side for name in ("browDown", "eyeSquint", "mouthPress") for side in ("Left", "Right")}
    assert set(columns) - {"time"} == set(open_character(str(glb)).mapping.names) == kept
    validate_gltf(shared, glb)
    assert in_blender(shared, glb, 1)[0]["weights"] == pytest.approx(
        {name: columns[name][30] for name in kept}, abs=1e-3
    )
