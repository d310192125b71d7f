"""The add-on's reading and matching, and its zip."""

import json
import subprocess
import tomllib
import zipfile
from pathlib import Path

import numpy as np
import pytest

from assets.blender_addon.errors import RefusedError
from assets.blender_addon.names import joint_of, match_shapes
from assets.blender_addon.reading import read_shot
from emoticon_app.cli.main import main
from emoticon_app.version import VERSION

SAMPLE = Path(__file__).parents[1] / "samples/v2/curves.json"


def test_the_sample_of_version_2():
    shot = read_shot(SAMPLE)
    assert shot.shapes["tongueOut"].at(np.array([-1, 0.25, 0.75, 2])) == pytest.approx([0, 0.375, 0.25, 0])
    assert (shot.markers, shot.sound, shot.bones) == ([(1, "Hé")], SAMPLE.with_suffix(".wav"), {"head": "Head"})
    assert (shot.degrees["head.yaw"].keys[-1, 1], shot.shifts["neck.up"].keys[-1, 1]) == (18, -0.02)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 3}, "newer add-on"),
        ({"version": 1}, "interpolation"),
        ({"fps": 0}, "fps"),
        ({"duration": 1e12}, "duration"),
        ({"shapes": []}, "`shapes` must be an object"),
        ({"shapes": {"a": 1}}, "keys of 'a'"),
        ({"shapes": {"a": {"keys": []}}}, "rows of 4"),
        ({"shapes": {"a": {"keys": [[0, float("nan"), 0, 0]]}}}, "rows of 4"),
        ({"shapes": {"a": {"keys": [[0, "1", 0, 0], [1]]}}}, "rows of 4"),
        ({"degrees": {"a": {"keys": [[1, 0, 0, 0], [1, 1, 0, 0]]}}}, "order of time"),
        ({"markers": [{"time": 1}]}, "marker's text"),
        ({"sound": "../other.wav"}, "same folder"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, change, cause):
    (path := tmp_path / "bad.json").write_text(json.dumps(json.loads(SAMPLE.read_bytes()) | change))
    with pytest.raises(RefusedError, match=f"bad.json: .*{cause}"):
        read_shot(path)


def test_shapes_match_however_they_are_spelled_but_only_once_a_mesh():
    wanted = ["jawOpen", "mouthSmileLeft", "mouthSmileRight", "cheekPuff", "blendShape1.A"]
    for key in ("MouthSmile_L", "mouth_smile.L", "AK_44_MouthSmileLeft", "L_Smile_Mouth", "mouthsmileleft.001"):
        assert match_shapes(wanted, [key]) == {key: ("mouthSmileLeft",)}
    assert match_shapes(wanted, ["Teeth_JawOpen", "jaw_open", "A"]) == {"jaw_open": ("jawOpen",), "A": (wanted[-1],)}
    assert match_shapes(wanted, ["fix_jawOpen", "jawOpen_fix", "Option_A", "mouthSmileLeft2", "open"]) == {}
    assert match_shapes(wanted, ["cheekPuff_L", "cheekPuff_R", "mouthSmile"]) == {
        "cheekPuff_L": ("cheekPuff",),
        "cheekPuff_R": ("cheekPuff",),
        "mouthSmile": ("mouthSmileLeft", "mouthSmileRight"),
    }
    assert list(match_shapes(wanted, ["cheekPuff_L", "cheekPuff", "mouthSmile", "mouthSmile_R"])) == [
        "cheekPuff",
        "mouthSmile_R",
    ]


def test_bones_are_known_by_their_words():
    known = {
        "Bip01 LEye": "eye.left",
        "J_Bip_C_Head": "head",
        "CC_Base_R_Clavicle": "shoulder.right",
        "右目": "eye.right",
    }
    others = dict.fromkeys(["HeadTop_End", "LeftForeArm", "eye_target.L", "eyes", "Bip01 LEyeBlinkTop"])
    assert {name: joint_of(name) for name in known | others} == known | others


def test_the_zip_is_of_this_release_and_knows_how_to_start_it(tmp_path, capsys):
    assert main(["addon", "blender", "-o", str(tmp_path / "a.zip")]) == 0
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        assert tomllib.loads(archive.read("blender_manifest.toml").decode())["version"] == VERSION
        command = json.loads(archive.read("launcher.json"))
    assert VERSION in subprocess.run([*command, "--version"], capture_output=True, text=True).stdout
    assert main(["addon", "blender", "-o", str(tmp_path / "a.blend")]) == 1
    assert "a.blend: Blender installs a .zip" in capsys.readouterr().err and not (tmp_path / "a.blend").exists()
