from dataclasses import replace

import numpy as np
import pytest

from emoticon_app.formats.rigs.character import open_character
from emoticon_app.render.headless import Studio
from emoticon_app.render.quality import QUALITIES
from tests.support.faces import figure

SIZE = 256


def shot(studio, *rig_poses):
    return np.asarray(studio.picture(rig_poses, (0.165, 0.18, 0.21, 1)), int)


def changed(one, other):
    return np.abs(one - other).max(axis=2) > 12


@pytest.mark.parametrize("name", ["ada", "kofi", "mei"])
def test_signs_read_on_every_skin(opengl, recipe, name):
    character = open_character(name)
    rest = figure(character, recipe, {})
    with Studio([character.rig], (SIZE, SIZE), QUALITIES["low"]) as studio:
        plain, red, pale = (shot(studio, replace(rest, blush=each)) for each in (0, 1, -1))
        welling, running, streaming = (shot(studio, replace(rest, tears=each)) for each in (0.3, 0.6, 1))
        raised, slumped = (shot(studio, replace(rest, shoulders=each)) for each in (1, -1))
        assert np.array_equal(shot(studio, rest), plain)

    redness = [np.subtract(*each[125:145, 90:110, :2].mean(axis=(0, 1))) for each in (pale, plain, red)]
    assert np.diff(redness).min() > 8

    lowest = [np.flatnonzero(changed(each, plain).any(axis=1)).max() for each in (welling, running, streaming)]
    assert lowest[0] < 0.52 * SIZE and np.diff(lowest).min() > 10
    cheeks = changed(streaming, plain)[140:]
    assert (cheeks & cheeks[:, ::-1]).sum() < 0.5 * cheeks.sum() and not changed(streaming, plain)[:90].any()

    bodies = [(each != each[0, 0]).any(axis=2) for each in (slumped, plain, raised)]
    assert np.diff([each[200:].sum() for each in bodies]).min() > 300
    crowns = [each.any(axis=1).argmax() for each in bodies]
    assert crowns[0] > crowns[1] + 4 < crowns[2]


def test_tears_stay_on_the_skin_as_it_moves(opengl, head, recipe):
    rest = figure(head, recipe, {})
    turned = figure(head, recipe, {"head.yaw": 0.4})
    with Studio([head.rig], (SIZE, SIZE), QUALITIES["low"]) as studio:
        wet = [changed(shot(studio, replace(each, tears=1)), shot(studio, each))[140:] for each in (rest, turned)]
    assert np.nonzero(wet[1])[1].min() > np.nonzero(wet[0])[1].min() + 8


def test_two_on_stage_have_their_own_and_nothing_is_compiled_at_the_first_tear(opengl, head, recipe, monkeypatch):
    rest = figure(head, recipe, {})
    with Studio([head.rig] * 2, (SIZE, SIZE // 2), QUALITIES["low"], live=True) as studio:
        first, plain = shot(studio, rest, rest), shot(studio, rest, rest)
        monkeypatch.delattr(type(studio.context), "program")
        moved = changed(shot(studio, rest, replace(rest, tears=1, blush=1, shoulders=1)), plain)
    assert np.array_equal(first, plain)
    assert moved[:, SIZE // 2 :].sum() > 500 and not moved[:, : SIZE * 3 // 8].any()  # an arm crosses the middle


@pytest.mark.parametrize("sign", ["tears", "blush", "shoulders"])
def test_a_sign_alone_is_worth_a_new_frame(head, recipe, sign):
    assert not figure(head, recipe, {sign: 0.05}).same_as(figure(head, recipe, {}))
