import socket

from pythonosc.osc_message_builder import OscMessageBuilder

from emoticon_app.channels.events import Action
from emoticon_app.live.show import Show
from emoticon_app.performance.cues import Cue
from emoticon_app.performance.transport import Mode
from emoticon_app.workspace.commands import files
from emoticon_app.workspace.commands.command import Command
from emoticon_app.workspace.commands.table import COMMANDS
from emoticon_app.workspace.show.show_mode import UNLOCKED
from tests.support.faces import rising_take
from tests.support.network import free_port
from tools.jack import SimulatedDevice

CUES = (Cue(name="glad", mix={"joy": 1}, fade=0), Cue(name="sad", mix={"sadness": 1}, fade=0))


def test_nothing_is_edited_or_asked_and_the_cues_still_play(open_workspace, recipe, tmp_path):
    port = free_port()
    animator = open_workspace(show=Show(cues=CUES, outputs={"osc_in": port}))
    workspace, ran = animator.workspace, []
    entry = animator.add(rising_take(recipe))
    workspace.show.change("A step to undo", go_guard=0)
    animator.seek(30)
    workspace.show_mode.enter()
    animator.until(lambda: animator.now.mode is Mode.LIVE)
    before = workspace.show.now, entry.take, workspace.engine.plan

    for name in COMMANDS.keys() - UNLOCKED:
        animator.do(name)
        if COMMANDS[name].remote:
            workspace.command_wanted.emit(name)
    Command("added.later", "New", ran.append).perform(workspace)
    files.open_anything(workspace, tmp_path / "dropped.emoshow")
    with socket.socket(type=socket.SOCK_DGRAM) as tablet:
        for name in ("overdub", "command.cue.add", "go"):
            tablet.sendto(OscMessageBuilder(f"/emoticon/{name}").build().dgram, ("127.0.0.1", port))
    animator.reaches("joy", 1)
    assert (workspace.show.now, entry.take, workspace.engine.plan) == before and animator.now.mode is Mode.LIVE
    assert not (ran or animator.prompts.asked or animator.alarms) and animator.takes.entries == [entry]

    with workspace.user.reporting():
        workspace.cues.edit("gone")
    assert workspace.health.alarms == ["That cue has been deleted."] and not animator.failures
    workspace.health.dismiss()
    assert workspace.health.alarms == []
    workspace.show_mode.leave()
    animator.do("cue.add")
    assert len(workspace.cues.all) == 3


def test_an_unplugged_controller_is_an_alarm_until_it_is_back(jack, animator, workspace):
    def lights():
        return {light.name: bool(light.problem) for light in workspace.health.lights}

    workspace.show_mode.enter()
    with SimulatedDevice("Odd Box"):
        animator.until(lambda: lights() == {"Odd Box": False})
    animator.until(lambda: lights() == {"Odd Box": True})
    assert workspace.health.alarms == animator.alarms == ["Odd Box is unplugged"]
    with SimulatedDevice("Odd Box"):
        animator.until(lambda: lights() == {"Odd Box": False})
        assert workspace.health.alarms == []


def test_outputs_have_lights_and_the_curve_editor_leaves_their_face_alone(open_workspace, recipe):
    animator = open_workspace(show=Show(cues=CUES, outputs={"vmc": "127.0.0.1:99999"}))
    workspace, health = animator.workspace, animator.workspace.health
    animator.until(lambda: [(each.name, bool(each.problem)) for each in health.lights] == [("VMC", True)])
    workspace.show.change("Mend it", outputs={"vmc": f"127.0.0.1:{free_port()}"})
    animator.until(lambda: not health.alarms)

    animator.add(rising_take(recipe))
    workspace.editor.work_by_frame(True)
    animator.engine.send(Action("go"))
    animator.reaches("joy", 1)
    assert animator.now.mode is Mode.LIVE and not workspace.engine.plan.exact_pause
    animator.seek(30)
    assert workspace.engine.plan.exact_pause
