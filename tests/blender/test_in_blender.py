"""The installed add-on, in one start of real Blender. `scenes.py` is what is done there."""

import json
import os
import re
import shutil
import subprocess
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial import KDTree

from emoticon_app.formats.rigs.character import open_character
from emoticon_app.offline.blender_addon import write_addon
from emoticon_app.offline.exporting.formats import export
from emoticon_app.offline.exporting.job import ExportJob
from emoticon_app.offline.frames import Frames
from emoticon_app.rig.retarget import turns_of
from emoticon_app.takes.take import Take, layer_of_curves

SCRIPT, SAMPLES = Path(__file__).with_name("scenes.py"), Path(__file__).parents[1] / "samples"
SCENES = re.findall(r"@scene\ndef (\w+)", SCRIPT.read_text(encoding="utf-8"))
# Blender opens the first two from their own files. It cannot read the third's compression, and the last has no bones.
RIGS = {
    "rocketbox": "rocketbox_Male_Adult_03_facial.fbx",
    "vrm0": "vrm0_Vladi.vrm",
    "valid": "valid_AIAN_F_1_Casual.glb",
    "ict": "ict-facekit.glb",
}
WAVES = {"anger": 0.7, "viseme.o": 0.6, "head.yaw": 0.6, "head.pitch": -0.4, "head.roll": 0.4, "gaze.x": -0.7}


@pytest.fixture(scope="module")
def played(shared, recipe, tmp_path_factory):
    folder, along = tmp_path_factory.mktemp("blender"), np.linspace(0, 1, 121)
    curves = {name: size * np.sin(along * (2 + place / 4)) for place, (name, size) in enumerate(WAVES.items())}
    take, jobs, files = Take((layer_of_curves(curves | {"shoulders": 0.8 * along}),), recipe), {}, {}
    for name, file in RIGS.items():
        character, frames = open_character(str(shared / "data/rigs" / file)), Frames(take, Fraction(30))
        jobs[name] = ExportJob(frames, lambda rig=character: rig, folder / f"{name}.json", curves="bezier")
        export(jobs[name])
        files[name] = character.source if name in ("rocketbox", "vrm0") else str(folder / f"{name}.glb")
        if files[name] != character.source:
            export(ExportJob(frames, jobs[name].open_character, Path(files[name])))
    (folder / "rigs.json").write_text(json.dumps(files))
    shutil.copy(SAMPLES / "v2/curves.json", folder / "sample.json")
    shutil.copy(SAMPLES / "v2/curves.wav", folder)
    released = {"version": 1, "fps": 24, "duration": 1, "interpolation": "linear", "degrees": {}}
    shapes = {"jawOpen": {"error": 0.01, "keys": [[0, 0], [1, 0.8]]}}
    (folder / "released.json").write_text(json.dumps(released | {"shapes": shapes}))
    write_addon(folder / "addon.zip")
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "emoticon-checks/bpy")
    if not (cache / "installed").exists():
        subprocess.run(["bash", shared / "tools/check-blender", files["ict"], "0"], check=True, capture_output=True)
    python = os.environ.get("EMOTICON_TEST_BPY") or cache / "bin/python"
    environment = os.environ | {"BLENDER_USER_RESOURCES": str(folder)}
    result = subprocess.run([python, SCRIPT, folder], env=environment, capture_output=True, text=True)
    assert (folder / "failures.json").exists(), result.stdout + result.stderr
    return folder, jobs


@pytest.mark.parametrize("scene", SCENES)
def test_scene(played, scene):
    if failure := json.loads((played[0] / "failures.json").read_text())[scene]:
        pytest.fail(failure, pytrace=False)


@pytest.mark.parametrize("name", RIGS)
def test_blender_poses_every_vertex_as_we_do(played, name):
    folder, jobs = played
    (_, weights, angles), (rig, shoulders) = jobs[name].motion(), jobs[name].body()
    errors, moves = [], []
    for frame, theirs in zip((0, 7, 16, 29), np.load(folder / f"{name}.npy"), strict=True):
        ours = rig.skeleton.bent(rig.posed(weights[frame]), turns_of(angles[frame]), shoulders[frame])
        errors.append(KDTree(theirs).query(ours @ rig.turned)[0].max() / rig.portrait[1])
        moves.append(np.linalg.norm(ours - rig.positions, axis=1).max() / rig.portrait[1])
    assert max(errors) < 0.004 and max(moves) > 0.15  # in heights of the portrait


def test_a_sent_character_is_at_rest_and_has_its_shapes_and_bones(played):
    folder, jobs = played
    sent, source = open_character(str(folder / "sent one.glb")), jobs["rocketbox"].character
    assert list(sent.mapping.names) == [name.rpartition(".")[2] for name in source.mapping.names]
    assert sent.found_bones == source.found_bones
    assert KDTree(sent.rig.positions).query(source.rig.positions)[0].max() < 1e-4
    assert not any(shape.resting_weight for shape in sent.rig.shapes)
