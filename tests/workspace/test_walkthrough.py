import shutil
from dataclasses import replace

import numpy as np
import pytest

from emoticon_app.errors import EmoticonError
from emoticon_app.formats.rigs.character import open_character
from emoticon_app.offline.actor import open_actor
from emoticon_app.render.headless import NO_OPENGL
from emoticon_app.rig.mapping import ShapeBinding
from emoticon_app.rig.rebinding import binding_of
from emoticon_app.workspace.character import gallery
from emoticon_app.workspace.character.mapping import MappingEditor
from emoticon_app.workspace.character.notice import RigNotice
from emoticon_app.workspace.character.walkthrough import Walkthrough

SMILES = {"Key 3", "Key 7"}


@pytest.fixture(scope="module")
def numbered(shared):
    return open_actor(str(shared / "data/faults/rigs/names-numbered.glb"))


@pytest.fixture
def editor(workspace, numbered, tmp_path):
    """On a copy, beside which its mapping is saved."""
    path = shutil.copyfile(numbered.character.source, tmp_path / "numbered.glb")
    workspace.cast.use([replace(numbered, character=replace(numbered.character, source=str(path)))])
    return MappingEditor(workspace.console)


@pytest.fixture
def walk(workspace, editor, monkeypatch):
    """Without OpenGL, which leaves the names to choose from."""

    def no_opengl(*_):
        raise EmoticonError(NO_OPENGL)

    monkeypatch.setattr(gallery, "close_ups", no_opengl)
    return Walkthrough(workspace.services, workspace.console, editor)


def offers(animator, walk):
    return animator.until(lambda: walk.offers or walk.prepare())


def gains(editor, shape):
    return binding_of(shape, editor.character.mapping, editor.character.own).gains


def test_what_is_missing_is_bound_skipped_and_undone(animator, workspace, editor, walk):
    editor.edit("Forget", editor.character.own.changed(shapes=dict.fromkeys(editor.character.guessed, ShapeBinding())))
    notice = RigNotice(workspace.console)
    assert walk.control == "au12" and "stays still" in notice.text
    smile = offers(animator, walk)[0]
    assert set(smile.shapes) == SMILES
    walk.choose(smile)
    assert sorted(control for shape in SMILES for control in gains(editor, shape)) == ["au12.left", "au12.right"]
    assert walk.control == "au43" and "cannot blink" in notice.text and "smile" not in notice.text
    walk.choose_none()
    assert walk.control == "au27" and offers(animator, walk)[0].shapes == ("Key 4",)
    first = walk.offers
    walk.show_more()
    assert walk.offers and not any(each in first for each in walk.offers)
    workspace.history.undo()
    assert walk.control == "au12" and not gains(editor, "Key 3")
    notice.dismiss()
    assert not notice.text


def test_guesses_are_mended_refused_and_kept(animator, workspace, editor, walk):
    notice = RigNotice(workspace.console)
    assert set(walk.guesses["au12"]) == SMILES and "guessed" in notice.text
    walk.doubt("au12")
    guess, other, *_ = offers(animator, walk)
    assert guess.guess and not other.guess
    walk.choose(other)
    assert "au12" not in walk.guesses and not any(gains(editor, each) for each in SMILES)
    assert all(control.startswith("au12") for each in other.shapes for control in gains(editor, each))
    workspace.history.undo()
    walk.doubt("au43")
    walk.choose_none()
    assert "cannot blink" in notice.text and "au43" in walk.skipped
    workspace.history.undo()
    before = editor.character.mapping.gains
    walk.confirm_guesses()
    editor.save()
    assert not walk.guesses and not notice.text
    assert np.allclose(open_character(editor.character.source).mapping.gains, before, atol=1e-3)
    assert set(walk.answers["au12"]) == SMILES
    walk.doubt("au12")
    kept, other, *_ = offers(animator, walk)
    assert kept.guess and set(kept.shapes) == SMILES and walk.job_of(other) not in ("", "au12")
    walk.choose(other)
    assert set(walk.answers["au12"]) == set(other.shapes) and not any(gains(editor, each) for each in SMILES)


def test_a_chosen_control_takes_the_place_of_the_one_shown_unless_one_is_being_added(editor, workspace):
    assert editor.control in gains(editor, editor.shape)
    editor.choose_shape("Key 2")
    assert editor.control == "au43.left"
    others = {name: gain for name, gain in gains(editor, "Key 2").items() if name != "au43.left"}
    editor.choose_control("au14")
    editor.set_gain(0.5)
    editor.choose_control("au15")
    assert gains(editor, "Key 2") == others | {"au15": 0.5}
    editor.choose_binding("")
    for passed in ("au16", "au17"):
        editor.choose_control(passed)
    assert gains(editor, "Key 2") == others | {"au15": 0.5, "au17": 1}
    editor.remove_control()
    assert gains(editor, "Key 2") == others | {"au15": 0.5} and editor.control in gains(editor, "Key 2")


def test_corrections_reach_the_stage_and_the_file(animator, workspace, shared, tmp_path):
    def drawn():
        animator.until(lambda: editor.character.own == editor.own)
        return workspace.cast.actors[0].morpher.rig

    path = shutil.copyfile(shared / "data/faults/rigs/plain.glb", tmp_path / "plain.glb")
    workspace.cast.use([open_actor(str(path))])
    editor = MappingEditor(workspace.console)
    first = drawn()
    editor.turn(up="+z")
    editor.turn(front="-z")
    assert editor.anatomy.up is None and np.allclose(drawn().positions[:, 2], -first.positions[:, 2], atol=1e-5)
    editor.forget_corrections()
    editor.frame(zoom=1.5, lift=0.2)
    editor.frame(zoom=2)
    assert drawn().portrait[1] == pytest.approx(first.portrait[1] / 2)
    assert np.allclose(drawn().portrait[0], editor.character.surveyed(editor.character.own).rig.portrait[0], atol=1e-6)
    editor.correct("Choose the head bone", head=(bone := editor.character.found_bones["neck"]))
    editor.save()
    again = open_character(editor.character.source)
    assert again.found_bones["head"] == bone and again.own.anatomy.zoom == 2
    for _ in range(2):
        workspace.history.undo()
    assert not editor.corrected and drawn().portrait[1] == pytest.approx(first.portrait[1])
