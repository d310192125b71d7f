"""The public rigs in ../shared, and copies of them as other tools write them."""

import re
import subprocess
import tarfile
from fractions import Fraction

import numpy as np
import pytest
from scipy.spatial import KDTree

from emoticon_app.errors import EmoticonError
from emoticon_app.formats.rigs.character import open_character
from emoticon_app.offline.exporting.formats import export
from emoticon_app.offline.exporting.job import ExportJob
from emoticon_app.offline.frames import Frames
from emoticon_app.rig.report import coverage
from emoticon_app.takes.take import Take, layer_of_curves
from tests.support.blender import bpy_python
from tests.support.commands import emoticon
from tests.support.disguises import STRAYS, with_strays
from tests.support.faces import figure, weights_of

# Each with the least share of its best emotion, and of its worst.
FACES = {
    "ict-facekit.glb": (0.95, 0.85),
    "valid_AIAN_F_1_Casual.glb": (0.9, 0.8),
    "rocketbox_Male_Adult_03_facial.fbx": (1, 0.95),
    "vrm0_Vladi.vrm": (1, 0.2),
    "vrm1_Vladi.vrm": (1, 0.2),
    "RobotExpressive.glb": (1, 0),
}
POSE = {
    "anger": 0.7,
    "surprise": 0.4,
    "head.yaw": 0.5,
    "head.pitch": -0.3,
    "head.roll": 0.4,
    "gaze.x": -0.6,
    "viseme.o": 0.5,
    "shoulders": 0.8,
}
BLENDER = """
import sys, bpy, numpy as np
def in_world(mesh):
    local, matrix = np.empty(3 * len(mesh.data.vertices), np.float32), np.array(mesh.matrix_world)
    mesh.data.vertices.foreach_get("co", local)
    return local.reshape(-1, 3) @ matrix[:3, :3].T + matrix[:3, 3]
for path in sys.argv[1:]:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.render.fps = 30
    bpy.ops.import_scene.gltf(filepath=path, disable_bone_shape=True)
    bpy.context.scene.frame_set(1)
    graph = bpy.context.evaluated_depsgraph_get()
    posed = [each.evaluated_get(graph) for each in bpy.context.scene.objects if each.type == "MESH"]
    points = np.vstack([in_world(each) for each in posed])
    np.save(path + ".npy", points[:, [0, 2, 1]] * (1, 1, -1))
"""


def error_counts(shared, *paths):
    output = subprocess.run(["bash", shared / "tools/check-gltf", *paths], capture_output=True, text=True).stdout
    return [int(count) for count in re.findall(r"errors (\d+)", output)]


def export_pose(character, recipe, path):
    take = Take((layer_of_curves({name: np.full(9, value) for name, value in POSE.items()}),), recipe)
    export(ExportJob(Frames(take, Fraction(30)), lambda: character, path))
    posed = figure(character, recipe, POSE)
    skeleton = character.rig.skeleton.shouldered or character.rig.skeleton
    return skeleton.bent(character.rig.posed(posed.weights), posed.turns, posed.shoulders) @ character.rig.turned


def test_every_rig_with_shapes_loads(shared):
    others = [
        path
        for path in (shared / "data/rigs").rglob("*")
        if path.suffix in (".gltf", ".vrm", ".fbx") and path.name not in FACES
    ]
    refused = []
    for path in others:
        try:
            assert open_character(str(path)).rig.shapes
        except EmoticonError as error:
            assert "no blendshapes" in str(error)
            refused.append(path.stem)
    assert len(others) == 7 and sorted(refused) == ["SimpleSparseAccessor", "vrm1_isBinary_Overrides"]


