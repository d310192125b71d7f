"""Real rigs, disguised, must perform as they do plain."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from scipy.spatial import KDTree

from emoticon_app.formats.rigs.character import open_character
from tests.support.disguises import rearranged, stripped
from tests.support.faces import figure

RIGS = ("ict-facekit.glb", "valid_AIAN_F_1_Casual.glb", "rocketbox_Male_Adult_03_facial.fbx", "vrm1_Vladi.vrm")
TURN = {"head.yaw": 0.8, "head.pitch": -0.5, "head.roll": 0.4}
SEEDS = range(2)


@cache
def plain(shared, name):
    return open_character(str(shared / "data/rigs" / name))


def posed(character, recipe, values):
    pose = figure(character, recipe, values)
    return character.rig.skeleton.bent(character.rig.posed(pose.weights), pose.turns)


def farthest(ours, theirs):
    """The order of vertices differs."""
    return KDTree(ours).query(theirs[:: len(theirs) // 4000 + 1])[0].max()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", RIGS)
def test_turned_scaled_renamed_and_reordered(shared, recipe, tmp_path, name, seed):
    true, values = plain(shared, name), TURN | {"joy": 0.7, "gaze.x": -0.7, "viseme.aa": 0.5}
    path, scale = rearranged(true, np.random.default_rng([seed, len(name)]), tmp_path / "a.glb")
    found = open_character(path)
    assert found.rig.skeleton.joints == true.rig.skeleton.joints
    assert farthest(posed(true, recipe, values), posed(found, recipe, values) / scale) < 1e-4
    assert found.rig.portrait[1] / scale == pytest.approx(true.rig.portrait[1], rel=0.01)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", RIGS)
def test_with_no_name_at_all_it_faces_the_front_and_turns_its_head(shared, recipe, tmp_path, name, seed):
    true = plain(shared, name)
    path, scale = rearranged(true, np.random.default_rng([seed, len(name), 1]), tmp_path / "a.glb", shape_names=False)
    found = open_character(path)
    assert farthest(true.rig.positions, found.rig.positions / scale) < 1e-4
    if true.rig.skeleton.nodes:
        assert found.rig.skeleton.pivots[1] / scale == pytest.approx(true.rig.skeleton.pivots[1], abs=1e-4)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", RIGS)
def test_without_bones_the_face_turns_rigidly_by_the_same_angle(shared, recipe, tmp_path, name, seed):
    true = plain(shared, name)
    used = {each for each, gains in zip(true.mapping.names, true.mapping.gains.T, strict=True) if gains.any()}
    path, scale = stripped(true, np.random.default_rng([seed, len(name), 2]), tmp_path / "a.glb", used)
    found = open_character(path)
    rest = found.rig.positions / scale
    assert farthest(true.rig.positions, rest) < 1e-4
    # The face: all that the plain rig's head wholly carries, in front of its ears.
    wholly, eyes = true.rig.skeleton.weights[:, 1:].sum(axis=1) > 0.999, true.rig.eye_point
    near = (np.abs(true.rig.positions - eyes) < 0.3 * true.rig.portrait[1]).all(axis=1)
    face = (wholly & near & (true.rig.positions[:, 2] > eyes[2] - 0.1 * true.rig.portrait[1]))[
        KDTree(true.rig.positions).query(rest)[1]
    ]
    turns = figure(true, recipe, TURN).turns
    left_over = posed(found, recipe, TURN)[face] / scale - rest[face] @ (turns[0] @ turns[1]).T
    assert face.sum() > 300 and np.ptp(left_over, axis=0).max() < 0.003 * true.rig.portrait[1]


def with_a_snout(points):
    x, y, z = points.T
    return points + np.outer(
        np.exp(-(((y + 0.025) / 0.035) ** 2) - (x / 0.05) ** 2) * np.clip(z * 20 - 0.6, 0, 1), (0, 0, 0.11)
    )


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("warp", [with_a_snout, lambda points: points * (2, 0.8, 1.3)], ids=["snout", "squat"])
def test_other_proportions_face_the_front_and_keep_their_shoulders(shared, tmp_path, warp, seed):
    true = plain(shared, RIGS[0])
    before, after = true.rig.positions, warp(true.rig.positions).astype(np.float32)
    shapes = tuple(
        replace(each, offsets=warp(before[each.vertices] + each.offsets) - after[each.vertices])
        for each in true.rig.shapes
    )
    warped = replace(true, rig=replace(true.rig, positions=after, shapes=shapes))
    path, scale = stripped(warped, np.random.default_rng([seed, 3]), tmp_path / "a.glb")
    rig = open_character(path).rig
    assert farthest(after, rig.positions / scale) < 1e-4
    assert rig.skeleton.weights[rig.positions[:, 1] / scale < after[:, 1].min() + 0.01].max() < 0.1
