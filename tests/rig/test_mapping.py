import numpy as np
import pytest

from emoticon_app.facs.pose import sided_units
from emoticon_app.formats.rigs.character import open_character
from emoticon_app.formats.rigs.gltf.writer import self_contained
from emoticon_app.performance.evaluate import evaluate, pose_of
from emoticon_app.rig.mapping import OwnMapping, map_shapes
from emoticon_app.rig.naming.shape_names import load_shape_table
from emoticon_app.rig.report import coverage, missing_units
from emoticon_app.rig.retarget import joint_angles, retarget, unit_weights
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


@pytest.mark.parametrize(
    "pattern",
    [
        "AK_44_MouthSmile{}",
        "A23_Mouth_Smile_{}",
        "AU12_{[0]}",
        "AU_12_{[0]}_LipCornerPuller",
        "au12 Lip Corner Puller {}",
        "CTRL_expressions_mouthCornerPull{[0]}",
        "head_lod0_mesh__mouth_cornerPull_{}",
        "h_expressions.{[0]}smileClose_h",
    ],
)
def test_families_of_names(pattern):
    names = [pattern.format("Left"), pattern.format("Right")]
    extra = [name.replace("Close", "Open") for name in names if "Close" in name]
    assert weights(names + extra, au12_left=0.5)[:2] == [0.5, 0]


def test_whole_emotion_shapes_share_one_face_and_still_blink_and_speak(recipe):
    mapping = map_shapes(
        [f"Fcl_{name}" for name in ("ALL_Joy", "ALL_Angry", "EYE_Close", "MTH_A", "BRW_Joy")], load_shape_table()
    )
    pose = pose_of({"joy": 1, "anger": 1, "blink": 0.5, "viseme.aa": 0.25}, recipe)
    assert retarget(pose, mapping).tolist() == [0.5, 0.5, 0.5, 0.25, 0]


def test_one_control_drives_a_shape_and_the_jaw_bone(recipe):
    mapping = map_shapes(["Jaw_Open", "V_Lip_Open"], load_shape_table(), bones=["jaw"])
    pose = pose_of({"au27": 0.5}, recipe)
    assert retarget(pose, mapping)[0] == 0.5 and np.degrees(joint_angles(pose, mapping)[2, 1]) == pytest.approx(-15)


def test_a_users_table_and_a_users_binding(home):
    (home / "shapes").mkdir(parents=True)
    (home / "shapes/mine.toml").write_text('[controls]\nau12 = [{ shapes = { "Grins*" = 0.5 } }]')
    assert weights(["GrinsLeft", "GrinsRight"], au12=1) == [0.5, 0.5]
    mapping = map_shapes(
        ["odd"], load_shape_table(), own=OwnMapping(shapes={"odd": {"gains": {"au4": 2}, "most": 0.75}})
    )
    assert [unit_weights(sided_units({"au4": value}), mapping)[0] for value in (0.25, 1)] == [0.5, 0.75]


@pytest.mark.parametrize("rotation", [[0.5**0.5, 0, 0, 0.5**0.5], [0, 1, 0, 0], [0.5, 0.5, 0.5, 0.5]])
def test_the_face_is_found_whatever_the_units_and_facing(scanned, tmp_path, rotation):
    writer = self_contained(scanned.document)
    scene = writer.json["scenes"][0]
    scene["nodes"] = [writer.add("nodes", {"children": scene["nodes"], "rotation": rotation, "scale": [100] * 3})]
    with (tmp_path / "a.glb").open("wb") as file:
        writer.write(file)
    rig = open_character(str(tmp_path / "a.glb")).rig
    assert rig.positions / 100 == pytest.approx(scanned.rig.positions, abs=1e-5)
    assert rig.portrait[1] / 100 == pytest.approx(scanned.rig.portrait[1], rel=0.01)


def test_a_shape_for_both_sides_takes_their_mean():
    assert weights(["browInnerUp"], au1_left=1) == [0.5]


def test_in_betweens_peak_at_their_stop_and_correctives_multiply():
    names = ["jawOpen", "jawOpen_at25", "jawOpen_at50", "mouthPucker", "jawOpen_with_mouthPucker"]
    assert weights(names, au27=0.25) == [0.25, 1, 0, 0, 0]
    assert weights(names, au27=0.75, au18=0.5) == [0.75, 0, 0.5, 0.5, 0.375]


def test_one_take_plays_on_two_rigs(recipe, head, scanned):
    pose = evaluate(mix(rising_take(recipe).layers, [0, 240])[:, 0], recipe)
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
