from dataclasses import replace
from fractions import Fraction

import pytest

from emoticon_app.formats.native.take_file import read_take, write_take
from emoticon_app.live.show import read_show
from emoticon_app.offline.exporting.options import ExportOptions
from emoticon_app.workspace.base.user import CancelledError
from emoticon_app.workspace.commands.files import settle
from emoticon_app.workspace.show import cast
from emoticon_app.workspace.takes.recovery import recovered_takes
from tests.support.commands import read_columns
from tests.support.faces import rising_take
from tests.support.workspace import CANCEL


@pytest.fixture
def path(recipe, tmp_path):
    write_take(rising_take(recipe), path := tmp_path / "joy.emotake")
    return path


def test_record_save_close_open_and_export(animator, tmp_path):
    animator.record("joy", 0.5)
    animator.do("take.save", tmp_path / "smile.emotake")
    animator.do("take.close")
    assert animator.takes.current is None
    animator.do("take.open", tmp_path / "smile.emotake")
    animator.do("export", ExportOptions(format="channels", fps=Fraction(120)), tmp_path / "smile.csv")
    assert read_columns(tmp_path / "smile.csv")["joy"][-1] == pytest.approx(0.5, abs=0.02)


def test_a_bad_rig_is_explained_and_changes_nothing(animator, workspace, tmp_path):
    (tmp_path / "bad.glb").write_text("not a rig")
    assert "bad.glb" in animator.refusal("rig.open", tmp_path / "bad.glb")
    assert workspace.console.character.name == "ada" and workspace.history.undo() is None


def test_quitting_ends_the_recording_and_asks_about_it(animator, workspace, tmp_path):
    animator.roll()
    animator.move_fader("joy", 0.5)
    animator.until(animator.takes.recording.journal.exists)  # the engine writes it in the background
    animator.prompts.answers[:] = [CANCEL, "Save", tmp_path / "kept.emotake"]
    with pytest.raises(CancelledError):
        settle(workspace)
    assert len(animator.takes.unsaved) == 1
    settle(workspace)
    workspace.close()
    assert read_take(tmp_path / "kept.emotake").channels == ("joy",) and recovered_takes() == []


def test_quitting_ends_a_count_in(animator, workspace):
    animator.do("count-in.4")
    animator.do("record")
    animator.until(lambda: animator.now.countdown)
    settle(workspace)
    assert not animator.now.mode.records


@pytest.mark.parametrize("quitting", [False, True])
def test_discard_does_not_cover_what_was_recorded_while_the_question_was_open(
    animator, workspace, entry, tmp_path, quitting
):
    def discard():
        animator.record("fear", 1, "overdub")
        return "Discard"

    animator.do("take.star")
    answers = [discard, "Save", tmp_path / "kept.emotake"]
    if quitting:
        animator.prompts.answers[:] = answers
        settle(workspace)
    else:
        animator.do("take.close", *answers)
    assert "fear" in read_take(tmp_path / "kept.emotake").channels


def test_a_take_remembers_its_rig_rate_and_transcript(animator, workspace, path):
    animator.do("take.open", path)
    animator.do("rig.kofi")
    animator.do("rate.24")
    workspace.speech.set_transcript("Hello")
    for command in ("take.save", "take.close", "rig.ada", "rate.60"):
        animator.do(command)
    animator.do("take.open", path)
    assert (workspace.console.character.name, animator.editor.rate) == ("kofi", 24)
    assert workspace.speech.transcript == "Hello" and animator.takes.current.saved


def test_the_rig_of_a_take_that_was_left_does_not_arrive_late(animator, workspace, recipe, gate, monkeypatch):
    monkeypatch.setattr(cast, "open_actor", gate.before(cast.open_actor))
    for rig in ("ada", "kofi", "ada"):
        animator.add(replace(rising_take(recipe), rig=rig))
    gate.open()
    animator.until(lambda: workspace.jobs.idle)
    assert workspace.console.character.name == "ada"


def test_a_take_opened_again_is_the_one_that_is_open(animator, path, recipe):
    animator.do("take.open", path)
    animator.do("take.star")
    first, other = animator.takes.current, animator.add(rising_take(recipe, "fear"))
    assert "open as another take" in animator.refusal("take.save-as", path)
    animator.do("take.open", path.parent / ".." / path.parent.name / path.name)
    assert animator.takes.entries == [first, other] and animator.takes.current is first and first.take.starred


def test_a_take_saved_by_two_workspaces_keeps_both_sets_of_edits(open_workspace, path):
    one, two = open_workspace(), open_workspace()
    for each, words in ((one, "one"), (two, "two")):
        each.do("take.open", path)
        each.workspace.speech.set_transcript(words)
    one.do("take.save")
    two.do("take.save", "Keep both")
    assert [read_take(each).transcript for each in (path, path.with_stem("joy-2"))] == ["one", "two"]


def test_a_show_written_by_two_workspaces_keeps_both_and_says_so(open_workspace, tmp_path):
    one, two, path = open_workspace(), open_workspace(), tmp_path / "a.emoshow"
    one.do("show.save-as", path)
    two.do("show.open", path)
    for each in (one, one, two):
        each.do("cue.add")
    assert [read_show(each).cues for each in (path.with_stem("a-2"), path)] == [
        each.workspace.cues.all for each in (one, two)
    ]
    assert not one.alarms and "a-2" in two.alarms[0]


def test_an_export_never_replaces_the_capture_that_was_imported(animator, tmp_path):
    (capture := tmp_path / "shot.csv").write_text(text := "time,joy\n0,0\n1,1\n")
    animator.do("import", capture)
    animator.do("take.save", tmp_path / "shot.emotake")
    assert "made from" in animator.refusal("export", ExportOptions(format="livelink"), capture)
    assert capture.read_text() == text
