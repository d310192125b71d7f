from types import SimpleNamespace

from emoticon_app.workspace.base import engine_client


def test_a_dead_engine_is_replaced_with_its_desk_and_its_recording_is_kept(animator):
    animator.move_fader("joy", 0.5)
    animator.roll()
    animator.engine.link.process.kill()
    assert animator.until(lambda: animator.takes.take).channels == ("joy",)
    animator.until(lambda: animator.engine.devices)
    animator.move_fader("fear", 1)
    assert animator.now.level("joy") == 0.5 and ["restarted" in each for each in animator.alarms] == [True]
    assert "The recording has ended" in animator.alarms[0]


def test_an_engine_that_does_not_start_raises_one_alarm(animator, workspace):
    (link := animator.engine.link).process.kill()
    animator.until(lambda: animator.alarms)
    for _ in range(5):
        workspace.poll()
    assert ["does not start" in each for each in animator.alarms] == [True] and animator.engine.link is link


def test_an_engine_that_keeps_dying_is_restarted_ever_more_slowly(animator, workspace, monkeypatch):
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(engine_client, "time", clock)

    def wait_after_a_death(lived=0):
        animator.until(lambda: animator.engine.devices)
        clock.now += lived
        link, died = animator.engine.link, clock.now
        link.process.kill()
        animator.until(lambda: not animator.engine.devices)
        workspace.poll()
        while animator.engine.link is link:
            clock.now += 0.25
            workspace.poll()
        return clock.now - died

    assert [wait_after_a_death(lived) for lived in (0, 0, 0, 0, 60)] == [0, 0.5, 1, 2, 0]
