import numpy as np
import pytest

from emoticon_app.facs.pose import sided_units
from emoticon_app.performance.evaluate import evaluate
from emoticon_app.rig.mapping import map_shapes
from emoticon_app.rig.shape_names import load_shape_table
from emoticon_app.rig.report import coverage, missing_units
from emoticon_app.rig.retarget import retarget, unit_weights
from emoticon_app.takes.mix import mix
from tests.support.faces import rising_take, weights_of


def weights(names, **units):
    sided = sided_units({name.replace("_", "."): value for name, value in units.items()})
    return unit_weights(sided, map_shapes(names, load_shape_table())).tolist()


@pytest.mark.parametrize(
    "pattern", ["mouthSmile{}", "blendShape1.MouthSmile{}", "mouthSmile_{[0]}", "Mouth_Smile.{[0]}"]
)
def test_spellings_of_a_sided_shape(pattern):
    assert weights([pattern.format("Left"), pattern.format("Right")], au12_left=0.5) == [0.5, 0]


def test_a_shape_for_both_sides_takes_their_mean():
    assert weights(["browInnerUp"], au1_left=1) == [0.5]


def test_in_betweens_peak_at_their_stop_and_correctives_multiply():
    names = ["jawOpen", "jawOpen_at25", "jawOpen_at50", "mouthPucker", "jawOpen_with_mouthPucker"]
    assert weights(names, au27=0.25) == [0.25, 1, 0, 0, 0]
    assert weights(names, au27=0.75, au18=0.5) == [0.75, 0, 0.5, 0.5, 0.375]


def test_one_take_plays_on_two_rigs(recipe, head, scanned):
    pose = evaluate(mix(rising_take(recipe).layers, [0, 240]), recipe)
    for character, smile in ((head, "mouthSmileLeft"), (scanned, "mouthSmile_L")):
        assert retarget(pose, character.mapping)[:, character.mapping.names.index(smile)] == pytest.approx([0, 1])


def test_left_is_the_characters_left(recipe, head, scanned):
    for character in (head, scanned):
        rig = character.rig
        moved = np.linalg.norm(rig.posed(weights_of(character, recipe, {"au12.left": 1})) - rig.positions, axis=1)
        assert rig.positions[moved.argmax(), 0] > 0


def test_the_report_tells_what_is_missing(recipe, head):
    assert missing_units(head.mapping) == []
    assert min(coverage(head.mapping, recipe.table).values()) == pytest.approx(1)
    smile_only = map_shapes(["mouthSmileLeft", "mouthSmileRight"], load_shape_table())
    shares = coverage(smile_only, recipe.table)
    assert shares["fear"] == 0 < shares["joy"] < 1
    assert missing_units(smile_only)[0] == "au26" and "au12" not in missing_units(smile_only)