def test_every_face_performs_and_comes_back_out_as_blender_poses_it(shared, recipe, tmp_path):
    ours = {}
    for name, (best, worst) in FACES.items():
        character = open_character(str(shared / "data/rigs" / name))
        shares = coverage(character.mapping, recipe.table).values()
        assert max(shares) >= best - 1e-6 and min(shares) >= worst - 1e-6 and "head" in character.rig.skeleton.joints, (
            name
        )
        path = tmp_path / f"{name}.glb"
        ours[path] = export_pose(character, recipe, path)
        assert open_character(str(path)).mapping.names == character.mapping.names
    for name in ("group-named-head.glb", "mesh-named-head.fbx", "custom-shader.fbx", "later-primitive.glb"):
        path = tmp_path / f"{name}.glb"
        ours[path] = export_pose(open_character(str(shared / "data/faults/rigs" / name)), recipe, path)
    ours[tmp_path / "ada.glb"] = export_pose(open_character("ada"), recipe, tmp_path / "ada.glb")
    for fault in STRAYS:
        path = tmp_path / f"{fault}.glb"
        ours[path] = export_pose(open_character(with_strays(shared, fault, tmp_path / "toy.glb")), recipe, path)
    sources = {tmp_path / f"{name}.glb": shared / "data/rigs" / name for name in FACES if not name.endswith(".fbx")}
    checked = [*ours, *sources.values()]
    counts = dict(zip(checked, error_counts(shared, *checked), strict=True))
    for path in ours:
        assert counts[path] <= (counts[sources[path]] if path in sources else 0), path.name
    # Blender misplaces the meshes that hang from the robot's bones, in its source file too.
    del ours[tmp_path / "RobotExpressive.glb.glb"]
    subprocess.run([bpy_python(shared, path), "-c", BLENDER, *ours], check=True, capture_output=True)
    errors = {path.stem: KDTree(vertices).query(np.load(f"{path}.npy"))[0].max() for path, vertices in ours.items()}
    assert max(errors.values()) < 1e-4, errors


def test_a_vrm_follows_its_presets_faces_the_front_and_shows_its_licence(shared, recipe, tmp_path):
    old, new = (open_character(str(shared / f"data/rigs/vrm{version}_Vladi.vrm")) for version in (0, 1))
    for character in (old, new):
        assert [
            character.mapping.names[place] for place in np.flatnonzero(weights_of(character, recipe, {"trust": 1}))
        ] == ["blendShape1.Happy"]
    assert (
        old.rig.eye_point == pytest.approx(new.rig.eye_point, abs=0.01)
        and old.rig.eye_point[2] > old.rig.skeleton.pivots[1, 2]
    )
    assert (
        "CC0"
        in emoticon("export", "assets/demo.emotake", "-o", tmp_path / "a.glb", "--rig", old.source, "--end", 1).stderr
    )


def test_vrm_overrides_and_binary_expressions(shared, recipe, tmp_path):
    data = (shared / "data/rigs/vrm1_Vladi.vrm").read_bytes()
    (tmp_path / "a.vrm").write_bytes(
        data.replace(b'"overrideBlink":"none"', b'"overrideBlink":"blend"', 2).replace(
            b'"isBinary":false', b'"isBinary":true', 2
        )
    )
    character = open_character(str(tmp_path / "a.vrm"))
    calm, cross = (
        dict(zip(character.mapping.names, weights_of(character, recipe, {"anger": level, "blink": 1}), strict=True))
        for level in (0.4, 0.6)
    )
    assert [each[f"blendShape1.{name}"] for each in (calm, cross) for name in ("Anger", "Blink_L")] == pytest.approx(
        [0, 1, 1, 0], abs=1e-6
    )


def test_fbx_in_betweens_and_a_damaged_file(shared, tmp_path):
    source = shared / "data/rigs/maya_blend_inbetween_7500_binary.fbx"
    assert [each.stops for each in open_character(str(source)).mapping.in_betweens] == [(0, 0.5, 1)]
    (tmp_path / "cut.fbx").write_bytes(source.read_bytes()[:9000])
    with pytest.raises(EmoticonError, match=r"cut.fbx: damaged"):
        open_character(str(tmp_path / "cut.fbx"))


def test_a_folder_of_objs_matches_the_glb_made_from_them(shared, scanned, recipe, tmp_path):
    with tarfile.open(shared / "data/rigs/ict-obj.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    folder = open_character(str(tmp_path / "ict-obj"))
    assert (folder.name, folder.mapping.names) == ("ict-obj", ("jawOpen", "mouthSmile_L", "mouthSmile_R"))
    reach = [
        np.abs(each.rig.posed(weights_of(each, recipe, {"au12.left": 1})) - each.rig.positions).max(axis=0)
        for each in (folder, scanned)
    ]
    assert reach[0] == pytest.approx(reach[1], abs=1e-5)
    export_pose(folder, recipe, tmp_path / "a.glb")
    assert error_counts(shared, tmp_path / "a.glb") == [0]
