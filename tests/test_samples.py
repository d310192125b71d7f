"""One file of each stored format's each version. They are never rewritten: a new version adds a folder."""

import shutil
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from emoticon_app import Take
from emoticon_app.channels.targets import CUE_ID
from emoticon_app.facs.pose import named_units
from emoticon_app.facs.recipe import default_recipe
from emoticon_app.files import settings_folder
from emoticon_app.formats.media.audio import samples_of
from emoticon_app.formats.native.journal import read_journal
from emoticon_app.formats.native.partner_model import read_model
from emoticon_app.formats.native.ratings_csv import read_ratings
from emoticon_app.formats.native.take_file import read_take
from emoticon_app.inputs.profiles import load_profiles
from emoticon_app.live.show import read_show, write_show
from emoticon_app.offline.exporting.memory import options_of, was_named_here
from emoticon_app.partner.network import NetworkReaction
from emoticon_app.partner.rules import load_rules
from emoticon_app.performance.evaluate import evaluate
from emoticon_app.rig.mapping import OwnMapping
from emoticon_app.rig.naming.shape_names import load_shape_table
from emoticon_app.tables import read_table
from emoticon_app.takes.chunks import joined
from emoticon_app.takes.mix import mix, sample
from emoticon_app.workspace.posing.stored_pose import StoredPose
from emoticon_app.workspace.show.running_record import read_record

V1, V2 = (Path(__file__).parent / "samples" / version for version in ("v1", "v2"))


def test_a_take_opens_whole_and_makes_the_same_face():
    take = read_take(V1 / "take.emotake")
    face = named_units(evaluate(mix(take.audible, 60)[0, 0], take.recipe).units)
    assert face == pytest.approx({"au6": 0.4594, "au12": 0.7083, "au25": 0.6593, "au26": 0.1414}, abs=2e-4)
    base, patch = take.layers
    assert (base.keyed["joy"].keys[:, :2].tolist(), patch.start, patch.replaces) == (
        [[0, 0], [120, 1]],
        30,
        {"partner.fear"},
    )
    assert (take.markers[0].text, take.starred, next(samples_of(take.sound, channels=1))[99, 0]) == ("é", True, 500)


def test_a_journal_a_model_and_ratings():
    opening, (chunk,) = read_journal(V1 / "recording.journal")
    assert (opening.start, opening.replaces, chunk.values.sum()) == (5, {"joy"}, 3)
    reaction = NetworkReaction(read_model(V1 / "model.emopartner"))
    assert [reaction.advance(np.ones(8, np.float32)) for _ in range(120)][-1] == pytest.approx(0.18519, abs=1e-4)
    assert read_ratings(V1 / "ratings.csv").points.shape == (58, 5)


def test_a_show_and_a_mapping():
    show = read_show(V1 / "show.emoshow")
    assert (show.rigs, show.cues[0].fade, show.outputs.livelink) == (["mei", "kofi"], 2, "127.0.0.1")
    assert show.controls.of("Box").bindings[0].value_at(0) == 1
    assert read_table(OwnMapping, V1 / "rig.glb.mapping.toml").shapes["Grin"].gains == {"au12.left": 2}
    newer = read_table(OwnMapping, V1.with_name("v2") / "rig.glb.mapping.toml")
    assert newer.shapes["Grin"].gains == {"au12.left": 2} and (newer.anatomy.front, newer.anatomy.zoom) == ("-z", 1.5)


def test_a_settings_folder(home):
    bundled_ways = len(load_shape_table().controls["au12"])
    shutil.copytree(V1, home)
    assert default_recipe().table.feelings["joy"].mild["au12"] == 0.55 and load_rules()["oppose"]["anger"] == {
        "fear": 1
    }
    assert len(load_profiles()["mine"].bindings) == 67 and len(load_shape_table().controls["au12"]) == bundled_ways + 1


def test_a_control_learned_for_a_cue_in_version_1_follows_that_cue(tmp_path):
    text = (V1 / "show.emoshow").read_text(encoding="utf-8").replace('target = "fear"', 'target = "cue.1"')
    (path := tmp_path / "a.emoshow").write_text(text, encoding="utf-8")
    write_show(show := read_show(path), path)
    assert show.controls.of("Box").bindings[0].target == CUE_ID + show.cues[0].id and read_show(path) == show


