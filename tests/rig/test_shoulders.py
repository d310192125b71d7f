from fractions import Fraction

import numpy as np
import pytest
from pxr import Usd, UsdGeom, UsdSkel

from emoticon_app.formats.rigs.character import open_character
from emoticon_app.formats.rigs.gltf.document import read_document
from emoticon_app.offline.exporting.formats import export
from emoticon_app.offline.exporting.job import ExportJob
from emoticon_app.offline.frames import Frames
from emoticon_app.rig.structure.skeleton import STILL
from tests.support.disguises import rearranged
from tests.support.faces import figure, rising_take


def travel(rig, shoulders):
    return rig.skeleton.shouldered.bent(rig.positions, STILL, shoulders) - rig.positions


def exported(character, recipe, channel, path):
    export(ExportJob(Frames(rising_take(recipe, channel, 9), Fraction(30)), lambda: character, path))
    return path


def test_a_breath_passes_through_rest_without_a_kink(head):
    out, rest, into = (travel(head.rig, each) for each in (-0.05, 0, 0.05))
    assert not rest.any() and 0.001 < into[:, 1].max() < 0.003
    assert np.abs(into + out).max() < 0.2 * np.abs(into).max()


def test_collarbones_are_found_without_names_and_the_arms_keep_hanging(shared, tmp_path):
    character = open_character(str(shared / "data/rigs/valid_AIAN_F_1_Casual.glb"))
    rig, skeleton = character.rig, character.rig.skeleton.shouldered
    assert [rig.armature.names[skeleton.nodes[each]] for each in ("shoulder.left", "arm.right")] == [
        "LeftShoulder",
        "RightArm",
    ]
    moved = travel(rig, 1)
    arm = moved[skeleton.weights[:, -1] > 0.9999]
    assert np.ptp(arm, axis=0).max() < 1e-4 and arm[0, 1] > 0.02
    assert not moved[rig.positions[:, 1] < 0.3 * rig.eye_point[1]].any()
    path, scale = rearranged(character, np.random.default_rng(0), tmp_path / "nameless.glb")
    assert open_character(path).rig.skeleton.shouldered.pivots[5:] / scale == pytest.approx(
        skeleton.pivots[5:], abs=1e-3
    )


def test_a_rig_without_shoulders_stays_still(shared):
    rig = open_character(str(shared / "data/faults/rigs/mascot.vrm")).rig
    assert rig.skeleton.shouldered is None
    assert np.array_equal(rig.skeleton.moves(STILL, 1), rig.skeleton.moves(STILL))


def test_only_a_take_that_moves_them_exports_shoulders(head, recipe, tmp_path):
    def bones(channel):
        return {
            each["name"] for each in read_document(exported(head, recipe, channel, tmp_path / "a.glb")).json["nodes"]
        }

    assert bones("head.yaw") == {"ada", "Root", "Neck", "Head"}
    assert bones("shoulders") - bones("head.yaw") == {"LeftShoulder", "RightShoulder", "LeftUpperArm", "RightUpperArm"}


def test_usd_shrugs_as_the_window_does(head, recipe, tmp_path):
    stage = Usd.Stage.Open(str(exported(head, recipe, "shoulders", tmp_path / "a.usdc")))
    UsdSkel.BakeSkinning(stage.Traverse())
    points = np.array(UsdGeom.Mesh(stage.GetPrimAtPath("/Character/Face")).GetPointsAttr().Get(2))
    posed = figure(head, recipe, {"shoulders": 1})
    ours = head.rig.skeleton.shouldered.bent(head.rig.posed(posed.weights), posed.turns, 1)
    assert np.abs(points - ours).max() < 1e-4
