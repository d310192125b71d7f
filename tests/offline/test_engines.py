"""VRM animation, animation-only glTF and FBX, in the programs that read them."""

import json
import subprocess
import sys
from fractions import Fraction

import numpy as np
import psutil
import pytest

from emoticon_app import Take
from emoticon_app.errors import EmoticonError
from emoticon_app.formats.rigs import fbx_writer
from emoticon_app.formats.rigs.gltf.document import read_document
from emoticon_app.offline.exporting.options import ExportOptions
from emoticon_app.offline.exporting.take import export_take
from tests.support.blender import blender_program, bpy_python, write_program
from tests.support.commands import read_columns, validate_gltf
from tests.support.faces import rising_take

needs_scripts = pytest.mark.skipif(sys.platform == "win32", reason="a script is no program on Windows")
READ_BACK = """
import bpy, json, sys
for path in sys.argv[1:]:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.fps = 25
    if path.endswith(".fbx"):
        scene.render.fps = 1
        bpy.ops.import_scene.fbx(filepath=path, anim_offset=0)
    else:
        bpy.ops.import_scene.gltf(filepath=path, disable_bone_shape=True)
    def head():
        return next(each for each in scene.objects if each.pose).pose.bones["Head"].matrix.to_quaternion()
    scene.frame_set(0)
    resting = head()
    scene.frame_set(15)
    keys = {key.name: key.value for each in bpy.data.shape_keys for key in each.key_blocks[1:]}
    print(json.dumps({"fps": scene.render.fps, "turn": resting.rotation_difference(head()).angle, "keys": keys}))
"""


@pytest.fixture(scope="module")
def take():
    moves = {"joy": 0.6, "viseme.aa": 0.5, "head.yaw": 0.5, "gaze.x": -0.5, "gaze.y": 0.5}
    take = Take()
    for channel, value in moves.items():
        take = take.key(channel, {0: 0, 1: value}, "linear")
    return take


def played(shared, path, rig, seconds):
    command = ["bash", shared / "tools/check-vrma", path, rig, str(seconds)]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


@pytest.mark.parametrize("version", [0, 1])
def test_three_vrm_shows_the_face_that_we_do_on_that_avatar(take, shared, tmp_path, version):
    rig = shared / f"data/rigs/vrm{version}_Vladi.vrm"
    take.export(tmp_path / "a.vrma", rig=rig)
    take.export(tmp_path / "a.csv", rig=rig, format="weights")
    ours = {name: values[-1] for name, values in read_columns(tmp_path / "a.csv").items() if name != "time"}
    theirs = played(shared, tmp_path / "a.vrma", rig, 1)
    assert ours["blendShape1.Joy"] > 0.4 and ours["blendShape1.A"] > 0.1
    assert dict.fromkeys(ours, 0) | theirs["shapes"] == pytest.approx(ours, abs=0.002)


def test_without_an_avatar_a_vrma_has_the_standard_expressions_head_and_gaze(take, shared, tmp_path):
    take.export(path := tmp_path / "a.vrma")
    take.export(tmp_path / "a.gltf", animation_only=True, partner="mei")
    validate_gltf(shared, path, tmp_path / "a.gltf")
    theirs = played(shared, path, shared / "data/rigs/vrm0_Vladi.vrm", 1)
    assert theirs["expressions"]["happy"] > 0.4 and theirs["expressions"]["aa"] > 0.3
    assert theirs["head"]["yaw"] == pytest.approx(20, abs=1)
    assert theirs["gaze"] == pytest.approx({"yaw": -15, "pitch": 11}, abs=2.5)


def test_animation_only_keeps_every_node_and_key_but_no_geometry(take, tmp_path):
    take.export(tmp_path / "a.glb")
    take.export(tmp_path / "a.gltf", animation_only=True)
    whole, bare = read_document(tmp_path / "a.glb"), read_document(tmp_path / "a.gltf")
    assert bare.json["nodes"] == whole.json["nodes"] and not {"images", "materials"} & bare.json.keys()
    assert len(bare.buffers[0]) < 20_000
    for ours, theirs in zip(*(each.json["animations"][0]["samplers"] for each in (bare, whole)), strict=True):
        assert np.array_equal(bare.array(ours["output"]), whole.array(theirs["output"]))


@needs_scripts
def test_blender_reads_the_same_shapes_and_head_from_fbx_and_animation_only(take, shared, tmp_path, monkeypatch):
    take, fbx, glb = take.choose(fps=25), tmp_path / "笑 it's.fbx", tmp_path / "a.glb"
    take.export(glb, animation_only=True, max_shapes=8)
    take.export(tmp_path / "a.csv", format="weights", max_shapes=8)
    python = bpy_python(shared, glb)
    monkeypatch.setenv("EMOTICON_BLENDER", str(blender_program(python, tmp_path)))
    take.export(fbx, max_shapes=8)
    said = subprocess.run([python, "-c", READ_BACK, fbx, glb], capture_output=True, text=True, check=True).stdout
    ours = {name: values[15] for name, values in read_columns(tmp_path / "a.csv").items() if name != "time"}
    from_fbx, from_glb = (json.loads(line) for line in said.splitlines() if line.startswith("{"))
    for theirs in (from_fbx, from_glb):
        assert theirs["keys"] == pytest.approx(ours, abs=1e-3) and max(ours.values()) > 0.2
        assert (theirs["fps"], np.degrees(theirs["turn"])) == pytest.approx((25, 12), abs=0.9)


def test_without_blender_fbx_says_what_to_do(take, tmp_path, monkeypatch):
    monkeypatch.delenv("EMOTICON_BLENDER", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(fbx_writer, "_USUAL_PLACES", [(str(tmp_path), "Blender */blender")])
    with pytest.raises(EmoticonError, match=r"a\.fbx: FBX is written by Blender.*install it"):
        take.export(tmp_path / "a.fbx")
    if sys.platform != "win32":
        for version in ("4.10", "4.2"):
            (tmp_path / f"Blender {version}").mkdir()
            write_program(tmp_path / f"Blender {version}/blender", "")
        assert fbx_writer.find_blender("moved").parent.name == "Blender 4.10"


@needs_scripts
def test_a_blender_that_fails_or_is_cancelled_leaves_the_old_file(recipe, head, tmp_path, monkeypatch):
    (path := tmp_path / "a.fbx").write_text("old")
    monkeypatch.setenv("EMOTICON_BLENDER", str(program := tmp_path / "blender"))

    def export(progress):
        export_take(rising_take(recipe), path, ExportOptions(fps=Fraction(2)), progress, lambda _: head)

    def cancel_once_started(_):
        if (pid := tmp_path / "pid").exists() and pid.read_text():
            raise KeyboardInterrupt

    write_program(program, "#!/bin/sh\necho 'RuntimeError: no add-on'\necho Blender quit\nexit 1")
    with pytest.raises(EmoticonError, match="made no FBX: RuntimeError: no add-on"):
        export(lambda _: None)
    write_program(program, f"#!/bin/sh\necho $$ > '{tmp_path}/pid'\nexec sleep 60")
    with pytest.raises(KeyboardInterrupt):
        export(cancel_once_started)
    assert not psutil.pid_exists(int((tmp_path / "pid").read_text()))
    assert path.read_text() == "old" and sorted(each.name for each in tmp_path.iterdir()) == ["a.fbx", "blender", "pid"]
