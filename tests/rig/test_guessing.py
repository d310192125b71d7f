from dataclasses import replace

import numpy as np
import pytest

from emoticon_app.formats.rigs.character import open_character
from emoticon_app.rig.guessing import gaps, guess_names, guesses_for, likeliest_shapes
from emoticon_app.rig.mapping import OwnMapping, ShapeBinding, map_shapes
from emoticon_app.rig.naming.controls import CONTROL_INDEX, SIDED_CONTROLS
from emoticon_app.rig.structure.model import Shape
from tests.support.faces import weights_of
from tools.benchmark.guessing import emotion_weights, scrambled, weight_kept


@pytest.fixture(scope="module")
def numbered(shared):
    return open_character(str(shared / "data/faults/rigs/names-numbered.glb"))


@pytest.fixture(scope="module")
def plain(shared):
    return open_character(str(shared / "data/faults/rigs/plain.glb"))


def renamed(rig, names):
    return replace(rig, shapes=tuple(replace(each, name=names.get(each.name, each.name)) for each in rig.shapes))


def drivers(character, control):
    gains = character.mapping.gains[CONTROL_INDEX[control]]
    return [{character.mapping.names[place] for place in np.flatnonzero(side)} for side in gains]


def test_a_scanned_face_keeps_its_emotions_without_names(scanned):
    assert weight_kept(*emotion_weights(scanned.rig, scanned.table, 1)) > 0.85


def test_a_bundled_head_keeps_all_but_its_helper_shapes(head):
    true, guessed = emotion_weights(head.rig, head.table, 2)
    helpers = [each.shape for each in (*head.mapping.in_betweens, *head.mapping.correctives)]
    assert weight_kept(np.delete(true, helpers, axis=1), np.delete(guessed, helpers, axis=1)) > 0.95
    assert guessed[:, helpers].sum() < 0.01 * guessed.sum()


# These have several shapes for one job, and geometry cannot say which the names would have chosen.
@pytest.mark.parametrize(
    "file", ["rocketbox_Male_Adult_03_facial.fbx", "valid_AIAN_F_1_Casual.glb", "vrm1_Vladi.vrm", "RobotExpressive.glb"]
)
def test_rigs_with_rival_shapes_keep_most_of_their_emotions(shared, file):
    character = open_character(str(shared / "data/rigs" / file))
    assert not character.guessed
    assert weight_kept(*emotion_weights(character.rig, character.table, 3, character.presets)) > 0.8


def test_a_cartoons_proportions_do_not_matter(scanned):
    def warped(positions):
        x, y, z = ((positions - scanned.rig.eyes) / 0.063).T
        y = np.interp(y, [-99, -1.8, -0.2, 0.2, 0.6, 99], [-99, -1.25, -0.36, 0.36, 0.7, 99])
        return np.column_stack([x * np.interp(y, [-0.8, -0.3], [0.6, 1]), y, z / 2]).astype(np.float32)

    rig, positions = scanned.rig, warped(scanned.rig.positions)
    shapes = tuple(
        replace(each, offsets=warped(rig.positions[each.vertices] + each.offsets) - positions[each.vertices])
        for each in rig.shapes
    )
    assert weight_kept(*emotion_weights(replace(rig, positions=positions, shapes=shapes), scanned.table, 4)) > 0.8


def test_numbered_shapes_perform_under_their_own_names(numbered, recipe):
    assert drivers(numbered, "au12") == [{"Key 7"}, {"Key 3"}]
    assert drivers(numbered, "au43") == [{"Key 2"}, {"Key 9"}]
    assert numbered.guessed["Key 4"] == "jawOpen"
    assert numbered.mapping.names == numbered.rig.shape_names == tuple(f"Key {each}" for each in range(1, 18))
    assert weights_of(numbered, recipe, {"joy": 1})[[2, 6]].min() > 0.9
    assert numbered.rig.eyes is not None


