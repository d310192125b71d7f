"""Ways to feel an emotion, and what was stored before there were any."""

import json
import shutil
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from emoticon_app.channels.names import EMOTIONS
from emoticon_app.errors import EmoticonError
from emoticon_app.facs.expressions import DETAILS, ExpressionTable
from emoticon_app.facs.pose import named_units
from emoticon_app.facs.recipe import Recipe
from emoticon_app.formats.native.rated_sets import bundled_ratings_path, load_pool, load_pools, own_ratings_path
from emoticon_app.formats.native.take_file import read_take
from emoticon_app.offline.sampling import variant_channels
from emoticon_app.performance.evaluate import pose_of
from emoticon_app.tables import read_table
from emoticon_app.variety.pool import way_of
from emoticon_app.variety.space import NO_WAY, features_of
from tests.support.commands import succeed_here

V1, V2 = (Path(__file__).parents[1] / "samples" / version for version in ("v1", "v2"))


def in_way(recipe, emotion, way, level=1, **more):
    axis = DETAILS + 1 + list(recipe.table.feelings[emotion].ways).index(way)
    return pose_of({emotion: level, "variety": 1, f"variant.{emotion}.{axis}": 1} | more, recipe)


def test_a_way_takes_the_place_of_the_plain_face_and_posture(recipe):
    way, pose = recipe.table.feelings["anger"].ways["seething"], in_way(recipe, "anger", "seething")
    assert named_units(pose.units).keys() == way.face.keys()
    assert np.degrees(pose.head) == pytest.approx([0, way.posture["pitch"], 0], abs=1e-3)
    assert not in_way(recipe, "anger", "seething", posture=0).head.any()


def test_annoyance_does_not_shout(recipe):
    mild, intense = (named_units(in_way(recipe, "anger", "shouting", level).units)["au26"] for level in (0.3, 1))
    assert mild < 0.06 and intense > 0.5


@pytest.mark.parametrize("emotion", EMOTIONS)
def test_ways_differ_and_grow_from_nothing_without_a_pop(recipe, emotion):
    ways = recipe.table.feelings[emotion].ways
    for one, other in combinations([in_way(recipe, emotion, way) for way in ways], 2):
        assert np.abs(one.units - other.units).max() > 0.18
        assert np.degrees(np.abs([*(one.head - other.head), one.lean - other.lean]).max()) > 4
    levels = np.linspace(0, 1, 51)
    plain = np.array([pose_of({emotion: level}, recipe).units for level in levels])
    for way in ways:
        faces = np.array([in_way(recipe, emotion, way, level).units for level in levels])
        assert not faces[0].any() and np.abs(np.diff(faces, axis=0)).max() <= max(np.diff(plain, axis=0).max(), 0.12)


@pytest.mark.parametrize("variety", [0.05, 0.6, 1])
def test_every_way_is_drawn_about_as_often_and_shown_on_the_sheet(pools, variety):
    random = np.random.default_rng(0)
    for pool in pools:
        assert np.bincount([way_of(pool.draw(variety, random)) for _ in range(200)], minlength=5).min() > 20
        assert [way_of(each) for each in pool.assortment(variety, 10, random)] == [*range(5)] * 2


def test_stored_details_make_the_face_that_they_made(recipe):
    """The figures are the first release's."""
    values = {"sadness": 0.7, "variety": 1} | variant_channels("sadness", np.array([-0.8, 0.5, -0.3, 0.9, 0]))
    face = {"au1": 0.6958, "au4": 0.5317, "au6": 0.3761, "au7": 0.2635, "au11": 0.0426, "au15": 0.8464}
    face |= {"au17": 0.0526, "au25": 0.2677, "au43": 0.3177}
    old_table = Recipe(read_table(ExpressionTable, V1 / "expressions.toml"), recipe.circumplex)
    for each in (recipe, old_table, read_take(V1 / "take.emotake").recipe):
        assert named_units(pose_of(values, each).units) == pytest.approx(face, abs=2e-4)
    assert named_units(pose_of(values | {"variant.sadness.6": 1}, old_table).units) == pytest.approx(face, abs=2e-4)


def test_a_table_of_version_1_plays_from_ratings_that_were_made_without_ways(caplog):
    table = read_table(ExpressionTable, V1 / "expressions.toml")
    for pool in load_pools("ada", table):
        assert list(pool.ways) == [NO_WAY] and np.abs(pool.variants).max() > 0.95
    assert not caplog.records
    with pytest.raises(EmoticonError, match=r"joy\.csv.*does not give joy, such as way\.laughing"):
        load_pool(bundled_ratings_path("joy"), "joy", features_of(table.feelings["joy"]))


def test_ratings_of_version_1_stay_points_among_the_details(recipe):
    (path := own_ratings_path("ada", "trust")).parent.mkdir(parents=True)
    shutil.copy(V1 / "ratings.csv", path)
    tables = recipe.table, read_table(ExpressionTable, V1 / "expressions.toml")
    now, then = (load_pools("ada", table)[1].variants for table in tables)
    assert not now[:, DETAILS:].any() and np.array_equal(now, then)


def test_a_table_and_ratings_of_version_2():
    trust = read_table(ExpressionTable, V2 / "expressions.toml").feelings["trust"]
    assert (trust.ways["serene"].peak, trust.ways["tender"].posture["roll"]) == ({"au43": 0.45}, 16)
    assert len(load_pool(V2 / "ratings.csv", "trust", features_of(trust)).ways) == 5


def test_a_broken_way_is_named(tmp_path):
    text = (V2 / "expressions.toml").read_text(encoding="utf-8")
    (path := tmp_path / "mine.toml").write_text(text.replace("ways.numb.face = { au1", "ways.numb.face = { au99"))
    with pytest.raises(EmoticonError, match=r"mine\.toml: feelings\.sadness\.ways\.numb\.face\.au99"):
        read_table(ExpressionTable, path)


def test_the_curve_of_a_bundled_set_is_measured_among_its_ways():
    assert json.loads(succeed_here("pvl", "sadness", "--target", "any", "--json"))["chosen"]["variety"] > 0.5
