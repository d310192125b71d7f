import shutil

import numpy as np

from emoticon_app.channels.events import Action, SetDesk
from emoticon_app.files import bundled
from emoticon_app.formats.native.take_file import write_take
from emoticon_app.live.ipc.messages import Alarm
from emoticon_app.live.setup import Setup
from emoticon_app.live.show import Show, read_show, write_show
from emoticon_app.takes.take import Take, layer_of_curves
from emoticon_app.workspace import headless


def smiling(recipe, path):
    write_take(Take((layer_of_curves({"joy": np.ones(1200)}),), recipe), path)
    return path


def test_new_cues_are_numbered_between_others_and_leave_the_jaw_to_the_hand(animator, workspace, recipe, tmp_path):
    cues = workspace.cues
    animator.do("show.save-as", path := tmp_path / "a.emoshow")
    animator.engine.send(SetDesk("jaw", 1))
    animator.move_fader("fear", 1)
    cues.add()
    cues.add()
    cues.add_files([smiling(recipe, tmp_path / "smile.emotake")], 1)
    assert [(cue.number, cue.sets, list(cue.mix)) for cue in cues.all] == [
        ("1", "face", ["fear"]),
        ("1.5", "named", []),
        ("2", "face", ["fear"]),
    ]
    assert 'take = "./smile.emotake"' in path.read_text()
    animator.until(lambda: not cues.preparing)
    (tmp_path / "smile.emotake").unlink()
    animator.engine.send(Action("go"))
    animator.reaches("joy", 1)
    animator.until(lambda: cues.chosen_id == cues.all[2].id)


def test_a_show_with_missing_files_opens_and_a_guest_outlasts_the_engine(animator, workspace, recipe, tmp_path):
    cues, gone = workspace.cues, str(tmp_path / "gone")
    fields = {"a": {"take": gone}, "b": {"sound": gone}, "c": {"character": gone}, "d": {"gesture": "bow"}}
    listed = [{"name": name, "id": name} | each for name, each in (fields | {"e": {"character": "mei"}}).items()]
    write_show(Show(rig=f"{gone}.glb", cues=listed), path := tmp_path / "a.emoshow")
    workspace.cast.open_show(path)
    animator.until(lambda: cues.all and not cues.preparing and animator.engine.devices)
    assert list(cues.problems) == list("abcd") and "gone: the take is missing" in cues.problems["a"]
    assert (
        len(animator.alarms) == 1 and "lead's rig is missing" in animator.alarms[0] and "4 cues" in animator.alarms[0]
    )
    mei = workspace.cast.guests["mei"]
    cues.fire("e")
    animator.until(lambda: workspace.cast.actors == [mei])
    smiling(recipe, tmp_path / "gone")
    cues.edit("e", name="Mei")
    animator.until(lambda: "a" not in cues.problems and not cues.preparing)
    (link := animator.engine.link).process.kill()
    animator.until(lambda: animator.engine.link is not link and animator.engine.devices and not cues.preparing)
    cues.fire("a")
    animator.reaches("joy", 1)
    assert (animator.now.character, read_show(path).rig) == ("mei", f"{gone}.glb")


def test_without_a_window_cues_play_and_those_that_cannot_are_named(recipe, tmp_path, monkeypatch):
    shutil.copy(bundled("assets/icon.png"), noise := tmp_path / "noise.wav")
    cues = [
        {"name": "a", "take": str(smiling(recipe, tmp_path / "a.emotake")), "fade": 0},
        {"name": "b", "sound": str(noise)},
    ]
    told, seen, run = [], [], headless.run

    def with_a_go(setup, inbox, notify, _):
        run(setup, lambda: [*inbox(), Action("go")], notify, seen.append)

    monkeypatch.setattr(headless, "run", with_a_go)
    monkeypatch.setattr(headless, "on_request_to_end", lambda _: None)
    headless.perform(Setup(recipe, Show(cues=cues)), None, 10, told.append)
    assert seen[-1].value("joy") == 1
    assert Alarm(f"Cue (b) will not work: {noise}: damaged, or not a sound or video file") in told[1:]
