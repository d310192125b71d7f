from emoticon_app.channels.events import FireCue


def test_the_example_opens_ready_as_the_users_own_copy(animator, workspace):
    animator.do("show.example")
    animator.until(lambda: not workspace.cues.preparing and not workspace.jobs.running)
    assert len(workspace.cues.all) == 10 and not workspace.cues.problems and not animator.alarms
    animator.until(lambda: animator.now.staging.blackout)
    animator.engine.send(FireCue(5))
    animator.until(lambda: (animator.now.character, animator.now.staging.light) == ("kofi", "moonlight"))
    workspace.cues.edit("end", name="Mine")
    animator.do("show.example")
    assert workspace.cues.all[-1].name == "Mine"
