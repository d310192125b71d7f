"""The bundled heads stay whole under every emotion, pair, word, gesture and viseme, and random mixes."""

from importlib.util import find_spec
from itertools import combinations

import numpy as np
import pytest
import trimesh

from emoticon_app.channels.names import EMOTIONS, VISEMES
from emoticon_app.emotion.plutchik import WORDS
from emoticon_app.files import bundled
from emoticon_app.formats.rigs.character import open_character
from emoticon_app.formats.rigs.names import bundled_people
from emoticon_app.gestures.table import load_gestures
from emoticon_app.rig.naming.shape_names import plain_name
from tests.support.commands import validate_gltf
from tests.support.faces import weights_of
from tests.support.needs import need

_random = np.random.default_rng(2)
MIXES = [
    *({emotion: level} for emotion in EMOTIONS for level in (1 / 3, 2 / 3, 1)),
    *(dict.fromkeys(pair, level) for pair in combinations(EMOTIONS, 2) for level in (2 / 3, 1)),
    *(dict(zip(EMOTIONS, _random.random(8) * (_random.random(8) < 0.55), strict=True)) for _ in range(30)),
    dict.fromkeys(EMOTIONS, 1),
    {"arousal": -1},
    {"arousal": -1, "joy": 1, "disgust": 1},
]


def extremes(gesture):
    """Its channels at the moments when each one peaks."""
    curves = {name: np.array(keys).T for name, keys in gesture.keys.items()}
    moments = {times[np.abs(values).argmax()] for times, values in curves.values()}
    return [{name: np.interp(moment, *curve) for name, curve in curves.items()} for moment in sorted(moments)]


PLAYED = [
    *WORDS.values(),
    *(mix for gesture in load_gestures().values() for mix in extremes(gesture)),
    *({viseme: 1} | mood for viseme in VISEMES for mood in ({}, {"joy": 1}, {"anger": 1})),
    {"au27": 1, "au25": 1},
]
SIDED = "eyeBlink eyeLookDown eyeLookIn eyeLookOut eyeLookUp eyeSquint eyeWide mouthSmile mouthFrown mouthDimple \
mouthStretch mouthPress mouthLowerDown mouthUpperUp browDown browOuterUp cheekSquint noseSneer jaw mouth"
SINGLE = "jawForward jawOpen mouthClose mouthFunnel mouthPucker mouthRollLower mouthRollUpper mouthShrugLower \
mouthShrugUpper browInnerUp cheekPuff tongueOut"


class Anatomy:
    """Positions in millimetres."""

    def __init__(self, name, recipe):
        self.character, self._recipe = open_character(name), recipe
        content = self.character.document.json
        primitives = content["meshes"][0]["primitives"]
        names = [content["materials"][each["material"]]["name"] for each in primitives]
        self.faces = {name: part.triangles for name, part in zip(names, self.character.rig.parts, strict=True)}
        self.marks = primitives[0]["extras"]["landmarks"]
        self.rest = self.posed({})

    def posed(self, mix):
        return self.character.rig.posed(weights_of(self.character, self._recipe, mix)) * 1000

    def vertices(self, *parts):
        return np.unique(np.concatenate([self.faces[part] for part in parts]))

    def eyeballs(self):
        """Centre and radius of each, fitted to the white."""
        points = self.rest[self.vertices("eyes")]
        for ball in (points[points[:, 0] > 0], points[points[:, 0] < 0]):
            white = ball[ball[:, 2] < ball[:, 2].max() - 3]
            centre = np.linalg.lstsq(np.column_stack([2 * white, np.ones(len(white))]), (white**2).sum(axis=1))[0][:3]
            yield centre, np.linalg.norm(ball - centre, axis=1).max()

    def gap(self, points, upper, lower):
        """How far one line lies above another, seen from the front."""
        top, bottom = (points[self.marks[name]][np.argsort(points[self.marks[name], 0])] for name in (upper, lower))
        return np.interp(bottom[2:-2, 0], top[:, 0], top[:, 1]) - bottom[2:-2, 1]


