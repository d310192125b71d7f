import random
import re
import unicodedata

import numpy as np
import pytest

from emoticon_app.channels.names import ARKIT_SHAPES, EMOTIONS, UNITS
from emoticon_app.formats.rigs.character import open_character
from emoticon_app.performance.evaluate import pose_of
from emoticon_app.rig.mapping import map_shapes
from emoticon_app.rig.naming.controls import CONTROL_INDEX
from emoticon_app.rig.naming.shape_names import load_shape_table
from emoticon_app.rig.report import coverage
from emoticon_app.rig.retarget import retarget
from tests.support.faces import weights_of

FAMILIES = ("daz", "mb-lab", "mixamo", "mmd", "old-vroid")


def listed(shared, family):
    lines = (shared / f"data/faults/rigs/names/{family}.txt").read_text(encoding="utf-8").splitlines()
    return [line.split("\t")[0] for line in lines]


def mapped(names):
    return map_shapes(names, load_shape_table())


def driven(names, control):
    """By the left side."""
    return {name for name, gain in zip(names, mapped(names).gains[CONTROL_INDEX[control], 0], strict=True) if gain}


@pytest.mark.parametrize("family", FAMILIES)
def test_a_family_shows_eight_different_feelings_and_blinks_and_speaks(shared, recipe, family):
    mapping = mapped(listed(shared, family))
    faces = np.array([retarget(pose_of({each: 1}, recipe), mapping) for each in (*EMOTIONS, "blink", "viseme.aa")])
    apart = np.abs(faces[:, None] - faces).max(axis=-1) + np.eye(len(faces))
    assert faces.max(axis=1).min() > 0.3 and apart.min() > 0.3
    assert min(coverage(mapping, recipe.table).values()) > 0.6


@pytest.mark.parametrize("family", FAMILIES)
def test_a_toy_smiles_is_surprised_and_blinks_where_the_plain_one_does(shared, recipe, family):
    def motion(name, channel):
        character = open_character(str(shared / f"data/faults/rigs/{name}.glb"))
        moved = character.rig.posed(weights_of(character, recipe, {channel: 1})) - character.rig.positions
        return moved.ravel() / np.linalg.norm(moved)

    for channel in ("joy", "surprise", "blink"):
        assert motion(f"names-{family}", channel) @ motion("plain", channel) > 0.4, channel


@pytest.mark.parametrize("family", FAMILIES)
def test_no_family_takes_a_control_from_arkit(shared, family):
    alone, together = mapped(ARKIT_SHAPES), mapped([*listed(shared, family), *ARKIT_SHAPES])
    true = alone.likeness == 1
    assert np.array_equal(together.gains[true, :, -len(ARKIT_SHAPES) :].any(axis=-1), alone.gains[true].any(axis=-1))
    assert not together.gains[true, :, : -len(ARKIT_SHAPES)].any()


def test_the_width_of_japanese_letters_makes_no_difference(shared):
    names = listed(shared, "mmd")
    assert np.array_equal(mapped(names).gains, mapped([unicodedata.normalize("NFKC", each) for each in names]).gains)
    assert driven(names, "au43") == {"ウィンク２"}


@pytest.mark.parametrize("seed", range(30))
def test_arkit_in_any_disguise_maps_the_same(seed):
    choose = random.Random(seed).choice
    gap, case = choose("_- ."), choose([str.lower, str.upper, str.title])
    prefix = choose(["", "Head_", "Hero2_geo_", "Body.", "rig:", "Genesis9__", "BS_", "07_"])
    first, short, backwards = (choose([True, False]) for _ in range(3))

    def disguised(name):
        words = re.findall("[A-Z]?[a-z]+", name)
        side = [words.pop()[: 1 if short else None]] if words[-1] in ("Left", "Right") else []
        words = words[::-1] if backwards else words
        return prefix + gap.join(map(case, side + words if first else words + side))

    units = slice(len(UNITS))
    plain, other = mapped(ARKIT_SHAPES), mapped([*map(disguised, ARKIT_SHAPES)])
    assert np.array_equal(plain.gains[units], other.gains[units]) and np.array_equal(plain.gains[-4:], other.gains[-4:])


@pytest.mark.parametrize(
    ("names", "control", "expected"),
    [
        ("smile blink", "au12", "smile"),
        ("L_Eyebrow_Raised R_Eyebrow_Raised", "au2", "L_Eyebrow_Raised"),
        ("rightblink leftblink", "au43", "leftblink"),
        ("OpenMouth01", "au27", "OpenMouth01"),
        ("vrc.blink_left vrc.blink_right", "au43", "vrc.blink_left"),
        ("vrc.v_aa vrc.v_oh", "viseme.u", "vrc.v_oh"),
        ("mouth_a mouth_i", "viseme.i", "mouth_i"),
        ("Kim_A Kim_I Kim_U Kim_E Kim_O", "viseme.e", "Kim_E"),
        ("mouthPucker_L mouthPucker_R", "au18", "mouthPucker_L"),
        ("LookLeft LookRight", "look.in", "LookRight"),
        ("EYES_LOOK_LEFT_L EYES_LOOK_LEFT_R EYES_LOOK_RIGHT_L EYES_LOOK_RIGHT_R", "look.in", "EYES_LOOK_RIGHT_L"),
        ("Genesis8Female__eCTRLMouthSmile", "au12", "Genesis8Female__eCTRLMouthSmile"),
        ("facs_jnt_JawOpen", "au27", "facs_jnt_JawOpen"),
        ("M_F00_000_Fcl_ALL_Joy", "joy", "M_F00_000_Fcl_ALL_Joy"),
        ("Face_Scared", "fear", "Face_Scared"),
        ("Angry brows_up", "surprise", "brows_up"),
    ],
)
def test_names_that_people_make_up(names, control, expected):
    assert driven(names.split(), control) == {expected}


def test_names_that_only_look_like_expressions_stay_still():
    names = "Tail_Happy Ear_Sad Option_A Option_E no_blink half_smile Eye_Up Eye_Size Breast_Up Open Key_1 AU13 L"
    assert not mapped(names.split()).gains.any()


def test_a_users_synonyms(home):
    (home / "shapes").mkdir(parents=True)
    (home / "shapes/mine.toml").write_text('[synonyms]\nsmile = ["sonrisa"]\nleft = ["izq"]\nright = ["der"]')
    assert driven(["Sonrisa_Der", "Sonrisa_Izq"], "au12") == {"Sonrisa_Izq"}
