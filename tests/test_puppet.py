"""The puppet stays whole in every emotion, word, gesture and viseme."""

from importlib.util import find_spec
from itertools import combinations

import numpy as np
import pytest
import trimesh

from emoticon_app import Take
from emoticon_app.channels.layout import LEAD, STANDARD
from emoticon_app.channels.names import ARKIT_SHAPES, EMOTIONS, VISEMES
from emoticon_app.emotion.plutchik import WORDS
from emoticon_app.files import bundled
from emoticon_app.formats.rigs.character import open_character
from emoticon_app.formats.rigs.names import PUPPET
from emoticon_app.gestures.table import BUNDLED
from emoticon_app.performance.evaluate import evaluate
from emoticon_app.render.headless import Studio
from emoticon_app.rig.retarget import retarget
from tests.support.commands import validate_gltf
from tests.support.faces import figure
from tests.support.needs import need

_random = np.random.default_rng(3)
FEELINGS = [
    {},
    *({emotion: level} for emotion in EMOTIONS for level in (0.5, 1)),
    *(dict.fromkeys(pair, 1) for pair in combinations(EMOTIONS, 2)),
    *(word | {"fuse": 1} for word in WORDS.values()),
]
STRONG = [{}, *({emotion: 1} for emotion in EMOTIONS)]
GESTURES = [
    {channel: float(take.sample(channel, [at])[0]) for channel in take.channels if channel in STANDARD}
    | STRONG[_random.integers(len(STRONG))]
    for take in (Take().gesture(name, hold=1) for name in BUNDLED)
    for at in take.duration * np.array([0.2, 0.4, 0.6])
]
GLANCES = [
    feeling | {"blink": blink, "gaze.x": _random.uniform(-1, 1), "gaze.y": up}
    for feeling in STRONG
    for blink in (0, 0.4, 0.8)
    for up in (-1, 1)
]
SPEECH = [feeling | {viseme: 1} for viseme in VISEMES for feeling in STRONG]


class Puppet:
    """Positions in millimetres."""

    def __init__(self, recipe):
        self.character, self._recipe = open_character(PUPPET), recipe
        extras = [each["extras"] for each in self.character.document.json["meshes"][0]["primitives"]]
        self.faces = {each["part"]: part.triangles for each, part in zip(extras, self.character.rig.parts, strict=True)}
        self.marks = {
            name: np.add(vertices, self.faces[each["part"]].min())
            for each in extras
            for name, vertices in each.get("landmarks", {}).items()
        }
        self.rest = self.character.rig.positions * 1000
        # A seam in the felt repeats some vertices.
        lips = (self.marks[name] for name in ("upper_lip", "lower_lip"))
        self.lips = [lip[np.unique(self.rest[lip, 0], return_index=True)[1]] for lip in lips]

    def posed(self, mixes):
        rows = np.stack([STANDARD.row(mix)[LEAD] for mix in mixes])
        for mix, weights in zip(mixes, retarget(evaluate(rows, self._recipe), self.character.mapping), strict=True):
            yield mix, self.character.rig.posed(weights) * 1000

    def vertices(self, *parts):
        return np.unique(np.concatenate([self.faces[part] for part in parts]))

    def gaps(self, points):
        return points[self.lips[0], 1] - points[self.lips[1], 1]


def blocked(points, faces, origins, forward):
    need(find_spec("embreex"), "casting rays needs `uv run --group heads pytest`")
    used, corners = np.unique(faces, return_inverse=True)
    mesh = trimesh.Trimesh(points[used], corners.reshape(-1, 3), process=False)
    return mesh.ray.intersects_any(origins, np.tile((0, 0, forward), (len(origins), 1)))


@pytest.fixture(scope="module")
def puppet(recipe):
    return Puppet(recipe)


def test_it_is_small_and_valid_and_has_a_neck_and_shoulders(puppet, head, shared):
    path, rig = bundled(f"rigs/{PUPPET}.glb"), puppet.character.rig
    validate_gltf(shared, path)
    assert path.stat().st_size < 7e6
    assert sum(map(len, puppet.faces.values())) < sum(len(part.triangles) for part in head.rig.parts)
    assert {"neck", "head", "shoulder.left", "arm.right"} <= rig.skeleton.shouldered.nodes.keys()


def test_each_of_arkits_shapes_moves_it_in_a_way_of_its_own(puppet):
    rig = puppet.character.rig
    moves = np.stack([(rig.posed(np.equal(rig.shape_names, name)) - rig.positions).ravel() for name in ARKIT_SHAPES])
    assert np.abs(moves).max(axis=1).min() > 0.002
    moves /= np.linalg.norm(moves, axis=1, keepdims=True)
    assert np.triu(moves @ moves.T, 1).max() < 0.95


