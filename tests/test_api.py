import re
import shutil
from pathlib import Path

import numpy as np
import pytest

import emoticon_app
from emoticon_app import EmoticonError, Face, Take
from tests.support.commands import read_columns

RISE = Take().key("joy", {0: 0, 1.5: 1, 3: 0.2})


def test_the_public_names():
    assert emoticon_app.__all__ == ["EmoticonError", "Face", "Take"]
    assert all(getattr(emoticon_app, name).__name__ == name for name in emoticon_app.__all__)


def test_a_few_lines_give_weights_and_a_picture(opengl):
    with Face("mei") as face:
        neutral = np.asarray(face.picture(96, 64), int)
        assert face.set("rage", {"au2.left": 0.2}, joy=0.1).name() == "rage" and face.weights()["browDownLeft"] > 0.9
        assert neutral.shape == (64, 96, 3) and np.abs(np.asarray(face.picture(96, 64)) - neutral).max() > 50
        with pytest.raises(EmoticonError, match="outside its range"):
            face.set(fear=0.5, joy=2)
        assert "fear" not in face.channels() and face.reset().action_units() == {}


def test_a_reset_face_has_no_variant_left():
    face = Face(seed=1).set(joy=1, variety=1)
    assert face.weights() != Face().set(joy=1).weights()
    assert face.reset().weights() == Face().weights() and face.set(joy=1).weights() == Face().set(joy=1).weights()


