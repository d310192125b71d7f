import gc
import weakref
from dataclasses import replace

import numpy as np
import pytest

from emoticon_app.facs.recipe import recipe_of
from emoticon_app.formats.rigs.character import open_character
from emoticon_app.render.headless import Studio
from emoticon_app.render.morph import Morpher
from emoticon_app.render.quality import QUALITIES
from emoticon_app.rig.structure.model import Part, Shape
from tests.support.faces import figure
from tools.heads.mesh import unit, vertex_normals


def test_all_shapes_at_once_with_normals_that_follow(scanned):
    rig, morpher = scanned.rig, Morpher(scanned.rig)
    weights = np.random.default_rng(0).uniform(0.05, 0.4, len(rig.shapes)).astype(np.float32)
    blended, changing = morpher.blend(weights), morpher.order[: morpher.changing]
    assert np.abs(blended[:, :3] - rig.posed(weights)[changing]).max() < 1e-6

    true = vertex_normals(rig.posed(weights) * 1000, np.concatenate([part.triangles for part in rig.parts]))[changing]
    followed, stale = (
        np.linalg.norm(unit(rows[: len(true), 3:6]) - true, axis=1) for rows in (blended, morpher.resting())
    )
    assert followed.mean() < stale.mean() / 5


@pytest.mark.parametrize("faces_at_the_pole", [3, 32, 33, 500])
def test_normals_are_exact_however_many_faces_meet(head, faces_at_the_pole):
    random, count = np.random.default_rng(1), faces_at_the_pole + 2
    positions, offsets = random.normal(size=(2, count, 3)).astype(np.float32)
    fan = np.array([[0, each, each + 1] for each in range(1, count - 1)])
    rig = replace(
        head.rig,
        positions=positions,
        normals=np.zeros_like(positions),
        detail=np.zeros((count, 4), np.float32),
        parts=(Part(fan, head.rig.parts[0].material),),
        shapes=(Shape("any", np.arange(count), offsets),),
        eyes=None,
    )
    morpher = Morpher(rig)
    normals = morpher.blend(np.ones(1, np.float32))[morpher.place, 3:6]
    assert normals == pytest.approx(vertex_normals(positions + offsets, fan), abs=1e-4)


@pytest.mark.parametrize("which", ["head", "scanned"])
def test_a_smile_changes_the_mouth_and_leaves_the_brow(request, opengl, recipe, which):
    character = request.getfixturevalue(which)
    with Studio([character.rig], (240, 240)) as studio:
        neutral, smile, again = (
            np.asarray(studio.picture([figure(character, recipe, channels)]), int) for channels in ({}, {"au12": 1}, {})
        )
    red, _, blue = neutral[100:140, 100:140].mean(axis=(0, 1))
    difference = np.abs(smile - neutral).max(axis=2)
    assert red > blue + 25 and np.array_equal(neutral, again)
    assert (difference[130:190] > 20).sum() > 150 > 10 * (difference[:85] > 20).sum()


def test_quality_levels_share_one_look(opengl, head, recipe):
    pictures = []
    for quality in QUALITIES.values():
        with Studio([head.rig], (240, 240), quality) as studio:
            pictures.append(np.asarray(studio.picture([figure(head, recipe, {"fear": 1})]), int))
    assert 0 < np.abs(pictures[0] - pictures[-1]).mean() < 2


def test_only_colour_is_copied_to_the_target_and_the_picture_is_the_same(opengl, head, recipe, monkeypatch):
    """macOS refuses to copy depth between unlike formats, which Mesa lets pass."""
    with Studio([head.rig], (96, 96)) as studio:
        really_copy, sources = studio.context.copy_framebuffer, []
        monkeypatch.setattr(
            studio.context, "copy_framebuffer", lambda to, source: sources.append(source) or really_copy(to, source)
        )
        drawn = bytes(studio.pixels([figure(head, recipe, {"joy": 1})]))
        assert [source.depth_attachment for source in sources] == [None]
        with studio.context:
            (whole := studio.context.simple_framebuffer((96, 96))).clear()
            really_copy(whole, studio._scene._canvas)
            assert whole.read(components=4) == drawn and len(set(drawn)) > 100


def test_a_rig_that_has_left_the_stage_is_freed_without_the_garbage_collector(opengl, recipe):
    gc.disable()
    try:
        character = open_character("tansy")
        with Studio([character.rig], (16, 16), None) as studio:
            studio.pixels([figure(character, recipe, {})])
        positions = weakref.ref(character.rig.positions)
        del character, studio
        assert positions() is None
    finally:
        gc.enable()


def test_opening_a_character_leaves_nothing_of_ours_to_the_garbage_collector():
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        character, recipe = open_character("tansy"), recipe_of("tansy")
        figure(character, recipe.partner, {"shape.jawOpen": 1})
        del character, recipe
        gc.collect()
        assert {type(each) for each in gc.garbage if type(each).__module__.startswith("emoticon_app")} == set()
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