def test_a_version_2_take():
    take = read_take(V2 / "take.emotake")
    assert (take.transcript, take.rig, take.rate) == ("Héllo there", "kofi", Fraction(30000, 1001))
    assert (take.markers[0].text, take.starred, next(samples_of(take.sound, channels=1))[99, 0]) == ("é", True, 500)
    base, clips = take.layers
    assert list(base.keyed) == ["joy"] and base.keyed["joy"].keys[:, 4].tolist() == [0, 0, 1, 2, 3, 0]
    joy = sample(take.audible, [15, 75, 90.5, 105, 149, 150], ["joy"])[:, 0]
    assert joy == pytest.approx([0.15, 0.4299, 0.2, 0.3966, 0.6, 1], abs=1e-4)
    assert sample(take.audible, 60, ["fear", "shape.tongueOut"]).tolist() == [[0.25, -0.25]]
    assert [clip.name for clip in clips.clips] == ["Nod", "Nod"]
    assert sample(take.audible, [40, 100, 215], ["head.pitch"])[:, 0] == pytest.approx([-0.4, 0, -0.2])


def test_a_take_with_words_and_a_reference():
    take = read_take(V2 / "words.emotake")
    words = take.layers[0].words
    assert (words.text(1), words.name(1), words.edges[1], words.voice[:, 30].tolist()) == ("map", "M", 20, [1, 60])
    assert (take.reference.path, take.reference.start) == (V2.resolve() / "filmed/é.mp4", -12)


def test_a_take_that_was_exported_and_the_memory_of_it(home):
    kept = read_take(V2 / "exported.emotake").export
    assert (Path(kept.path), kept.rig) == (V2.resolve() / "out/shot.mp4", "mei")
    options = options_of(kept)
    assert (options.format, options.fps, options.end, options.burn_in) == ("mp4", Fraction(24000, 1001), 1.5, True)
    home.mkdir()
    shutil.copy(V2 / "exports.toml", home)
    assert was_named_here(kept.changed(path="shot.mp4")) and not was_named_here(kept)


def test_a_version_2_show():
    show = read_show(V2 / "show.emoshow")
    assert [(cue.id, cue.mix) for cue in show.cues[:2]] == [("c1", {"trust": 0.5}), ("c2", {"shape.tongueOut": 1})]
    speech, bell = show.cues[2:]
    assert (speech.number, speech.take, speech.wait, speech.follow) == (
        "2.5",
        str(V2.resolve() / "take.emotake"),
        2,
        "end",
    )
    assert (bell.sound, bell.volume, bell.stops) == (str(V2.resolve() / "curves.wav"), 0.5, True)
    assert (bell.gesture, show.guests, show.go_guard, show.sound.delay) == ("nod", ["ada"], 0.3, 0.12)
    assert show.controls.of("Box").bindings[0].target == CUE_ID + "c2" and show.rigs == ["mei", "kofi"]


def test_a_version_2_shows_staging():
    show = read_show(V2 / "show.emoshow")
    stage, cue = show.stage, show.cues[0]
    assert (cue.shot, cue.light, cue.backdrop, cue.blackout) == ("s1", "noir", "dusk", False)
    assert (stage.all_shots["s1"].framing, stage.shots[0].move, stage.fade) == ((20, -5, 1.8, 0.1, 0.05), 3, 0.5)
    assert stage.opening.blackout and Path(stage.all_backdrops[stage.opening.backdrop].image).parts[-3] == "v2"


def test_the_record_of_a_running_show():
    record = read_record(V2 / "show.running")
    assert (record.version, record.show_path, record.cue_number, record.show_mode) == (1, "/shows/é.emoshow", "1", True)
    assert dict(record.engine).items() >= {"start": {"trust": 0.5, "idle": 0.5}, "start_cues": ("c1", "c2")}.items()


def test_a_pose():
    pose = read_table(StoredPose, V2 / "poses" / "pose-doubt.toml")
    assert (pose.version, pose.name, pose.part) == (1, "Doubt, é", "brows")
    assert [pose.value_of(name) for name in ("au2.left", "au2.right", "au4.right")] == [0.8, 0, 0.25]


def test_a_gesture_and_a_journal_with_one():
    shutil.copytree(V2 / "gestures", settings_folder() / "gestures")
    take = Take().gesture("mine")
    assert [float(take.sample(name, 0.4)) for name in ("head.yaw", "gaze.x")] == pytest.approx([0.3, -0.2])
    opening, (chunk,) = read_journal(V2 / "recording.journal")
    assert opening.version == 2 and [(clip.name, clip.start, clip.gain) for clip in chunk.clips] == [("Nod", 3, 0.5)]
    assert sample([joined([chunk])], np.arange(150), ["head.pitch"]).min() == pytest.approx(-0.25, abs=0.05)
