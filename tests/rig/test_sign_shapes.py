import pytest

from emoticon_app.performance.evaluate import pose_of
from emoticon_app.rig.mapping import OwnMapping, ShapeBinding, map_shapes
from emoticon_app.rig.naming.presets import Preset
from emoticon_app.rig.naming.shape_names import load_shape_table
from emoticon_app.rig.retarget import retarget


def driven(recipe, names, channels, **more):
    weights = retarget(pose_of(channels, recipe), map_shapes(names, load_shape_table(), **more))
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True) if weight}


@pytest.mark.parametrize(
    "names",
    [
        ("Tears", "Blush", "Pale"),
        ("涙", "照れ", "青ざめ"),
        ("Face.Fcl_EYE_Tear2", "cheekBlush_ON", "pallor.001"),
    ],
)
def test_shapes_named_for_signs(recipe, names):
    tears, blush, pallor = names
    assert driven(recipe, names, {}) == {}
    assert driven(recipe, names, {"tears": 0.5, "blush": 0.25}) == {tears: 0.5, blush: 0.25}
    assert driven(recipe, names, {"blush": -0.75}) == {pallor: 0.75}


def test_one_shape_for_a_job_or_two_halves_and_none_that_only_sounds_like_it(recipe):
    names = ["TearLine", "Tear_Duct_In", "Shirt_Tear", "Hide_Blush", "Blush_Off", "涙左", "涙右", "照れ", "照れ2"]
    assert driven(recipe, names, {"tears": 1, "blush": 1}) == {"涙左": 1, "涙右": 1, "照れ": 1}


def test_a_vrms_expression_comes_first_and_may_be_binary(recipe):
    names, presets = ["one", "two", "blush"], [Preset("Blush", {"one": 0.5}), Preset("tears", {"two": 1}, binary=True)]
    assert driven(recipe, names, {"tears": 0.4, "blush": 1}, presets=presets) == {"one": 0.5}
    assert driven(recipe, names, {"tears": 0.6}, presets=presets) == {"two": 1}


def test_the_users_binding_wins(recipe):
    assert driven(recipe, ["Tears"], {"tears": 1}, own=OwnMapping(shapes={"Tears": ShapeBinding()})) == {}
