"""The bundled people's hair, clothes and bodies hold together as they move, and leave the face alone."""

from fractions import Fraction
from importlib.util import find_spec
from itertools import product

import numpy as np
import pytest
import trimesh

from emoticon_app.formats.rigs.character import open_character
from emoticon_app.formats.rigs.gltf.document import read_document
from emoticon_app.formats.rigs.gltf.writer import self_contained
from emoticon_app.offline.exporting.formats import export
from emoticon_app.offline.exporting.job import ExportJob
from emoticon_app.offline.frames import Frames
from emoticon_app.rig.staging import placements
from emoticon_app.rig.structure.skeleton import STILL
from tests.support.faces import figure, rising_take
from tests.support.needs import need

# The middle's height and the picture's, from which shows measure their shots.
PORTRAITS = {"ada": (-0.0105, 0.2957), "kofi": (-0.0236, 0.3276), "mei": (-0.0192, 0.2834)}
MOVES = [
    {"head.yaw": yaw, "head.pitch": pitch, "head.roll": roll, "shoulders": shoulders}
    for (yaw, pitch, roll), shoulders in product([(1, 0, 0), (0, 1, 0), (0, 0, 1), (-0.8, -1, -0.6)], (-1, 1))
]


class Person:
    def __init__(self, name):
        self.name, self.character = name, open_character(name)
        self.rig, content = self.character.rig, self.character.document.json
        primitives = content["meshes"][0]["primitives"]
        names = [content["materials"][each["material"]]["name"] for each in primitives]
        self.faces = {name: part.triangles for name, part in zip(names, self.rig.parts, strict=True)}
        self.marks = primitives[0]["extras"]["landmarks"]

    def posed(self, recipe, channels):
        pose = figure(self.character, recipe, channels)
        return self.rig.skeleton.shouldered.bent(self.rig.posed(pose.weights), pose.turns, pose.shoulders)

    def blocked(self, points, parts, origins, directions):
        need(find_spec("embreex"), "casting rays needs `uv run --group heads pytest`")
        mesh = trimesh.Trimesh(points, np.vstack([self.faces[part] for part in parts]), process=False)
        starts = np.repeat(origins, len(directions), axis=0)
        # A caster of our own is freed at once; Embree crashes when many wait for the garbage collector.
        return type(mesh.ray)(mesh).intersects_any(starts, np.tile(directions, (len(origins), 1)))


@pytest.fixture(scope="module")
def people():
    return {name: Person(name) for name in PORTRAITS}


@pytest.fixture(params=PORTRAITS)
def person(request, people):
    return people[request.param]


def test_the_portrait_stays_and_holds_all_of_the_hair(person):
    middle, height = person.rig.portrait
    assert (middle[1], height) == pytest.approx(PORTRAITS[person.name], abs=1e-4)
    assert person.rig.positions[person.faces["hair"], 1].max() < middle[1] + 0.485 * height


@pytest.mark.parametrize("stated", [[0, 0, 0, -0.3], [0, 0, 0], [0, 0, 0, "tall"]])
def test_a_stated_portrait_that_does_not_fit_is_ignored(people, tmp_path, stated):
    writer = self_contained(people["ada"].character.document)
    writer.json["scenes"] = [{"nodes": [0], "extras": {"emoticon": {"portrait": stated}}}]
    with (tmp_path / "a.glb").open("wb") as file:
        writer.write(file)
    middle, height = open_character(str(tmp_path / "a.glb")).rig.portrait
    assert abs(middle[1]) < 0.03 and 0.25 < height < 0.4


def test_it_keeps_to_its_budget(person):
    assert sum(map(len, person.faces.values())) < 48_700
    assert len(person.faces["wisps"]) < 1000


def test_hair_turns_with_the_head_as_one(person):
    assert person.rig.skeleton.weights[np.vstack([person.faces["hair"], person.faces["wisps"]]), 1].min() == 1


