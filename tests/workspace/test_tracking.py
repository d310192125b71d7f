import pytest

from emoticon_app.channels.events import Action
from emoticon_app.live.show import working_show
from emoticon_app.workspace.commands.files import open_anything
from tests.support.tracking import free_port, repeating, udp
from tests.support.workspace import CANCEL, value_at
from tools import phones


def test_a_phone_is_connected_calibrated_mixed_recorded_and_missed(animator, workspace):
    tracking, port = workspace.tracking, free_port()
    tracking.choose("livelink_in")
    tracking.set_address(str(port))
    assert "From the network" in tracking.steps and not tracking.hears_network
    animator.until(lambda: "Nothing arrives" in tracking.status)
    with udp() as phone, repeating(phone, packet := [phones.livelink({"jawOpen": 0.2})], ("127.0.0.1", port)):
        animator.until(lambda: tracking.status.startswith("A face from 127.0.0.1 (iPhone)"))
        assert not workspace.health.alarms
        animator.do("calibrate.neutral")
        animator.until(lambda: "Relax" in tracking.prompt)
        animator.until(lambda: tracking.settings.calibrations)
        packet[0] = phones.livelink({"jawOpen": 0.6})
        animator.reaches("tracked.jawOpen", 0.5)
        tracking.set_share("tracker.mouth", 0.4)
        animator.reaches("tracker.mouth", 0.4)
        kept = working_show().tracker
        assert (kept.kinds, kept.mix, [*kept.calibrations]) == ([], {"tracker.mouth": 0.4}, ["livelink_in"])
        animator.move_fader("tracker", 0)
        animator.until(lambda: [light.name for light in tracking.lights] == ["Tracker at 0"])
        entry = animator.record("joy", 0.5)
    animator.until(lambda: workspace.health.alarms == ["Nothing arrives from Live Link Face"])
    animator.seek(5)
    animator.until(lambda: tracking.layer)
    for value, sliding in ((0.5, True), (0.9, True), (0.9, False)):
        tracking.set_share("tracker.mouth", value, sliding=sliding)
    assert value_at(entry, "tracker.mouth", 5) == pytest.approx(0.9) and tracking.settings.mix == kept.mix
    animator.do("undo")
    assert value_at(entry, "tracker.mouth", 5) == pytest.approx(0.4, abs=0.01)
    animator.engine.send(Action("stop"))
    tracking.choose(None)
    assert not tracking.lights


def test_a_dropped_video_is_tracked_and_the_model_is_never_fetched_unasked(
    animator, workspace, face_model, shared, monkeypatch
):
    video = shared / "data/video/bbaf2n.mpg"
    animator.prompts.answers[:] = ["Track the face"]
    open_anything(workspace, video)
    animator.finish_jobs()
    take = animator.takes.take
    assert take.layers[0].name == "Tracked face" and take.sound and workspace.reference.shown
    monkeypatch.delenv("EMOTICON_FACE_MODEL")
    monkeypatch.setattr("emoticon_app.workspace.face_model.download_model", pytest.fail)
    animator.do("import.face", video, CANCEL)
    assert "Download it from" in animator.prompts.asked[-1] and len(animator.takes.entries) == 1
