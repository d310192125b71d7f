import sys
from dataclasses import replace
from fractions import Fraction

import pytest

from emoticon_app.files import bundled
from emoticon_app.formats.native.take_file import read_take, write_take
from emoticon_app.formats.rigs import fbx_writer
from emoticon_app.offline.exporting import batch, memory
from emoticon_app.offline.exporting.options import ExportOptions
from tests.support.blender import write_program
from tests.support.commands import read_columns
from tests.support.faces import rising_take
from tests.support.workspace import CANCEL

CHANNELS = ExportOptions(format="channels")


def test_export_again_follows_edits_and_the_takes_rate_even_after_reopening(animator, entry, tmp_path):
    animator.do("export.again", replace(CHANNELS, end=1.0), path := tmp_path / "a.csv")
    assert len(read_columns(path)["joy"]) == 31
    animator.do("take.save", tmp_path / "a.emotake")
    animator.do("export.again")
    assert entry.saved
    animator.do("take.close")
    animator.do("take.open", tmp_path / "a.emotake")
    animator.do("rate.24")
    animator.do("export.again")
    assert len(read_columns(path)["joy"]) == 25


def test_undo_takes_back_the_edit_and_leaves_the_settings(animator, entry, tmp_path):
    animator.do("rate.24")
    animator.do("export", CHANNELS, path := tmp_path / "a.csv")
    animator.do("undo")
    animator.do("export.again")
    assert entry.take.rate is None and len(read_columns(path)["joy"]) == 121


def test_export_again_keeps_its_character_and_rate(animator, workspace, entry, tmp_path):
    animator.do("export", ExportOptions(format="glb", fps=Fraction(5), animation_only=True), path := tmp_path / "a.glb")
    on_ada = path.read_bytes()
    path.unlink()
    animator.do("rig.mei")
    animator.do("export.again")
    assert workspace.cast.characters[0].name == "mei" and path.read_bytes() == on_ada


@pytest.mark.parametrize("forged", ["ticket", "path", "folder"])
def test_a_take_from_elsewhere_cannot_aim_export_again(animator, entry, tmp_path, forged):
    """Not at a file named for another take, nor with a real ticket at another file, nor from a copied folder."""
    (theirs := tmp_path / "theirs").mkdir()
    animator.do("export", CHANNELS, mine := tmp_path / "mine.csv")
    victim = {"ticket": mine, "path": tmp_path / "taxes.csv", "folder": theirs / "mine.csv"}[forged]
    victim.write_text("precious")
    changes = {"ticket": {"ticket": "0"}, "path": {"path": str(victim)}, "folder": {}}[forged]
    made = (tmp_path if forged == "folder" else theirs) / "a.emotake"
    write_take(replace(entry.take, export=entry.take.export.changed(**changes)), made)
    path = made.replace(theirs / "a.emotake")
    assert read_take(path).export.path == str(victim.resolve())
    animator.do("take.open", path)
    animator.do("export.again", CHANNELS, CANCEL)
    assert victim.read_text() == "precious"


def test_a_review_picture_leaves_export_again_with_the_keyframes(opengl, animator, entry, tmp_path):
    animator.do("export", CHANNELS, tmp_path / "a.csv")
    animator.do("export", ExportOptions(format="png", size=(64, 64), end=0.05), tmp_path / "a.png")
    assert (tmp_path / "a.0001.png").exists() and entry.take.export.path.endswith("a.csv")


def test_a_new_take_against_the_same_sound_keeps_the_lip_sync_and_not_the_export(animator, tmp_path):
    old = animator.add(read_take(bundled("assets/demo.emotake")))
    animator.do("export", CHANNELS, tmp_path / "a.csv")
    new = animator.record("joy", 0.5)
    assert old.take.export and new.take.sound and new.take.export is None
    assert [layer.name for layer in new.take.layers] == ["Speech", "Accents", "Performance"]


def test_many_takes_go_on_past_a_bad_one_and_ask_before_replacing(animator, recipe, tmp_path):
    lost = replace(rising_take(recipe), rig=str(tmp_path / "gone.glb"))
    animator.add(rising_take(recipe), "shot")
    animator.add(lost, "lost")
    animator.add(rising_take(recipe), "unticked")
    last = animator.add(replace(rising_take(recipe), rate=Fraction(24)), "shot")
    chosen = ExportOptions(format="weights"), [0, 1, 3]
    failure = animator.refusal("export.many", chosen, folder := tmp_path / "out")
    assert "2 of 3" in failure and "lost: " in failure and "gone.glb" in failure
    lengths = {each.name: len(read_columns(each)["time"]) for each in folder.iterdir()}
    assert lengths == {"shot.csv": 61, "shot-2.csv": 49} and last.take.export.path.endswith("shot-2.csv")
    (folder / "shot.csv").write_text("precious")
    animator.do("export.many", (chosen[0], [0]), folder, "Keep both")
    assert (folder / "shot-3.csv").exists() and (folder / "shot.csv").read_text() == "precious"
    animator.do("export.many", (chosen[0], [0]), folder, "Replace")
    assert len(read_columns(folder / "shot.csv")["time"]) == 61


def test_cancel_stops_a_batch(animator, workspace, recipe, gate, tmp_path, monkeypatch):
    monkeypatch.setattr(batch, "export_take", gate.before(batch.export_take))
    entries = [animator.add(rising_take(recipe), name) for name in "ab"]
    animator.start("export.many", (CHANNELS, [0, 1]), tmp_path / "out")
    workspace.jobs.cancel()
    gate.open()
    animator.until(lambda: workspace.jobs.idle)
    assert not [*tmp_path.glob("out/*")] and not any(entry.take.export for entry in entries)


@pytest.mark.skipif(sys.platform == "win32", reason="a script is no program on Windows")
def test_the_window_asks_where_blender_is_once(animator, entry, tmp_path, monkeypatch):
    monkeypatch.delenv("EMOTICON_BLENDER", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path / "empty"))
    monkeypatch.setattr(fbx_writer, "_USUAL_PLACES", ())
    fbx, program = ExportOptions(format="fbx"), write_program(tmp_path / "blender", "")
    assert "not a program" in animator.refusal("export", fbx, "Find Blender…", tmp_path)
    animator.do("export", fbx, "Find Blender…", program, CANCEL)
    animator.do("export", fbx, CANCEL)
    assert memory.blender() == program
