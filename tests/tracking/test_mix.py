from dataclasses import replace

import numpy as np
import pytest

from emoticon_app import Take
from emoticon_app.channels.events import Action, Arm, Seek, SetDesk
from emoticon_app.channels.layout import SECOND, column_of
from emoticon_app.channels.names import ARKIT_SHAPES, EMOTIONS
from emoticon_app.channels.tracked import FOUND, TRACKER_REGIONS, region_of_part
from emoticon_app.facs.recipe import Recipe
from emoticon_app.formats.native.take_file import read_take, write_take
from emoticon_app.formats.rigs.character import open_character
from emoticon_app.live.setup import Setup
from emoticon_app.live.show import Show
from emoticon_app.partner.settings import BY_HAND, Partner
from emoticon_app.performance.evaluate import evaluate, evaluate_together, pose_of
from emoticon_app.rig.retarget import retarget
from emoticon_app.takes.blinks import blinks_in
from emoticon_app.takes.clips import clip_of
from emoticon_app.takes.mix import mix
from emoticon_app.takes.take import Take as StoredTake
from emoticon_app.takes.take import layer_of_curves
from emoticon_app.tracking.settings import Tracker
from tests.support.engine import load
from tests.support.tracking import ARKIT, LOPSIDED, TURNED, face, shapes_of, watch


def use(engine, recipe, **settings):
    engine.use(Setup(recipe, Show(tracker=Tracker(**settings))))


def test_any_face_leaves_as_it_came_whatever_idle_life_does(engine, recipe):
    random = np.random.default_rng(0)
    faces = [
        face(random.uniform(-40, 40, 3), **dict(zip(ARKIT_SHAPES, random.random(52) ** 2, strict=True)))
        for _ in range(600)
    ]
    left = np.array([*shapes_of(watch(engine, faces, [SetDesk("idle", 1)]), recipe).values()]).T * ([1] * 54 + [-1])
    assert np.abs(left - faces)[40:].max() < 1e-5


@pytest.mark.parametrize("region", TRACKER_REGIONS)
def test_a_region_is_shared_out_alone(engine, recipe, region):
    seen = face(TURNED, **dict.fromkeys(ARKIT_SHAPES, 0.4))
    whole = shapes_of(watch(engine, [seen] * 40)[-1], recipe)
    half = shapes_of(watch(engine, [seen] * 150, [SetDesk(f"tracker.{region}", 0.5)])[-1], recipe)
    for part, value in whole.items():
        own = region_of_part(part if part in ARKIT_SHAPES else "head") == region
        assert half[part] == pytest.approx(value / (1 + own), abs=1e-4), part


def test_idle_life_has_the_regions_that_the_tracker_leaves(engine, recipe):
    events = [SetDesk("idle", 1), SetDesk("tracker.lids", 0)]
    shapes = shapes_of(watch(engine, [face()] * 1200, events)[60:], recipe)
    assert shapes["eyeBlinkLeft"].max() > 0.9 and np.ptp(shapes["yaw"]) == np.ptp(shapes["browInnerUp"]) == 0


@pytest.mark.parametrize("emotion", EMOTIONS)
def test_a_feeling_shows_but_lips_shut_in_speech_and_eyes_in_a_blink(engine, recipe, emotion):
    silent = shapes_of(watch(engine, [face()] * 200, [SetDesk(emotion, 1)])[-1], recipe)
    assert [*silent.values()][:52] == pytest.approx(ARKIT.values(pose_of({emotion: 1}, recipe))[:52], abs=1e-4)
    syllables = [face(jawOpen=jaw) for jaw in np.tile(0.2 - 0.2 * np.cos(np.linspace(0, 2 * np.pi, 30)), 4)]
    spoken = shapes_of(watch(engine, [*syllables, face(eyeBlinkLeft=1)]), recipe)
    assert spoken["jawOpen"][-15] > 0.38
    assert max(spoken[name][-1] for name in ("jawOpen", "mouthLowerDownLeft", "eyeWideLeft")) < 1e-4
    assert spoken["mouthUpperUpLeft"][-1] < 0.07 and spoken["eyeBlinkLeft"][-1] == pytest.approx(1)
    for name in ("browDownLeft", "browInnerUp", "eyeWideRight"):
        assert spoken[name][-1] == pytest.approx(silent[name], abs=1e-4)