def test_the_users_bindings_win(numbered):
    stilled = numbered.mapped(OwnMapping(shapes={"Key 7": ShapeBinding()}))
    assert drivers(stilled, "au12") == [set(), {"Key 3"}]
    guessed = {name: guess for name, guess in numbered.guessed.items() if name != "Key 8"}
    by_hand = OwnMapping(shapes={"Key 8": ShapeBinding(gains={"au12.left": 1})})
    assert drivers(replace(numbered, guessed=guessed).mapped(by_hand), "au12") == [{"Key 8"}, {"Key 3"}]


def test_a_well_named_rig_is_not_looked_at(plain, monkeypatch):
    monkeypatch.delattr(gaps, "guess_names")
    rig = renamed(plain.rig, {"mouthPucker": "Key 1"})
    assert guesses_for(rig, map_shapes(rig.shape_names, plain.table), plain.table, ()) == {}


def test_a_partly_named_rig_gets_only_what_it_lacks(plain):
    # Its named blink is really its pucker, so that the true blinks would intrude if they could.
    names = {name: f"target_{place}" for place, name in enumerate(plain.rig.shape_names) if name != "jawOpen"}
    rig = renamed(plain.rig, names | {"mouthPucker": "eyesClosed"})
    guessed = guesses_for(rig, map_shapes(rig.shape_names, plain.table), plain.table, ())
    lacking = names.keys() - {"mouthPucker", "eyeBlinkLeft", "eyeBlinkRight"}
    assert guessed == {names[name]: name for name in lacking}


def test_whole_emotions_and_vowels_are_recognised(shared):
    rig = open_character(str(shared / "data/faults/rigs/mascot.vrm")).rig
    nameless, order = scrambled(rig, 5)
    guessed = guess_names(nameless, nameless.shape_names)
    found = {rig.shape_names[was]: guessed.get(name) for was, name in zip(order, nameless.shape_names, strict=True)}
    wanted = {"Joy": "happy", "Angry": "angry", "Sorrow": "sad", "Surprised": "surprised", "A": "viseme_aa"}
    assert wanted.items() <= found.items()


def test_teeth_with_a_shape_of_their_own_follow_the_jaw(shared):
    rig = open_character(str(shared / "data/rigs/valid_AIAN_F_1_Casual.glb")).rig
    jaws = [name.rpartition(".")[2] for name, guess in guess_names(rig, rig.shape_names).items() if guess == "jawOpen"]
    assert sorted(jaws, key=len) == [min(jaws, key=len), f"t_{min(jaws, key=len)}"]


def test_shapes_of_the_whole_head_or_body_are_left_alone(plain):
    rig = plain.rig
    everything, low = np.arange(len(rig.positions)), np.flatnonzero(rig.positions[:, 1] < rig.eyes[1] - 0.16)
    assert len(low)
    others = (
        Shape("fat", everything, 0.1 * rig.positions),
        Shape("chest", low, np.tile(np.float32([0, -0.03, 0.02]), (len(low), 1))),
        Shape("empty", everything[:0], rig.positions[:0]),
    )
    rig = replace(rig, shapes=(*others, *rig.shapes))
    assert guess_names(rig, rig.shape_names) == {name: name for name in plain.rig.shape_names}


@pytest.mark.parametrize("model", ["MorphStressTest", "SimpleMorph", "AnimatedMorphCube"])
def test_what_is_no_face_gets_no_guesses_but_can_be_ranked(shared, model):
    character = open_character(str(next((shared / "data/rigs").rglob(f"{model}.gltf"))))
    assert not character.guessed
    assert sorted(likeliest_shapes(character.rig, "au12", 99)) == sorted(character.rig.shape_names)


def test_shapes_are_ranked_for_every_control(head):
    assert all(len(set(likeliest_shapes(head.rig, control, 4))) == 4 for control in SIDED_CONTROLS)
    assert likeliest_shapes(head.rig, "au12.right", 1) == ["mouthSmileRight"]
    assert set(likeliest_shapes(head.rig, "au2", 2)) == {"browOuterUpLeft", "browOuterUpRight"}
    assert likeliest_shapes(head.rig, "au26", 1) == ["jawOpen"]
