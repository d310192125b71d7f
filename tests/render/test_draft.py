from dataclasses import replace

import numpy as np
import pytest

from emoticon_app.formats.rigs.character import open_character
from emoticon_app.formats.rigs.gltf.reader import DRAFT
from emoticon_app.formats.rigs.gltf.writer import VERTEX_BUFFER, self_contained
from emoticon_app.formats.rigs.names import bundled_people
from emoticon_app.render.headless import Studio
from emoticon_app.render.morph import Morpher
from emoticon_app.render.quality import LOW_AT_REST, QUALITIES
from emoticon_app.render.shadow import ShadowMap
from tests.support.faces import figure


@pytest.mark.parametrize("name", bundled_people())
def test_the_draft_has_a_third_of_the_skins_triangles_and_looks_the_same(opengl, recipe, name):
    character = open_character(name)
    skin = character.rig.parts[0]
    assert len(skin.draft) < len(skin.triangles) / 3
    with Studio([character.rig], (400, 400), QUALITIES["low"]) as studio:
        for channels in ({"joy": 1, "head.yaw": 0.5}, {"anger": 1}, {"sadness": 1, "blink": 1}):
            pictures = []
            for draft in (True, False):
                studio.quality = replace(QUALITIES["low"], draft=draft)
                pictures.append(np.asarray(studio.picture([figure(character, recipe, channels)]), int))
            difference = np.abs(pictures[0] - pictures[1]).max(axis=2)
            assert 0 < difference.mean() < 1.25 and (difference > 40).mean() < 0.003


@pytest.mark.parametrize("spoil", [np.flip, lambda each: each + 1e6, np.negative])
def test_a_draft_that_another_program_has_spoilt_is_left_out(head, tmp_path, spoil):
    writer = self_contained(head.document)
    attributes = writer.json["meshes"][0]["primitives"][0]["attributes"]
    stated = head.document.array(attributes[DRAFT]).astype(np.float32)
    attributes[DRAFT] = writer.add_array(np.ascontiguousarray(spoil(stated)), VERTEX_BUFFER)
    with (path := tmp_path / "a.glb").open("wb") as file:
        writer.write(file)
    assert open_character(str(path)).rig.parts[0].draft is None


def test_a_heavy_rig_casts_no_shadow_at_the_lowest_quality_moving_or_at_rest(opengl, recipe, scanned):
    with Studio([scanned.rig], (120, 120)) as studio:
        means = []
        for studio.quality in (QUALITIES["low"], LOW_AT_REST, QUALITIES["medium"]):
            means.append(np.mean(studio.picture([figure(scanned, recipe, {})])))
    assert abs(means[0] - means[1]) < 0.5 and means[2] < means[1] - 2


def test_the_draft_blends_only_its_own_vertices_and_puts_them_where_the_whole_does(head):
    morpher = Morpher(head.rig)
    weights = np.random.default_rng(0).uniform(0, 0.1, len(head.rig.shapes)).astype(np.float32)
    whole, draft = morpher.blend(weights), morpher.blend(weights, draft=True)
    assert len(draft) < len(whole) / 2
    assert np.array_equal(np.delete(draft, [3, 4, 5], 1), np.delete(whole[: len(draft)], [3, 4, 5], 1))
    drawn = morpher.place[np.concatenate([morpher.casters, *(part.fewest_triangles for part in head.rig.parts)])]
    assert not ((drawn >= len(draft)) & (drawn < len(whole))).any()


@pytest.mark.parametrize("channel", ["head.yaw", "head.pitch", "jaw"])
def test_a_live_shadow_is_kept_through_slight_moves_and_nobody_sees_it(opengl, recipe, head, monkeypatch, channel):
    poses = [figure(head, recipe, {channel: step / 400}) for step in range(12)]
    casts, cast, pictures = [], ShadowMap.cast, []
    monkeypatch.setattr(ShadowMap, "cast", lambda *given, **named: (casts.append(live), cast(*given, **named)))
    for live in (True, False):
        with Studio([head.rig], (160, 160), QUALITIES["low"], live=live) as studio:
            pictures.append(np.array([studio.picture([each]) for each in poses], int))
    assert 1 < casts.count(True) <= 6 and casts.count(False) == 12
    difference = np.abs(pictures[0] - pictures[1]).max(axis=3)
    print(
        casts.count(True),
        difference.max(),
        difference.mean(axis=(1, 2)).max(),
        (difference > 8).mean(axis=(1, 2)).max(),
    )
    assert difference.mean(axis=(1, 2)).max() < 0.3 and (difference > 8).mean(axis=(1, 2)).max() < 0.002
