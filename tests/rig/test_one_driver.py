import itertools

import numpy as np
import pytest

from emoticon_app.channels.names import EMOTIONS
from emoticon_app.formats.rigs.character import open_character
from emoticon_app.performance.evaluate import pose_of
from emoticon_app.rig.mapping import OwnMapping, map_shapes
from emoticon_app.rig.naming.presets import Preset
from emoticon_app.rig.naming.shape_names import load_shape_table
from emoticon_app.rig.retarget import retarget
from emoticon_app.rig.structure.model import Shape
from tests.support.faces import weights_of

# A face of six vertices. Along x a lid closes and the mouth opens; y and z are whatever else a shape does.
POINTS = ("left", "right", "mouth", "brow", "teeth", "lashes")
LID, MOUTH = (0, 0), (2, 0)


def shape(name, **moves):
    moves |= dict.fromkeys(("left", "right"), moves.pop("lids")) if "lids" in moves else {}
    offsets = [move if isinstance(move, tuple) else (move, 0, 0) for move in moves.values()]
    return Shape(name, np.array([POINTS.index(each) for each in moves]), np.array(offsets, np.float32))


class Face:
    def __init__(self, recipe, shapes, presets=(), own=None):
        self.recipe, self.shapes, self.names = recipe, shapes, [each.name for each in shapes]
        self.mapping = map_shapes(self.names, load_shape_table(), presets=presets, own=own, shapes=shapes)

    def weights(self, **channels):
        pose = pose_of({name.replace("_", "."): value for name, value in channels.items()}, self.recipe)
        weights = retarget(pose, self.mapping).tolist()
        return {name: round(weight, 3) for name, weight in zip(self.names, weights, strict=True) if weight > 1e-4}

    def motion(self, **channels):
        motion, weights = np.zeros((len(POINTS), 3)), self.weights(**channels)
        for each in self.shapes:
            motion[each.vertices] += weights.get(each.name, 0) * each.offsets
        return motion


def vroid_shapes():
    parts = {
        "Joy": ((0.2, 0.5, 0), (0.95, 0.3, 0), (0.9, 0.6, 0)),
        "Fun": ((0, 0.3, 0.3), (0.25, 0.2, 0), (0, 0.6, 0)),
        "Angry": ((-1, 0, 0), (0.3, 0, 0.3), (0, -0.5, 0)),
        "Sorrow": ((0, 0, 1), (0.3, 0, -0.3), (0.4, -0.6, 0)),
        "Surprised": ((1, 0, 0), (-0.3, 0, 0), (1.1, 0, 0.4)),
    }
    shapes = [shape("Fcl_EYE_Close", lids=1), shape("Fcl_EYE_Close_L", left=1), shape("Fcl_EYE_Close_R", right=1)]
    for name, (brow, lids, mouth) in parts.items():
        shapes += [shape(f"Fcl_ALL_{name}", brow=brow, lids=lids, mouth=mouth), shape(f"Fcl_BRW_{name}", brow=brow)]
        shapes += [shape(f"Fcl_EYE_{name}", lids=lids), shape(f"Fcl_MTH_{name}", mouth=mouth)]
    return shapes + [
        shape(f"Fcl_MTH_{each}", mouth=far) for each, far in zip("AIUEO", (1, 0.2, 0.3, 0.5, 0.8), strict=True)
    ]


def vroid_presets(names):
    targets = "ALL_Joy ALL_Fun ALL_Angry ALL_Sorrow ALL_Surprised EYE_Close MTH_A MTH_I MTH_U MTH_E MTH_O"
    return [Preset(name, {f"Fcl_{target}": 1}) for name, target in zip(names.split(), targets.split(), strict=False)]


VROIDS = {
    "glb": [],
    "vrm0": vroid_presets("vrm_joy vrm_fun vrm_angry vrm_sorrow Surprised vrm_blink vrm_a vrm_i vrm_u vrm_e vrm_o"),
    "vrm1": vroid_presets(
        "vrm_happy vrm_relaxed vrm_angry vrm_sad vrm_surprised vrm_blink vrm_aa vrm_ih vrm_ou vrm_ee vrm_oh"
    ),
}