def blocked(points, faces, origins, direction):
    """For rays along z. A triangle that lies wholly to one side of them all can stop none."""
    need(find_spec("embreex"), "casting rays needs `uv run --group heads pytest`")
    across = origins[:, :2]
    sides = np.hstack([points[:, :2] < across.min(axis=0), points[:, :2] > across.max(axis=0)]) @ (1, 2, 4, 8)
    first, second, third = sides[faces].T
    used, corners = np.unique(faces[first & second & third == 0], return_inverse=True)
    mesh = trimesh.Trimesh(points[used], corners.reshape(-1, 3), process=False)
    # The mesh's own caster waits for the garbage collector, and Embree crashes when too many are left.
    return type(mesh.ray)(mesh).intersects_any(origins, np.tile(direction, (len(origins), 1)))


@pytest.fixture(scope="module", params=bundled_people())
def anatomy(request, recipe):
    return Anatomy(request.param, recipe)


def test_four_small_valid_heads(shared):
    paths = sorted(bundled("rigs").glob("*.glb"))
    assert len(paths) == 4 and all(path.stat().st_size < 12e6 for path in paths)
    validate_gltf(shared, *paths)


def test_it_has_arkits_52_shapes(anatomy):
    arkit = {name + side for name in SIDED.split() for side in ("Left", "Right")} | set(SINGLE.split())
    assert len(arkit) == 52 and arkit <= set(anatomy.character.mapping.names)
    assert len(set(map(plain_name, anatomy.character.mapping.names))) == len(anatomy.character.mapping.names)


@pytest.mark.parametrize("blink", [0, 0.3, 0.75, 1])
def test_no_eyeball_comes_through_a_lid(anatomy, blink):
    skin, balls = anatomy.vertices("skin"), list(anatomy.eyeballs())
    # The rims of the lids run into the eyeball on purpose, to leave no gap.
    outer = [skin[np.linalg.norm(anatomy.rest[skin] - centre, axis=1) > radius + 0.6] for centre, radius in balls]
    for mix in MIXES if blink else MIXES + PLAYED:
        points = anatomy.posed({"blink": blink} | mix)
        for (centre, radius), lid in zip(balls, outer, strict=True):
            assert np.linalg.norm(points[lid] - centre, axis=1).min() > radius, mix


def test_a_blink_closes_the_eyes_in_any_emotion(anatomy):
    grid = np.mgrid[-0.9:0.9:31j, -0.6:0.6:121j].reshape(2, -1).T
    grid = grid[np.hypot(*grid.T) < 0.98]
    cap = np.column_stack([grid, np.sqrt(1 - (grid**2).sum(axis=1))])
    surface = np.vstack([centre + cap * (radius - 0.3) for centre, radius in anatomy.eyeballs()])
    assert not blocked(anatomy.rest, anatomy.faces["skin"], surface, (0, 0, 1)).all()
    for mix in MIXES:
        assert blocked(anatomy.posed(mix | {"blink": 1}), anatomy.faces["skin"], surface, (0, 0, 1)).all(), mix


def test_no_tooth_comes_through_a_lip(anatomy):
    faces, teeth = anatomy.faces["skin"], anatomy.vertices("teeth", "gums", "tongue")
    centres = anatomy.rest[faces].mean(axis=1)
    outside = faces[~blocked(anatomy.rest, faces, centres + np.array([0, 0, 0.1]), (0, 0, 1)) & (centres[:, 2] > -45)]
    outside = outside[anatomy.rest[outside[:, 0], 1] < anatomy.rest[teeth, 1].max() + 20]
    assert blocked(anatomy.rest, outside, anatomy.rest[teeth] + np.array([0, 0, 14]), (0, 0, -1)).any()
    for mix in MIXES + PLAYED:
        points = anatomy.posed(mix)
        # A gaping jaw turns the chin's underside backward, behind teeth that are well inside it.
        first, second, third = points[outside.T, :2]
        (x, y), (u, v) = (second - first).T, (third - first).T
        assert not blocked(points, outside[x * v > y * u], points[teeth], (0, 0, -1)).any(), mix


