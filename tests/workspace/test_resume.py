import shutil
import subprocess
import sys
from pathlib import Path

from pythonosc.udp_client import SimpleUDPClient

from emoticon_app.live.show import read_show
from emoticon_app.workspace.show.running_record import read_record
from tests.support.commands import children_of, have_ended, wait_for
from tests.support.network import address_of, free_port, receiver

SAMPLES = Path(__file__).parents[1] / "samples/v2"
PERFORM = """
import sys, time
from emoticon_app.channels.events import Action, SetDesk
from emoticon_app.live.setup import Setup
from emoticon_app.live.show import Show
from emoticon_app.workspace.workspace import Workspace

cues = [{"name": name, "id": name, "mix": {name: 1}, "fade": 0} for name in ("joy", "fear", "anger")]
show = Show(rig="ada", cues=cues, outputs={"vmc": sys.argv[1], "osc_in": sys.argv[2]})
workspace = Workspace(Setup(show=show), fork=sys.platform == "linux")
workspace.resume.begin()
workspace.show_mode.enter()
workspace.health.see_stage("on the projector")
for event in (Action("cue.next"), Action("cue.next"), SetDesk("trust", 0.25)):
    workspace.engine.send(event)
while True:
    workspace.poll()
    time.sleep(0.01)
"""


def test_after_kill_9_an_unsaved_show_comes_back_where_it_stood(open_workspace, home):
    def records():
        return [read_record(file) for file in home.glob("journals/*.running")]

    port, animator, resumed = free_port(), open_workspace(), []
    workspace, resume = animator.workspace, animator.workspace.resume
    with receiver() as udp:
        with subprocess.Popen([sys.executable, "-c", PERFORM, address_of(udp), str(port)]) as show:
            try:
                wait_for(lambda: any(each.engine.start == {"fear": 1, "trust": 0.25} for each in records()), seconds=60)
                resume.begin()
                assert not resume.offers  # it is still running
            finally:
                children = children_of(show)
                show.kill()
        wait_for(lambda: have_ended(children))
    resume.begin()
    (offer,) = resume.offers
    assert offer.title.startswith("The unsaved show was cut off at cue 2")
    resume.resumed.connect(resumed.append)
    resume.accept(offer)
    animator.until(lambda: resumed and not offer.file.exists())
    animator.reaches("fear", 1)
    assert (animator.now.cue_id, animator.now.standby_id, animator.now.value("trust")) == ("fear", "anger", 0.25)
    assert workspace.show_mode.on and workspace.show.path is None and resumed[0].stage == "on the projector"
    assert [each.name for each in workspace.health.lights] == ["OSC", "VMC"] and not workspace.health.alarms
    SimpleUDPClient("127.0.0.1", port).send_message("/emoticon/go", [])
    animator.until(lambda: [each.cue_number for each in records()] == ["3"])
    resume.end_cleanly()
    workspace.close()
    assert not list(home.glob("journals/*"))


def test_a_damaged_record_is_passed_over_and_a_show_that_changed_meanwhile_is_kept(animator, home, tmp_path, caplog):
    workspace, edited = animator.workspace, tmp_path / "tonight.emoshow"
    (journals := home / "journals").mkdir(parents=True)
    edited.write_text('[[cues]]\nname = "written since"\n', encoding="utf-8")
    record = read_record(SAMPLES / "show.running").changed(show_path=str(edited), show_mode=False)
    (journals / "a-0001.running").write_text(record.model_dump_json(), encoding="utf-8")
    (journals / "a-0001.emoshow").write_text('[[cues]]\nname = "as it ran"\n', encoding="utf-8")
    shutil.copy(SAMPLES / "take.emotake", journals / "b-0001.running")
    workspace.resume.begin()
    assert "b-0001.running: damaged" in caplog.text
    animator.move_fader("joy", 0.5)
    animator.roll()
    workspace.resume.accept(*workspace.resume.offers)
    workspace.poll()
    assert not animator.takes.rolling and animator.takes.take.channels == ("joy",)  # a recording ends, and is kept
    assert (workspace.show.path, workspace.cues.all[0].name) == (edited, "as it ran")
    workspace.show.change("Guard", go_guard=1)
    assert read_show(tmp_path / "tonight-2.emoshow").cues[0].name == "written since"
