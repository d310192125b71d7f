import json
import os

import pytest
from PIL import Image

from emoticon_app.cli.main import main
from emoticon_app.files import bundled
from tests.support.commands import emoticon, read_columns, succeed
from tests.support.needs import need

DEMO = str(bundled("assets/demo.emotake"))


def printed(capsys, *words):
    assert main([*words, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_pose_takes_words_and_channels(capsys):
    result = printed(capsys, "pose", "Rage", "au2.left=0,2")
    assert (result["name"], result["channels"]["anger"], result["action_units"]["au2.left"]) == ("rage", 1, 0.2)
    assert result["weights"]["browDownLeft"] > 0.9 and result["weights"]["browOuterUpRight"] == 0


def test_rig_lists_and_reports(capsys, head):
    assert head.name in printed(capsys, "rig")
    report = printed(capsys, "rig", head.name)
    assert report["vertices"] == len(head.rig.positions) and "jawOpen" in report["shapes"]
    assert len(report["emotions"]) == 8 and report["missing"] == []


def test_a_picture_needs_no_display(opengl, tmp_path):
    no_display = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    succeed("pose", "love", "-o", tmp_path / "a.png", "--size", "96x64", env=no_display)
    assert Image.open(tmp_path / "a.png").size == (96, 64)


def test_import_then_export(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.csv").write_text("time,sad\n0,0\n1,1\n")
    assert main(["import", "in.csv", "-o", "a.emotake"]) == 0
    assert main(["export", "a.emotake", "-o", "out.csv", "--format", "weights"]) == 0
    frown = read_columns(tmp_path / "out.csv")["mouthFrownLeft"]
    assert len(frown) == 31 and frown[0] == 0 and frown[-1] > 0.7


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["pose", "joi=1"], "did you mean joy"),
        (["pose", "joy=2"], "outside its range"),
        (["pose", "joy=nan"], "outside its range"),
        (["pose", "glee"], "Plutchik"),
        (["pose", "-o", "a.png", "--size", "99999x2"], "from 1 to 8192"),
        (["pose", "--rig", "nobody"], "nobody: no such file"),
        (["rig", DEMO], "demo.emotake: not a glTF"),
        (["export", "gone.emotake", "-o", "a.csv"], "gone.emotake"),
        (["export", DEMO, "-o", "a.xyz"], "a.xyz: cannot export"),
        (["export", DEMO, "-o", "a.glb", "--format", "weights"], "not weights"),
        (["export", DEMO, "-o", "a.csv", "--fps", "0"], "frame rate"),
        (["export", DEMO, "-o", "a.glb", "--rig", "nobody"], "nobody"),
        (["export", DEMO, "-o", "nowhere/a.csv"], "a.csv"),
        (["export", DEMO], "--output"),
        (["live", "--record", "nowhere/a.emotake"], "a.emotake"),
        (["live", "--duration", "-1"], "seconds"),
    ],
)
def test_bad_input_gives_one_line_and_no_output(words, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(words) == 1
    out, error = capsys.readouterr()
    assert out == "" and error.count("\n") == 1 and cause in error
    assert list(tmp_path.iterdir()) == []


def test_without_opengl_the_cure_is_named(tmp_path, opengl):
    result = emoticon("pose", "-o", tmp_path / "a.png", env=os.environ | {"MESA_GL_VERSION_OVERRIDE": "2.1"})
    if result.returncode == 0:
        need(False, "only Mesa can be told to offer an old OpenGL")
    assert "OpenGL 3.3 is not available. Install" in result.stderr and "Traceback" not in result.stderr