@pytest.mark.parametrize(
    ("names", "channel", "place"),
    [
        ("Fcl_MTH_A viseme_aa vrc.v_aa あ A", "viseme_aa", "mouth"),
        ("Blink Fcl_EYE_Close eyesClosed まばたき Blink.001", "blink", "lids"),
        ("Joy Happy Fcl_ALL_Joy smile", "joy", "mouth"),
    ],
)
def test_a_job_offered_many_times_is_done_once(recipe, names, channel, place):
    for order in itertools.permutations(names.split(), 2):
        weights = Face(recipe, [shape(name, **{place: 1}) for name in order]).weights(**{channel: 1})
        assert [*weights.values()] == [1], order


def test_the_same_job_on_other_meshes_is_still_done(recipe):
    shapes = [shape("face.jawOpen", mouth=1), shape("Teeth_jawOpen", teeth=1), shape("Jaw Open", mouth=1)]
    shapes += [shape("blink", lids=1), shape("blink.001", lashes=1)]
    expected = dict.fromkeys(("face.jawOpen", "Teeth_jawOpen", "blink", "blink.001"), 1)
    assert Face(recipe, shapes).weights(au27=1, blink=1) == expected


def test_each_mesh_may_put_its_own_name_first(recipe):
    shapes = [shape("Face_Blink", lids=1), shape("Lashes_Blink", lashes=1)]
    assert Face(recipe, shapes).weights(blink=1) == {"Face_Blink": 1, "Lashes_Blink": 1}


def test_a_whole_face_does_not_flicker_with_speech(recipe):
    face = Face(recipe, [shape("Angry", mouth=3, lids=0.4), shape("A", mouth=1), shape("Blink", lids=1)])
    assert face.weights(anger=1, viseme_aa=1) == {"Angry": 1}


@pytest.mark.parametrize("other", ["Tongue", "Blush", "Ears_Sway_Left"])
def test_a_blink_shuts_the_eyes_of_a_whole_face_that_widens_them(recipe, other):
    shapes = [shape("Surprised", lids=-0.4, brow=1, mouth=1), shape("Blink", lids=1), shape("A", mouth=1)]
    face = Face(recipe, [*shapes, shape(other, teeth=(0, 1, 0))])
    assert face.motion(surprise=1)[LID] == pytest.approx(-0.4)
    assert face.motion(surprise=1, blink=1)[:, 0] == pytest.approx([1, 1, 1, 1, 0, 0], abs=0.01)


def test_the_toys(shared, recipe):
    two, joyful = (
        open_character(str(shared / "data/faults/rigs" / each))
        for each in ("two-viseme-sets.glb", "joy-shuts-eyes.vrm")
    )
    assert weights_of(two, recipe, {"viseme.e": 1}).sum() == 1
    blink = joyful.rig.shapes[joyful.mapping.names.index("Blink")]
    for joy in (0, 0.3, 0.7, 1):
        moved = joyful.rig.posed(weights_of(joyful, recipe, {"joy": joy, "blink": 1})) - joyful.rig.positions
        assert np.vdot(moved[blink.vertices], blink.offsets) / np.vdot(blink.offsets, blink.offsets) == pytest.approx(
            1, abs=0.02
        )


@pytest.mark.parametrize("binary", [False, True])
def test_a_whole_face_leaves_blinks_and_speech_the_room_that_remains(recipe, binary):
    shapes = [shape("one", lids=0.6, mouth=0.7, brow=1), shape("two", lids=1), shape("three", mouth=1)]
    presets = [Preset("vrm_joy", {"one": 1}), Preset("vrm_blink", {"two": 1}, binary), Preset("vrm_a", {"three": 1})]
    face = Face(recipe, shapes, presets)
    assert face.weights(joy=1, blink=1, viseme_aa=1) == {"one": 1, "three": 0.3} | ({} if binary else {"two": 0.4})
    assert face.weights(joy=1, viseme_aa=0.2) == {"one": 1, "three": 0.2}