def test_the_tongue_stays_above_the_chin(anatomy):
    faces, inside, upright = anatomy.faces["skin"], anatomy.vertices("gums", "tongue"), [0, 2, 1]
    rest = anatomy.rest[:, upright]
    centres = rest[faces].mean(axis=1)
    low = centres[:, 2] < rest[anatomy.marks["lower_lip"], 2].min() - 22
    underside = faces[low & ~blocked(rest, faces, centres - np.array([0, 0, 0.1]), (0, 0, -1))]
    assert blocked(rest, underside, rest[inside] - np.array([0, 0, 30]), (0, 0, 1)).any()
    for mix in ({"au27": 0.5}, {"au27": 1}, {"au27": 1, "joy": 1}, {"au27": 1, "fear": 1}, {"au17": 1}):
        points = anatomy.posed(mix)[:, upright]
        assert not blocked(points, underside, points[inside], (0, 0, 1)).any(), mix


@pytest.mark.parametrize("out", [0.6, 1])
def test_the_tongue_comes_out_between_the_lips(anatomy, out):
    tongue, skin = anatomy.vertices("tongue"), anatomy.faces["skin"]
    for jaw in (0, 0.15, 0.4, 0.7):
        points = anatomy.posed({"shape.tongueOut": out, "shape.jawOpen": jaw})
        upper, lower = (points[anatomy.marks[name]] for name in ("upper_lip", "lower_lip"))
        tip = points[tongue[points[tongue, 2].argmax()]]
        middle = len(lower) // 2
        assert not blocked(points, skin, tip[None], (0, 0, 1)).any(), jaw
        assert tip[2] > lower[middle, 2], jaw
        passing = points[tongue[(np.abs(points[tongue] - lower[middle])[:, [0, 2]] < 5).all(axis=1)]]
        assert lower[middle, 1] < passing[:, 1].mean() < upper[:, 1].max(), jaw


def test_a_laugh_hides_the_lower_teeth_and_narrows_the_eyes(anatomy):
    points, teeth = anatomy.posed({"joy": 1}), anatomy.vertices("teeth")
    teeth = teeth[np.abs(anatomy.rest[teeth, 0]) < 8]
    on_jaw = points[teeth, 1] < anatomy.rest[teeth, 1] - 1
    assert points[teeth[on_jaw], 1].max() < points[anatomy.marks["lower_lip"], 1].min() + 2.5
    laughing, resting = (anatomy.gap(each, "upper_lid_left", "lower_lid_left").max() for each in (points, anatomy.rest))
    assert 0.3 < laughing / resting < 0.6


def test_no_gap_shows_between_the_front_teeth(anatomy):
    teeth = anatomy.rest[anatomy.vertices("teeth")]
    front = teeth[teeth[:, 2].argmax()]
    rays = np.column_stack([np.linspace(-18, 18, 721), np.full((721, 2), front[1:] + np.array([0, 1]))])
    assert blocked(anatomy.rest, anatomy.faces["teeth"], rays, (0, 0, -1)).all()


def test_lips_and_lids_do_not_cross(anatomy):
    for mix in MIXES:
        points = anatomy.posed(mix)
        assert anatomy.gap(points, "upper_lip", "lower_lip").min() > -0.3, mix
        for side in ("left", "right"):
            assert anatomy.gap(points, f"upper_lid_{side}", f"lower_lid_{side}").min() > -0.3, mix


def test_brows_stay_apart_and_above_the_eyes(anatomy):
    for mix in MIXES:
        points = anatomy.posed(mix)
        assert np.diff(points[anatomy.marks["brows"], 0]).min() > 2, mix
        assert min(anatomy.gap(points, "brows", f"upper_lid_{side}").min() for side in ("left", "right")) > 1, mix
