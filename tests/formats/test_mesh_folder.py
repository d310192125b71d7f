import numpy as np
import pytest
import trimesh

from emoticon_app.errors import EmoticonError
from emoticon_app.formats.rigs.character import open_character
from emoticon_app.formats.rigs.mesh_folder import SCAN_TOLERANCE
from tests.support.faces import weights_of

BALL = trimesh.creation.icosphere(1, 0.2)


def scan(share):
    """The lower half swings on an arc, as a jaw does."""
    turned = trimesh.transform_points(BALL.vertices, trimesh.transformations.rotation_matrix(0.8 * share, (1, 0, 0)))
    return np.where(BALL.vertices[:, 1:2] < 0, turned, BALL.vertices)


@pytest.mark.parametrize("suffix", ["obj", "ply"])
def test_a_sequence_of_scans_becomes_a_curved_shape_within_the_stated_error(recipe, tmp_path, suffix):
    BALL.export(tmp_path / f"Neutral.{suffix}")
    for number in range(1, 41):
        trimesh.Trimesh(scan(number / 40), BALL.faces, process=False).export(tmp_path / f"AU27_{number}.{suffix}")
    character = open_character(str(tmp_path / f"Neutral.{suffix}"))
    assert 2 <= len(character.mapping.in_betweens) <= 12
    for share in (0.1, 0.35, 0.5, 0.8, 1):
        posed = character.rig.posed(weights_of(character, recipe, {"au27": share}))
        assert np.linalg.norm(posed - scan(share), axis=1).max() <= 0.4 * SCAN_TOLERANCE + 1e-6


def test_what_is_wrong_with_a_folder_is_named(tmp_path):
    BALL.export(tmp_path / "jawOpen.obj")
    with pytest.raises(EmoticonError, match="`neutral` in its name"):
        open_character(str(tmp_path))
    trimesh.creation.box().export(tmp_path / "neutral.obj")
    with pytest.raises(EmoticonError, match=r"jawOpen.obj: it has 42 vertices, but neutral.obj has 8"):
        open_character(str(tmp_path))
