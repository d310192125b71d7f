"""The toys of ../shared, each with one trait that real rigs have, against the plain one."""

import shutil

import numpy as np
import pytest
from scipy.spatial import KDTree

from emoticon_app.formats.rigs.character import open_character
from emoticon_app.formats.rigs.gltf.writer import self_contained
from emoticon_app.rig.anatomy.bone_names import role_of
from emoticon_app.rig.anatomy.posture import at_ease
from emoticon_app.rig.corrections import Corrections
from emoticon_app.rig.mapping import OwnMapping
from emoticon_app.table_files import write_table
from tests.support.disguises import STRAYS, rearranged, saved, stripped, with_strays
from tests.support.faces import figure

TOYS = (
    "body-shapes.glb",
    "folder-with-identities",
    "group-named-head.glb",
    "mesh-named-head.fbx",
    "no-bones.fbx",
    "bones-with-suffix.glb",
    "bones-with-prefix.glb",
    "later-primitive.glb",
)


def toy(shared, name):
    return open_character(str(shared / "data/faults/rigs" / name))


def head_of(character, recipe, near):
    """The head's vertices in a turn, a smile and a glance, from the tip of its nose."""
    rig, pose = character.rig, figure(character, recipe, {"head.yaw": 1, "head.pitch": 0.5, "gaze.x": -1, "au12": 1})
    distances, same = KDTree(rig.positions).query(near)
    assert distances.max() < 1e-4
    posed = rig.skeleton.bent(rig.posed(pose.weights), pose.turns)[same]
    return posed - posed[near[:, 2].argmax()]


@pytest.mark.parametrize("name", TOYS + STRAYS)
def test_the_whole_head_turns_and_the_eyes_look_as_on_the_plain_toy(shared, recipe, tmp_path, name):
    plain = toy(shared, "plain.glb")
    found = toy(shared, name) if name in TOYS else open_character(with_strays(shared, name, tmp_path / "a.glb"))
    head = plain.rig.positions[plain.rig.skeleton.weights[:, 1:].sum(axis=1) > 0.999]
    assert np.abs(head_of(found, recipe, head) - head_of(plain, recipe, head)).max() < 5e-4
    middle, height = found.rig.portrait
    assert np.abs(head - middle)[:, :2].max() < 0.49 * height < 0.2


def test_a_parrot_on_the_shoulder_is_no_part_of_the_head(shared, tmp_path):
    writer = self_contained(toy(shared, "plain.glb").document)
    nodes, skin = writer.json["nodes"], writer.json["skins"][0]
    # The left eyeball and its bone stand in for the parrot.
    nodes[2]["children"].remove(3)
    nodes[0]["children"].append(skin["joints"][3])
    nodes[3]["translation"] = [0.17, 0.3, 0]
    rig = open_character(saved(writer, tmp_path / "a.glb")).rig
    parrot = (rig.positions[:, 0] > 0.15) & (rig.positions[:, 1] > -0.02)
    assert parrot.sum() > 50 and not rig.skeleton.weights[parrot].any()


def test_a_mascot_is_framed_whole(shared):
    rig = toy(shared, "mascot.vrm").rig
    assert 0.3 < np.abs(rig.positions - rig.portrait[0])[:, :2].max() / rig.portrait[1] < 0.45


def test_flat_irises_keep_to_their_sockets_though_the_file_states_no_range(shared, tmp_path):
    writer = self_contained(toy(shared, "look-range-vrm1.vrm").document)
    del writer.json["extensions"]
    assert 5 <= np.degrees(max(open_character(saved(writer, tmp_path / "a.glb")).mapping.eye_reach)) < 10
    assert np.degrees(max(toy(shared, "plain.glb").mapping.eye_reach)) == pytest.approx(30)


def test_shoulders_that_hang_from_the_neck_stay_still(shared):
    rig = open_character(str(shared / "data/rigs/rocketbox_Male_Adult_03_facial.fbx")).rig
    assert "neck" in rig.skeleton.nodes and not rig.skeleton.weights[np.abs(rig.positions[:, 0]) > 0.25].any()


def test_a_body_in_a_t_lets_its_arms_hang(shared):
    rig = open_character(str(shared / "data/rigs/valid_AIAN_F_1_Casual.glb")).rig
    easy, trunk = at_ease(rig), np.abs(rig.positions[:, 0]) < 0.05
    assert np.ptp(easy.positions[:, 0]) < 0.9 < 1.5 < np.ptp(rig.positions[:, 0])
    assert np.abs(easy.positions - rig.positions)[trunk].max() < 0.005


def test_a_body_without_bones_lets_its_arms_hang_too(shared, tmp_path):
    true = open_character(str(shared / "data/rigs/valid_AIAN_F_1_Casual.glb"))
    used = {name for name, gains in zip(true.mapping.names, true.mapping.gains.T, strict=True) if gains.any()}
    path, scale = stripped(true, np.random.default_rng(0), tmp_path / "a.glb", used)
    assert np.ptp(at_ease(open_character(path).rig).positions[:, 0]) / scale < 0.9


@pytest.mark.parametrize("seed", range(3))
def test_a_robot_with_only_brows_faces_the_front(shared, tmp_path, seed):
    true = open_character(str(shared / "data/rigs/RobotExpressive.glb"))
    assert true.rig.turned.diagonal().min() > 0.95  # its head looks a little aside in the file
    path, scale = rearranged(true, np.random.default_rng(seed), tmp_path / "a.glb")
    assert KDTree(true.rig.positions).query(open_character(path).rig.positions / scale)[0].max() < 0.01


def test_corrections_are_saved_with_the_mapping(shared, tmp_path):
    found = open_character(shutil.copy(shared / "data/faults/rigs/plain.glb", tmp_path))
    write_table(OwnMapping(anatomy=Corrections(zoom=2, head="Neck")), found.mapping_path)
    corrected = open_character(found.source)
    assert corrected.found_bones["head"] == "Neck" and corrected.rig.portrait[1] < 0.7 * found.rig.portrait[1]
    backwards = found.mapped(OwnMapping(anatomy=Corrections(front="-z")))
    assert np.array_equal(backwards.rig.positions, found.rig.positions * (-1, 1, -1))
    assert np.array_equal(backwards.mapped(OwnMapping()).rig.positions, found.rig.positions)


def test_bone_names():
    names = {
        "head": ["mixamorig:Head", "Bip01 Head", "CC_Base_Head", "J_Bip_C_Head", "b_head_jnt", "Tête", "Kopf", "頭"],
        "neck": ["neck_01", "CC_Base_NeckTwist01", "DEF-neck", "cuello", "首"],
        "jaw": ["Bip01 MJaw", "CC_Base_JawRoot", "lowerJaw", "Mâchoire", "あご"],
        "eye": ["lEye", "eye.L", "Hero2_Eyeball_R", "J_Adj_L_FaceEye", "lefteye", "Head_Eye_L", "左目"],
        None: ["HeadTop_End", "forehead", "Bip01 LEyeBlinkTop", "eyelid.L", "necklace", "左手首", "両目", "Spine"],
    }
    assert {role: [name for name in each if role_of(name) == role] for role, each in names.items()} == names
