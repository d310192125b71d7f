from emoticon_app.gestures.table import own_path
from tests.support.workspace import CANCEL


def test_a_gesture_is_tried_placed_moved_and_deleted_whole(animator, entry):
    gestures = animator.workspace.gestures
    assert "Play a gesture first" in animator.refusal("gesture.place")
    animator.seek(100)
    gestures.press("nod", "pad")
    animator.until(lambda: gestures.is_playing("nod"))
    assert len(entry.take.layers) == 1
    animator.do("gesture.place")
    animator.editor.nudge(-3, 0)
    (clip,) = entry.take.layers[-1].clips
    assert (clip.name, clip.start) == ("Nod", 88)
    animator.do("delete")
    assert "head.pitch" not in entry.take.channels


def test_an_own_gesture_is_kept_played_replaced_and_deleted_with_undo(animator, entry):
    gestures = animator.workspace.gestures
    animator.editor.mark((0, 240))
    animator.do("gesture.keep", "Slow grin")
    kept = own_path("slow-grin").read_bytes()
    assert gestures.shortcuts["Shift+Q"] == "slow-grin"
    gestures.press("slow-grin", "pad")
    animator.until(lambda: animator.now.value("joy") > 0.3)
    animator.editor.mark((0, 100))
    animator.do("gesture.keep", "slow grin", CANCEL)
    assert own_path("slow-grin").read_bytes() == kept
    animator.do("gesture.keep", "slow grin", "Replace it")
    gestures.delete("slow-grin")
    assert "slow-grin" not in gestures.tables
    animator.do("undo")
    animator.do("undo")
    assert own_path("slow-grin").read_bytes() == kept and gestures.title_of("slow-grin") == "Slow grin"
