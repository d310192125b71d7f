"""Creatures without bones, made of eggs, whose proportions are far from a human's."""

import numpy as np
import pytest

from emoticon_app.formats.rigs.character import open_character
from emoticon_app.formats.rigs.gltf.builder import Builder, sparse
from emoticon_app.rig.anatomy.posture import at_ease
from emoticon_app.rig.corrections import Corrections
from emoticon_app.rig.guessing import guess_names
from emoticon_app.rig.mapping import OwnMapping
from tests.support.disguises import saved
from tests.support.faces import figure

ROWS, COLUMNS = 25, 16
DOWN, AROUND = (
    each.ravel()
    for each in np.meshgrid(np.linspace(0, np.pi, ROWS), np.linspace(0, 2 * np.pi, COLUMNS + 1), indexing="ij")
)
CORNERS = np.array([row * (COLUMNS + 1) + column for row in range(ROWS - 1) for column in range(COLUMNS)])
TRIANGLES = (CORNERS[:, None, None] + [[0, COLUMNS + 1, COLUMNS + 2], [0, COLUMNS + 2, 1]]).reshape(-1, 3)


def egg(centre, radii, down=DOWN):
    return (
        np.column_stack([np.sin(down) * np.sin(AROUND), np.cos(down), np.sin(down) * np.cos(AROUND)]) * radii + centre
    )


def creature(path, skull=(0.15, 0.15, 0.15), eyes=(0.06, 0.03, 0.13), snout=0.0, **others):
    """Returns the character, and which of its vertices belong to each piece."""
    pieces = {"skull": egg(0, skull), "mouth": egg((0, -0.05, skull[2] + snout), (0.05, 0.005, 0.005))}
    x, y, _ = (pieces["mouth"] - pieces["mouth"].mean(axis=0)).T
    moves = {"jawOpen": ("mouth", np.outer(y.clip(None, 0), (0, 8, 2)))}
    for side, sign in (("Left", 1), ("Right", -1)):
        centre = np.multiply(eyes, (sign, 1, 1))
        pieces[f"eye {side}"], pieces[f"lid {side}"] = egg(centre, 0.045), egg(centre, 0.05, DOWN * 0.25)
        moves[f"eyeBlink{side}"] = f"lid {side}", egg(centre, 0.05, DOWN * 0.65) - pieces[f"lid {side}"]
        moves[f"mouthSmile{side}"] = "mouth", np.outer((sign * x).clip(0) ** 2, (3 * sign, 8, 0))
    pieces |= others
    owners = np.repeat(list(pieces), len(DOWN))
    shapes = {
        name: sparse(np.concatenate([offsets * (each == piece) for each in pieces]).astype(np.float32))
        for name, (piece, offsets) in moves.items()
    }
    builder, positions = Builder(), np.concatenate(list(pieces.values())).astype(np.float32)
    triangles = np.concatenate([TRIANGLES + place * len(DOWN) for place in range(len(pieces))])
    parts = {builder.add_material("", [1, 1, 1, 1]): triangles}
    builder.add_root({"mesh": builder.add_mesh("", {"POSITION": positions}, parts, shapes)})
    character = open_character(saved(builder, path / "a.glb"))
    assert np.allclose(character.rig.positions, positions), "it faces another way"
    return character, owners


def body(top):
    limbs = {f"arm {sign}": egg((0.3 * sign, top - 0.08, 0), (0.2, 0.028, 0.028)) for sign in (1, -1)}
    limbs |= {f"leg {sign}": egg((0.07 * sign, top - 0.5, 0), (0.045, 0.2, 0.045)) for sign in (1, -1)}
    return limbs | {"torso": egg((0, top - 0.17, 0), (0.13, 0.19, 0.1))}


def turning(character):
    return character.rig.skeleton.weights.sum(axis=1)


@pytest.mark.parametrize(
    "head", [{}, {"skull": (0.22, 0.12, 0.16), "eyes": (0.11, 0.1, 0.05)}], ids=["snowman", "frog"]
)
def test_only_the_head_turns_and_the_arms_hang(tmp_path, head):
    character, owners = creature(tmp_path, **head, **body(-0.13), floor=egg((0, -0.85, 0), (3, 0.01, 3)))
    assert np.array_equal(turning(character), ~np.isin(owners, [*body(0), "floor"]))
    assert np.abs(at_ease(character.rig).positions[owners == "arm 1", 0]).max() < 0.3
    assert np.array_equal(character.rig.skeleton.weights[:, 3] == 1, owners == "eye Left")


def test_a_cape_keeps_its_shape_when_the_arms_drop(tmp_path):
    character, owners = creature(tmp_path, **body(-0.15), cape=egg((0, -0.3, -0.15), (0.2, 0.25, 0.01)))
    moved = (at_ease(character.rig).positions != character.rig.positions).any(axis=1)
    assert moved[owners == "arm 1"].any() and not moved[owners == "cape"].any()


def test_a_pack_and_a_sword_stay_on_the_back_and_a_tall_hat_is_in_the_picture(tmp_path):
    props = {"pack": egg((0, -0.3, -0.35), (0.4, 0.7, 0.05)), "sword": egg((0.3, -0.4, -0.2), (0.02, 0.9, 0.01))}
    character, owners = creature(tmp_path, hat=egg((0, 0.3, 0), (0.1, 0.2, 0.1)), **props)
    assert np.array_equal(turning(character), ~np.isin(owners, list(props)))
    middle, height = character.rig.portrait
    assert middle[1] - height / 2 < -0.15 and 0.5 < middle[1] + height / 2 < 0.6
    for zoom in (1.5, 2, 3):
        middle, height = character.mapped(OwnMapping(anatomy=Corrections(zoom=zoom))).rig.portrait
        assert np.abs(character.rig.positions[owners == "mouth", 1] - middle[1]).max() < 0.4 * height


def test_one_skin_bends_where_it_is_thinnest(tmp_path):
    skin = egg(0, 0.15, np.minimum(2 * DOWN, 2.8))
    lower = np.pi / 2 < DOWN
    skin[lower] = egg((0, -0.45, 0), (0.2, 0.3, 0.2), 2 * DOWN - np.pi)[lower]
    character, owners = creature(tmp_path, skull=(0.001, 0.001, 0.15), skin=skin)
    turns, heights = turning(character)[owners == "skin"], skin[:, 1]
    assert turns[heights > -0.12].min() == 1 and turns[heights < -0.2].max() == 0


def test_a_snout_stays_in_the_picture_as_the_head_turns(tmp_path, recipe):
    character, owners = creature(tmp_path, snout=0.2, muzzle=egg((0, -0.04, 0.2), (0.06, 0.05, 0.15)), **body(-0.15))
    rig, (middle, height) = character.rig, character.rig.portrait
    turned = rig.skeleton.bent(rig.positions, figure(character, recipe, {"head.yaw": 1}).turns)
    assert 0.4 * height < (turned[owners == "mouth", 0] - middle[0]).max() < 0.5 * height


def test_a_cartoons_shapes_are_guessed(tmp_path):
    rig = creature(tmp_path)[0].rig
    assert guess_names(rig, rig.shape_names) == {name: name for name in rig.shape_names}
