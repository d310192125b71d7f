import json

import pytest

from emoticon_app import Face, Take
from emoticon_app.channels.names import ARKIT_SHAPES
from emoticon_app.cli.main import main
from emoticon_app.formats.rigs.character import open_character
from emoticon_app.performance.evaluate import pose_of
from emoticon_app.rig.mapping import map_shapes
from emoticon_app.rig.naming.shape_names import load_shape_table
from emoticon_app.rig.retarget import retarget
from tests.support.commands import read_columns


def moved(mapping, recipe, channels):
    weights = retarget(pose_of(channels, recipe), mapping) - retarget(pose_of({}, recipe), mapping)
    return {name: round(weight, 3) for name, weight in zip(mapping.names, weights.tolist(), strict=True) if weight}


def test_each_arkit_shape_moves_itself_on_the_bundled_head(head, recipe):
    for name in ARKIT_SHAPES:
        assert moved(head.mapping, recipe, {f"shape.{name.upper()}": 0.5}).get(name) == 0.5, name


@pytest.mark.parametrize(
    ("shapes", "channel", "expected"),
    [
        (["mouthSmile_L", "mouthSmile_R"], "mouthSmileLeft", {"mouthSmile_L": 0.6}),
        (["cheekPuff_L", "cheekPuff_R"], "cheekPuff", {"cheekPuff_L": 0.6, "cheekPuff_R": 0.6}),
        (["AK_52_TongueOut", "AK_25_JawOpen"], "tongueOut", {"AK_52_TongueOut": 0.6}),
        (["mouthSmile", "jawOpen"], "mouthSmileRight", {"mouthSmile": 0.3}),
        (["Ear wiggle.001", "jawOpen"], "Ear wiggle.001", {"Ear wiggle.001": 0.6}),
        (["jawOpen"], "tail", {}),
        (["笑い", "怒り", "!", "?"], "★", {}),
    ],
)
def test_a_shape_is_found_however_the_rig_spells_it(recipe, shapes, channel, expected):
    assert moved(map_shapes(shapes, load_shape_table()), recipe, {f"shape.{channel}": 0.6}) == expected


@pytest.mark.parametrize(
    ("file", "channel", "ending"),
    [("ict-facekit.glb", "mouthSmileLeft", "mouthSmile_L"), ("vrm1_Vladi.vrm", "eyeBlinkLeft", "Blink_L")],
)
def test_real_rigs(shared, recipe, file, channel, ending):
    (name,) = moved(open_character(str(shared / "data/rigs" / file)).mapping, recipe, {f"shape.{channel}": 0.6})
    assert name.endswith(ending)


def test_pose_face_and_export_agree_and_a_negative_value_takes_away(tmp_path, capsys):
    values, take = {"au12": 0.8, "shape.mouthSmileLeft": -0.3, "shape.tongueOut": 0.4, "shape.jawLeft": -1}, Take()
    weights = Face().set(values).weights()
    assert weights["mouthSmileLeft"] == pytest.approx(weights["mouthSmileRight"] - 0.3, abs=1e-5)
    assert (weights["tongueOut"], weights["jawLeft"]) == (0.4, 0)
    assert main(["pose", "--json", *(f"{name}={value}" for name, value in values.items())]) == 0
    assert json.loads(capsys.readouterr().out)["weights"] == weights
    for name, value in values.items():
        take = take.key(name, {0: value})
    take.export(tmp_path / "a.csv", format="weights")
    exported = {name: column[0] for name, column in read_columns(tmp_path / "a.csv").items()}
    assert exported == pytest.approx({"time": 0} | weights, abs=1e-5)