def test_no_eye_comes_through_a_lid(puppet):
    eyes, lids = puppet.vertices("eyes", "catchlights"), puppet.faces["lids"]
    # The rim of a lid runs into the eye on purpose, to leave no gap.
    lids = lids[~np.isin(lids, puppet.marks["rims"]).any(axis=1)]
    assert blocked(puppet.rest, lids, puppet.rest[eyes] + np.array([0, 0, 6]), -1).any()
    for mix, points in puppet.posed(FEELINGS + GESTURES + GLANCES):
        through = blocked(points, lids, points[eyes], -1)
        assert not through.any() or blocked(points, puppet.faces["skin"], points[eyes[through]], 1).all(), mix


def test_a_blink_shuts_the_eyes_in_any_feeling(puppet):
    eyes, covers = puppet.faces["eyes"], np.vstack([puppet.faces["lids"], puppet.faces["skin"]])
    covers = covers[puppet.rest[covers, 2].min(axis=1) > 30]
    assert not blocked(puppet.rest, covers, puppet.rest[eyes].mean(axis=1), 1).all()
    for mix, points in puppet.posed([each | {"blink": 1} for each in FEELINGS]):
        assert blocked(points, covers, points[eyes].mean(axis=1), 1).all(), mix


def test_no_tooth_or_tongue_comes_through_a_lip(puppet):
    skin, inner = puppet.faces["skin"], puppet.vertices("teeth", "tongue")
    outside = skin[puppet.rest[skin, 2].min(axis=1) > 15]
    outside = outside[~blocked(puppet.rest, skin, puppet.rest[outside].mean(axis=1) + np.array([0, 0, 0.1]), 1)]
    assert blocked(puppet.rest, outside, puppet.rest[inner] + np.array([0, 0, 8]), -1).any()
    for mix, points in puppet.posed(FEELINGS + GESTURES + SPEECH):
        assert not blocked(points, outside, points[inner], -1).any(), mix
        assert puppet.gaps(points).min() > -0.4, mix


def test_no_lid_hangs_over_the_mouth(puppet):
    for mix, points in puppet.posed(FEELINGS):
        assert not blocked(points, puppet.faces["lids"], points[puppet.lips[0]], 1).any(), mix


def test_the_muzzle_stands_well_ahead_of_the_eyes(puppet):
    muzzle, eyes = (puppet.rest[puppet.vertices(part), 2].max() for part in ("skin", "catchlights"))
    assert muzzle - eyes > 25


def test_m_b_and_p_shut_the_lips_in_any_feeling(puppet):
    for mix, points in puppet.posed([each | {"viseme.pp": 1} for each in FEELINGS]):
        assert np.abs(puppet.gaps(points)).max() < 0.5, mix
    assert all(puppet.gaps(points).max() > 18 for _, points in puppet.posed([{"viseme.aa": 1}]))


def test_the_ears_show_feeling_and_keep_still_in_speech(puppet):
    ears = puppet.vertices("ears")
    tip = ears[(puppet.rest[ears] @ (1, 1, 0)).argmax()]
    rise = {next(iter(mix)): points[tip, 1] - puppet.rest[tip, 1] for mix, points in puppet.posed(STRONG[1:])}
    assert rise["surprise"] > 15 > 0 > rise["anger"] > rise["fear"] > rise["sadness"] and rise["sadness"] < -100
    for mix, points in puppet.posed([{viseme: 1} for viseme in VISEMES]):
        assert np.abs(points - puppet.rest)[ears].max() < 0.5, mix


def test_tears_blush_and_pallor_show(puppet, recipe):
    with Studio([puppet.character.rig], (100, 100)) as studio:
        plain, *others = (
            np.asarray(studio.picture([figure(puppet.character, recipe, mix)]), float)
            for mix in ({}, {"tears": 1}, {"blush": 1}, {"blush": -1})
        )
    tears, blush, pallor = (each - plain for each in others)
    assert (tears[..., 2] > 30).sum() > 8 and (blush[..., 1] < -15).sum() > 400 and (pallor[..., 2] > 15).sum() > 400


def test_a_breath_swells_the_tummy(puppet):
    body = puppet.vertices("body")
    empty, full = (
        points[body, 2].max() for _, points in puppet.posed([{"idle": 1, "life.breath": n} for n in (-1, 1)])
    )
    assert full - empty > 7