def test_a_lost_face_fades_in_half_a_second_and_returns_without_a_jump(engine, recipe):
    one, other = face((30, 0, 0), jawOpen=1), face((-30, 0, 0), mouthSmileLeft=1)
    rows = watch(engine, [one] * 60 + [None] * 12 + [other] * 60 + [None] * 62 + [one] * 40)
    shapes = shapes_of(rows, recipe)
    assert max(np.abs(np.diff(shapes[name])).max() for name in ("jawOpen", "mouthSmileLeft", "yaw")) < 0.06
    assert shapes["mouthSmileLeft"][[131, 161, 192]] == pytest.approx([1, 0.5, 0], abs=0.01)
    assert rows[192, column_of(FOUND)] == 0 and shapes["jawOpen"][-1] == 1


def test_the_mirror_swaps_sides_without_a_jump(engine, recipe):
    before = watch(engine, [seen := face(TURNED, **LOPSIDED)] * 40)
    use(engine, recipe, mirror=True)
    shapes = shapes_of(np.vstack([before[-1:], watch(engine, [seen] * 40)]), recipe)
    moved = {name: round(float(curve[-1]), 2) for name, curve in shapes.items() if abs(curve[-1]) > 1e-4}
    assert moved == {
        "mouthSmileRight": 0.8, "eyeBlinkLeft": 0.9, "browOuterUpRight": 0.6, "jawRight": 0.3, "eyeLookOutRight": 0.5,
        "yaw": -0.35, "pitch": 0.17, "roll": -0.26,
    }  # fmt: skip
    assert np.abs(np.diff(shapes["yaw"])).max() < 0.04


def test_smoothing_takes_out_jitter_and_leaves_a_blink(engine, recipe):
    use(engine, recipe, smoothing=0.5)
    noise = np.repeat(np.random.default_rng(0).normal(0, 0.01, 90), 4)
    faces = [face((20 * each, 0, 0), browInnerUp=0.3 + each) for each in noise]
    shapes = shapes_of(watch(engine, [*faces, face(eyeBlinkLeft=1), face(eyeBlinkLeft=1), face()]), recipe)
    assert shapes["browInnerUp"][60:360].std() < 0.5 * noise.std()
    assert shapes["yaw"][60:360].std() < 0.5 * np.radians(20 * noise).std()
    assert shapes["eyeBlinkLeft"][360] > 0.99 and shapes["eyeBlinkLeft"][362] < 0.01


def test_the_face_is_a_layer_of_its_own_and_feelings_are_redone_over_it(engine, recipe, takes, tmp_path):
    faces = [face(TURNED, jawOpen=jaw, **LOPSIDED) for jaw in np.linspace(0, 1, 120)]
    live = watch(engine, faces, [SetDesk("anger", 1), SetDesk("tracker.head", 0.5), Action("record")])
    engine.tick([Action("stop")])
    (entry,) = takes.entries
    write_take(entry.take, tmp_path / "a.emotake")
    tracked, played = (take := read_take(tmp_path / "a.emotake")).layers
    assert (tracked.name, played.channels) == ("Tracked face", ("anger",))
    assert np.array_equal(mix(take.audible, np.arange(120))[:, 0], live)
    Take.open(tmp_path / "a.emotake").export(tmp_path / "a.csv", fps=120)
    assert Take.open(tmp_path / "a.csv").sample("tracked.jawOpen", [0.5]) == pytest.approx(faces[60][17], abs=1e-3)

    takes.choose(entry)
    takes.edit(entry, "Mute", replace(take, layers=(tracked, replace(played, muted=True))))
    load(engine, entry.take)
    watch(engine, [face(cheekPuff=1)] * 130, [Seek(0), Action("overdub"), SetDesk("joy", 1)])
    engine.tick([Action("stop")])
    assert [layer.channels for layer in entry.take.layers[2:]] == [("joy",)]

    load(engine, entry.take)
    watch(engine, [face(cheekPuff=1)] * 130, [Arm("tracker", True), Seek(0), Action("overdub")])
    engine.tick([Action("stop")])
    again = shapes_of(mix(entry.take.audible, 60)[0, 0], recipe)
    assert entry.take.layers[-1].name == "Tracked face 2" and (again["cheekPuff"], again["jawLeft"]) == (1, 0)