def test_the_example_in_the_reference_runs(tmp_path, monkeypatch):
    reference = (Path(__file__).parents[1] / "docs/reference.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"^#+ [^\n]*\bTake\b[^\n]*$.*?```python\n(.*?)```", reference, re.DOTALL | re.MULTILINE)[1], {})
    assert Take.open("shot.emotake").duration > 0 and np.ptp([*read_columns(Path("shot.csv")).values()][1:]) > 0.1


def test_every_edit_returns_a_new_take():
    assert (Take().duration, Take().channels, Take().sample("master", [0, 9]).tolist()) == (0, (), [1, 1])
    more = RISE.key("JOY", {2: 0.5}).key("fear", {1: 0, 4: 1}, "stepped")
    assert (RISE.duration, RISE.channels, more.duration, more.channels) == (3, ("joy",), 4, ("joy", "fear"))
    assert more.sample("joy", [0, 1.5, 2, 3, 99]) == pytest.approx([0, 1, 0.5, 0.2, 0.2])
    assert more.sample("fear", [[3.99], [4]]).tolist() == [[0], [1]] and RISE.sample("joy", 2) > 0.6
    assert RISE.trim(1.5, 3).sample("joy", [0, 0.7]) == pytest.approx(RISE.sample("joy", [1.5, 2.2]))
    assert Take().clip(RISE, at=1, gain=0.5, speed=2).sample("joy", [0.9, 1.75]) == pytest.approx([0, 0.5])


def test_keys_over_an_import_are_met_and_leave_the_rest(tmp_path):
    (tmp_path / "a.csv").write_text("time,joy\n0,0\n1,0.8\n5,0.8\n6,0.2")
    take = Take.open(tmp_path / "a.csv").key("joy", {2: 0.8, 3: 0.1, 4: 0.8})
    assert take.sample("joy", [0.5, 1.5, 3, 4.5, 5.5]) == pytest.approx([0.4, 0.8, 0.1, 0.8, 0.5], abs=0.01)


def test_a_key_on_a_frame_between_ticks_is_met_by_the_export(tmp_path):
    Take().key("joy", {0: 0, 1 / 25: 1, 2 / 25: 0}).export(tmp_path / "a.csv", fps=25)
    assert read_columns(tmp_path / "a.csv")["joy"][:3].tolist() == [0, 1, 0]


def test_a_chosen_rig_and_rate_travel_with_the_take_and_steer_its_export(tmp_path):
    (tmp_path / "shot").mkdir()
    rig = shutil.copy(Path(__file__).parents[1] / "rigs/mei.glb", tmp_path / "shot/own.glb")
    RISE.choose(rig=rig, fps=24).save(tmp_path / "shot/a.emotake")
    take = Take.open((folder := (tmp_path / "shot").rename(tmp_path / "moved")) / "a.emotake")
    assert (take.rig, take.fps) == (str((folder / "own.glb").resolve()), 24)
    for each, options, frames in ((take, {}, 73), (take, {"fps": 10}, 31), (RISE, {}, 91)):
        each.export(tmp_path / "a.csv", format="weights", **options)
        assert len(read_columns(tmp_path / "a.csv")["time"]) == frames
    (folder / "own.glb").unlink()
    with pytest.raises(EmoticonError, match=r"own\.glb"):
        take.export(tmp_path / "a.csv", format="weights")


@pytest.mark.parametrize("wrong", [object(), "a\0.csv", -(10**400), float("nan"), b"x", [[1], []]], ids=range(6))
def test_bad_input_is_always_an_emoticon_error(tmp_path, monkeypatch, wrong):
    monkeypatch.chdir(tmp_path)
    options = ["rig", "fps", "format", "start", "end", "size", "max_shapes", "who", "view"]
    calls = [
        *((Take.open, wrong), (RISE.save, wrong), (RISE.export, wrong), (RISE.clip, wrong), (RISE.trim, wrong, 1)),
        *((RISE.key, wrong, {0: 1}), (RISE.key, "joy", wrong), (RISE.key, "joy", {0: wrong})),
        *((RISE.key, "joy", {0: 1}, wrong), (RISE.sample, wrong, 0), (RISE.sample, "joy", wrong)),
        *((RISE.clip, RISE, wrong), (RISE.clip, RISE, 0, wrong), (RISE.clip, RISE, 0, 1, wrong)),
        *((lambda name: RISE.choose(**{name: wrong}), name) for name in ("rig", "fps")),
        *((lambda name: RISE.export("a.csv", **{"format": "weights", name: wrong}), name) for name in options),
        *((Face, wrong), (Face().set, wrong), (Face().set, {"joy": wrong}), (Face().picture, wrong)),
    ]
    for call, *arguments in calls:
        with pytest.raises(EmoticonError):
            call(*arguments)
    assert not list(tmp_path.iterdir())


def test_mistakes_are_named(tmp_path):
    for call, message in [
        (lambda: Face().set(joy="x"), "joy needs a number"),
        (lambda: Face(seed=-1), "a seed"),
        (lambda: RISE.key("joy", {-1: 0}), "a key's time"),
        (lambda: RISE.key("joy", {0: 2}), "outside its range"),
        (lambda: RISE.trim(5, 6), "holds nothing"),
        (lambda: RISE.clip(Take()), "no motion"),
        (lambda: RISE.save(tmp_path / "no/a.emotake"), "a.emotake: "),
        (lambda: RISE.export(tmp_path / "a.doc"), "extension"),
        (lambda: Take.open(tmp_path / "a.emotake"), "a.emotake: "),
    ]:
        with pytest.raises(EmoticonError, match=message):
            call()


def test_keys_over_a_played_channel_leave_the_rest_of_it_exactly(tmp_path):
    (tmp_path / "a.csv").write_text("time,joy\n0,0\n6,0.6\n")
    played, outside = Take.open(tmp_path / "a.csv"), [0, 1.89, 3.11, 6]
    keyed = played.key("joy", {2: 1, 3: 0}).key("joy", {2.5: 0.9})
    assert keyed.sample("joy", [2, 2.5, 3]) == pytest.approx([1, 0.9, 0]) and keyed.duration == 6
    assert np.array_equal(keyed.sample("joy", outside), played.sample("joy", outside))


def test_a_key_leaves_a_clip_of_its_channel_playing():
    take = Take().clip(Take().key("joy", {0: 0, 1: 0.5, 2: 0}), at=3).key("joy", {0: 0.1})
    assert take.sample("joy", [0, 4]) == pytest.approx([0.1, 0.6])
