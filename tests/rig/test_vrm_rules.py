"""A VRM's range maps for gaze, and its overrides."""

import numpy as np
import pytest

from emoticon_app.formats.rigs.character import open_character
from emoticon_app.performance.evaluate import pose_of
from emoticon_app.rig.naming.presets import Preset, PresetRules
from emoticon_app.rig.retarget import joint_angles
from tests.support.faces import weights_of
from tests.support.vrm import write_vrm


def eyes(character, recipe, x, y):
    """Degrees: the left eye's yaw and pitch, then the right's."""
    pose = pose_of({"gaze.x": x, "gaze.y": y}, recipe)
    return np.degrees(joint_angles(pose, character.mapping)[3:, :2]).ravel()


@pytest.mark.parametrize("version", [0, 1])
def test_full_gaze_reaches_each_of_the_four_caps(recipe, tmp_path, version):
    character = open_character(write_vrm(tmp_path / "a.vrm", version, caps=(8, 12, 5, 7)))
    assert eyes(character, recipe, 1, 1) == pytest.approx([12, 7, 8, 7], abs=1e-3)
    assert eyes(character, recipe, -1, -1) == pytest.approx([-8, -5, -12, -5], abs=1e-3)
    assert eyes(character.mapped(character.own), recipe, 0.5, 0) == pytest.approx([6, 0, 4, 0], abs=1e-3)


def test_free_eyes_keep_our_range_and_a_cap_that_is_no_number_is_the_usual_one(recipe, tmp_path):
    character = open_character(write_vrm(tmp_path / "a.vrm", 1, caps=(None, 90, 90, 90)))
    assert eyes(character, recipe, 1, 1) == pytest.approx([30, 22, 10, 22], abs=1e-3)


@pytest.mark.parametrize("version", [0, 1])
def test_where_expressions_move_the_eyes_the_cap_is_a_weight(recipe, tmp_path, version):
    character = open_character(write_vrm(tmp_path / "a.vrm", version, caps=(1, 0.6, 1, 1), by_expressions=True))
    assert weights_of(character, recipe, {"gaze.x": 1}) == pytest.approx([0.6], abs=1e-4)
    assert not eyes(character, recipe, 1, 1).any()


@pytest.mark.parametrize("version", [0, 1])
def test_flat_irises_stay_within_their_range(shared, recipe, version):
    character = open_character(str(shared / f"data/faults/rigs/look-range-vrm{version}.vrm"))
    assert eyes(character, recipe, 1, -1) == pytest.approx([8, -8] * 2, abs=1e-3)


@pytest.mark.parametrize(("binary", "blinks"), [(True, [1, 0, 0]), (False, [1, 0.99, 0.7])])
def test_any_override_silences_a_binary_expression(binary, blinks):
    presets = Preset("happy", {}, overrides={"Blink": "blend"}), Preset("blink", {}, binary, "Blink")
    plain, same = np.array([[0, 1], [0.01, 1], [0.3, 1]], np.float32), np.eye(2, dtype=np.float32)
    assert (plain + PresetRules(presets, same, same).correction(plain))[:, 1] == pytest.approx(blinks)