def test_a_collar_stays_behind_when_the_head_turns(person):
    assert person.rig.skeleton.weights[person.faces["clothes"], 1].max() < 0.9


def test_hair_covers_neither_brows_nor_eyes(person, recipe):
    lines = np.concatenate([person.marks[name] for name in ("brows", "upper_lid_left", "upper_lid_right")])
    for channels in ({}, {"surprise": 1}, {"fear": 1}):
        points = person.posed(recipe, channels)
        assert not person.blocked(points, ["hair"], points[lines], [(0, 0, 1), (0.2, 0, 1), (-0.2, 0, 1)]).any()


def test_the_neck_stays_in_its_collar(person, recipe):
    """The skin's lower edge is never seen from anywhere level with it or above."""
    edges = np.sort(trimesh.geometry.faces_to_edges(person.faces["skin"]), axis=1)
    place = np.unique(person.rig.positions.round(6), axis=0, return_inverse=True)[1]
    _, first, counts = np.unique(np.sort(place[edges], axis=1), axis=0, return_index=True, return_counts=True)
    rim = np.unique(edges[first[counts == 1]])
    rim = rim[person.rig.positions[rim, 1] < -0.11]
    assert len(rim) > 30
    around = [(np.sin(turn), up, np.cos(turn)) for turn in np.arange(8) * np.pi / 4 for up in (0, 0.6)]
    for channels in MOVES:
        points = person.posed(recipe, channels)
        assert person.blocked(points, ["clothes", "skin", "hair"], points[rim] - (0, 2e-4, 0), around).all(), channels


def test_a_shrug_lifts_the_arms_whole_and_leaves_the_legs(person):
    x, y, _ = person.rig.positions.T
    moved = person.rig.skeleton.shouldered.bent(person.rig.positions, STILL, 1) - person.rig.positions
    hanging = moved[(y < -0.62) & (moved[:, 1] > 0) & (x > 0)]
    assert len(hanging) > 100 and np.ptp(hanging, axis=0).max() < 1e-4 and hanging[0, 1] > 0.03
    assert not moved[(y < -0.6) & (np.abs(x) < 0.13) | (y < -0.95)].any() and y.min() < -1.3


@pytest.mark.parametrize("view", ["side-by-side", "facing"])
def test_two_stand_clear_of_each_other_in_a_wide_shot(people, view):
    rigs = [people["kofi"].rig, people["mei"].rig]

    def gap(zoom):
        left, right = (
            rig.positions @ at[0, :3] + at[0, 3] for rig, at in zip(rigs, placements(rigs, view, zoom), strict=True)
        )
        return right.min() - left.max()

    assert gap(3) == gap(1) < gap(0.8) and 0 < gap(0.4) == gap(0.1)


def test_two_in_one_file_stand_clear_of_each_other(people, recipe, tmp_path):
    lead, partner = people["kofi"], people["mei"]
    frames, path = Frames(rising_take(recipe, ticks=9), Fraction(30)), tmp_path / "two.glb"
    export(ExportJob(frames, lambda: lead.character, path, open_partner=lambda: partner.character, view="side-by-side"))
    stands = {each.get("name"): each for each in read_document(path).json["nodes"]}
    left, right = (
        person.rig.positions @ stands[name]["matrix"][:12:4] + stands[name]["matrix"][12]
        for person, name in ((lead, "Lead"), (partner, "Partner"))
    )
    assert left.max() < right.min()


def test_a_shoulder_slopes_into_its_sleeve_with_no_notch(person):
    corners = person.rig.positions[person.faces["clothes"]]
    edges = np.linspace(corners, np.roll(corners, 1, axis=1), 30).reshape(-1, 3)
    outline = np.array([edges[np.abs(edges[:, 0] - x) < 0.002, 1].max() for x in np.arange(0.1, 0.18, 0.004)])
    assert (outline - np.minimum.accumulate(outline)).max() < 0.001