def test_a_cued_take_brings_its_face_in_place_of_the_performers(engine, recipe, takes):
    watch(engine, [face(jawOpen=0.5)] * 120, [Action("record")])
    watch(engine, [face(mouthSmileLeft=1)] * 40, [Action("stop")])
    engine.play_clip(clip_of(takes.entries[0].take, "line"))
    shapes = shapes_of(watch(engine, [face(mouthSmileLeft=1)] * 140), recipe)
    assert [shapes[name][[70, 139]].tolist() for name in ("jawOpen", "mouthSmileLeft")] == [[0.5, 0], [0, 1]]


def test_it_plays_a_partner_who_has_a_table_of_his_own(engine, recipe):
    recipe = Recipe(recipe.table, recipe.circumplex, recipe.table.changed(limits=()))
    engine.use(Setup(recipe, Show(partner=Partner(reacts=BY_HAND), tracker=Tracker(plays="partner"))))
    watch(engine, [face(tongueOut=1)] * 40)
    row = engine.tick().channels
    assert ARKIT.values(evaluate_together(row, recipe, 2))[:, 51] == pytest.approx([0, 1], abs=0.01)
    assert row[SECOND, column_of(FOUND)] > 0.99


def test_a_shows_mix_sets_the_desk_and_leaves_a_controllers_move_alone(engine, recipe):
    watch(engine, [face()], [SetDesk("tracker.eyes", 0.3)])
    use(engine, recipe, mix={"tracker.head": 0.2})
    assert [engine.tick().level(f"tracker.{name}") for name in ("head", "eyes")] == pytest.approx([0.2, 0.3])
    use(engine, recipe)
    assert engine.tick().level("tracker.head") == 1


@pytest.mark.parametrize("emotion", EMOTIONS)
def test_a_feeling_is_read_from_the_face_only_when_asked_for_and_can_be_exaggerated(engine, recipe, emotion):
    seen = face(**dict(zip(ARKIT_SHAPES, ARKIT.values(pose_of({emotion: 0.4}, recipe)), strict=False)))
    for amount in (0, 0.5, 1):
        read = evaluate(watch(engine, [seen] * 150, [SetDesk("tracker.feeling", amount)])[-1], recipe).emotions
        assert read == pytest.approx([0.8 * amount * (each == emotion) for each in EMOTIONS], abs=0.12)


def test_the_feeling_reaches_a_rig_of_whole_emotions(engine, recipe, shared):
    mapping = open_character(str(shared / "data/rigs/RobotExpressive.glb")).mapping
    seen = face(**dict(zip(ARKIT_SHAPES, ARKIT.values(pose_of({"sadness": 1}, recipe)), strict=False)))
    row = watch(engine, [seen] * 150, [SetDesk("tracker.feeling", 0.5)])[-1]
    assert dict(zip(mapping.names, retarget(evaluate(row, recipe), mapping), strict=True))["Sad"] > 0.85


def test_the_timeline_offers_the_blinks_of_whoever_has_the_lids(recipe):
    def blink_at(tick):
        return np.interp(np.arange(240), (tick - 8, tick, tick + 16), (0, 1, 0))

    curves = {FOUND: np.ones(240), "life.blink": blink_at(60), "tracked.eyeBlinkLeft": blink_at(160)}
    for lids, peaks in ((1, [160]), (0, [60])):
        take = StoredTake((layer_of_curves(curves | {"tracker.lids": np.full(240, lids)}),), recipe)
        assert [each.peak for each in blinks_in(take, 0, 240)] == peaks
