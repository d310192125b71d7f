import socket

from PIL import Image
from pythonosc.udp_client import SimpleUDPClient

from emoticon_app.live.show import read_show
from emoticon_app.performance.staging.settings import Framing


def test_a_shot_is_framed_unseen_saved_reached_by_osc_and_outlives_the_engine(animator, workspace, tmp_path):
    staging = workspace.staging
    with socket.socket(type=socket.SOCK_DGRAM) as spare:
        spare.bind(("127.0.0.1", 0))
        port = spare.getsockname()[1]
    workspace.show.change("Listen", outputs={"osc_in": str(port)})
    staging.change(fade=0)
    staging.look_from(Framing(yaw=380, zoom=2))
    shot = staging.save_shot()
    Image.new("RGB", (4, 4)).save(tmp_path / "Sea.png")
    animator.prompts.answers = ["Très près", tmp_path / "Sea.png"]
    staging.rename("shot", shot)
    sea = staging.add_picture()
    assert animator.now.staging.framing == Framing() and not staging.on_shot
    with SimpleUDPClient("127.0.0.1", port) as tablet:

        def heard():
            tablet.send_message("/emoticon/shot", "Très près")
            for address in ("backdrop/sea", "blackout/on"):
                tablet.send_message(f"/emoticon/{address}", 1)
            return staging.state.darkness == 1 and (staging.state.shot, staging.state.backdrop) == (shot, sea)

        animator.until(heard)
    assert workspace.devices.title_of(f"shot.{shot}") == "shot Très près"
    staging.look_from(Framing(zoom=3))
    staging.update_shot(shot)
    animator.until(lambda: staging.on_shot and staging.state.framing.zoom == 3)
    before, old = staging.state, workspace.engine.link
    old.process.kill()
    animator.until(lambda: workspace.engine.link is not old and workspace.engine.devices)
    staging.take("light", "noir")
    animator.until(lambda: staging.state == before._replace(light="noir", lights=(("noir", 1),)))
    staging.keep_as_opening()
    workspace.show.save_as(path := tmp_path / "a.emoshow")
    assert read_show(path).stage == staging.stage and 'image = "./Sea.png"' in path.read_text(encoding="utf-8")
    staging.take("light", "studio")
    staging.take("shot", "portrait")
    animator.do("blackout.off")
    animator.until(lambda: staging.state.light == "studio" and not staging.state.blackout)
    workspace.cast.open_show(path)
    animator.until(lambda: staging.state.stored() == before.stored() | {"light": "noir"})
    workspace.cues.add_other("In close", shot=shot)
    staging.delete("shot", shot)
    animator.until(lambda: workspace.cues.problems)
    assert animator.now.staging.framing.zoom == 3 and staging.stage.opening.shot == "portrait"