def test_an_override_is_not_counted_twice_and_reaches_a_shape_that_fills_a_gap(recipe):
    shapes = [shape("one", lids=1, brow=1), shape("two", lids=1), shape("viseme_aa", mouth=1)]
    happy = Preset("vrm_happy", {"one": 1}, overrides={"Blink": "blend", "Mouth": "block"})
    face = Face(recipe, shapes, [happy, Preset("vrm_blink", {"two": 1}, kind="Blink")])
    assert face.weights(joy=0.25, blink=1, viseme_aa=1) == {"one": 0.25, "two": 0.75}
    assert face.weights(viseme_aa=1) == {"viseme_aa": 1}


def test_an_expression_does_not_override_its_own_kind(recipe):
    blink = Preset("vrm_blink", {"one": 1}, kind="Blink", overrides={"Blink": "block"})
    assert Face(recipe, [shape("one", lids=1)], [blink]).weights(blink=0.5) == {"one": 0.5}


def test_whole_emotions_without_visemes_speak_with_the_jaw(recipe):
    assert Face(recipe, [shape("Angry", brow=1), shape("mouth_open", mouth=1)]).weights(viseme_aa=1)["mouth_open"] > 0.3


def test_a_vowel_that_makes_a_feeling_closes_for_a_p(recipe):
    face = Face(recipe, [shape("Angry", brow=1), shape("A", mouth=1), shape("O", mouth=0.8)])
    assert face.weights(surprise=1) == {"O": 0.8} and face.weights(surprise=1, viseme_pp=1) == {}


@pytest.mark.parametrize("presets", VROIDS.values(), ids=VROIDS)
def test_a_vroid_face_has_eight_feelings_and_blinks_and_speaks_over_each(recipe, presets):
    face = Face(recipe, vroid_shapes(), presets)
    for one, other in itertools.combinations(EMOTIONS, 2):
        assert np.linalg.norm(face.motion(**{one: 1}) - face.motion(**{other: 1})) > 0.5, (one, other)
        assert not any("ALL" in name for name in face.weights(**{one: 1, other: 1}))
    for emotion in EMOTIONS:
        assert face.motion(**{emotion: 1}, blink=1)[LID] == pytest.approx(1, abs=0.05), emotion
        assert face.motion(**{emotion: 1}, viseme_aa=1)[MOUTH] == pytest.approx(1, abs=0.01), emotion
        assert face.motion(**{emotion: 1}, viseme_pp=1)[MOUTH] == pytest.approx(0, abs=0.01), emotion


def test_a_whole_vroid_face_is_kept_if_it_was_remodelled_or_the_user_bound_it(recipe):
    remodelled = [shape(each.name, mouth=(0, 0, 1)) if each.name == "Fcl_ALL_Joy" else each for each in vroid_shapes()]
    assert Face(recipe, remodelled).weights(joy=1) == {"Fcl_ALL_Joy": 1}
    own = OwnMapping(shapes={"Fcl_ALL_Joy": {"gains": {"joy": 0.5}}})
    assert Face(recipe, vroid_shapes(), own=own).weights(joy=1) == {"Fcl_ALL_Joy": 0.5}


def test_a_users_choice_replaces_the_same_motion_and_adds_to_another(recipe):
    shapes = [shape("mouthSmile", mouth=1), shape("mine", mouth=0.9), shape("extra", brow=1)]
    for name, expected in (("mine", {"mine": 1}), ("extra", {"mouthSmile": 1, "extra": 1})):
        assert Face(recipe, shapes, own=OwnMapping(shapes={name: {"gains": {"au12": 1}}})).weights(au12=1) == expected


def test_a_rig_that_the_user_mapped_by_units_is_not_given_whole_emotions_too(recipe):
    units = {"困る": "au1", "怒り": "au4", "にやり": "au12", "口角下げ": "au15"}
    own = OwnMapping(shapes={name: {"gains": {unit: 1}} for name, unit in units.items()})
    shapes = [shape(name, **{point: 1}) for name, point in zip(units, POINTS, strict=False)]
    assert Face(recipe, shapes).mapping.by_whole_emotions
    assert not Face(recipe, shapes, own=own).mapping.by_whole_emotions
