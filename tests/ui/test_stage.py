import numpy as np
from PIL import Image, ImageGrab
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QContextMenuEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from emoticon_app.channels.events import Action, SetDesk
from emoticon_app.channels.names import EMOTIONS
from emoticon_app.files import bundled
from emoticon_app.live.show import working_show
from tests.support.commands import wait_for
from tests.support.needs import need_screenshots
from tests.support.network import address_of, receiver
from tools.jack import SimulatedDevice


def screen():
    need_screenshots()
    return np.asarray(ImageGrab.grab(), int)


def sweep(device, number):
    device.start([(0.2 + step / 200, [0xB3, number, 2 * step]) for step in range(40)])
    device.finish()


def test_right_click_learns_a_control_and_it_is_kept(jack, player):
    with SimulatedDevice("Odd Box") as box:
        player.until(lambda: "Odd Box" in player.window.status.devices.text())
        fader = player.window.mixer.faders["fear"]
        QApplication.sendEvent(fader, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(9, 9), QPoint(9, 9)))
        menu = QApplication.activePopupWidget()
        QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(menu.actions()[0]).center())
        sweep(box, 21)
        player.until(lambda: not player.window.learn_prompt.isVisible())
        player.pause(0.2)
        box.send([0xB3, 21, 127])
        player.reaches("fear", 1)
        panel = player.window.docks.reveal("Devices")
        player.until(lambda: "cc 21, ch 4: 127 → fear" in panel.report.text())
        panel.forms["Learned controls"].fields["Invert"].click()
    (binding,) = working_show().controls.of("Odd Box:MIDI 1").bindings
    assert (binding.number, binding.target, binding.invert) == (21, "fear", True)


def test_the_guide_teaches_eight_faders_and_calibration_fits_the_keys(jack, player):
    prompt = player.window.learn_prompt
    with SimulatedDevice("Odd Box") as box:
        player.until(lambda: "Odd Box" in player.window.status.devices.text())
        player.choose("Teach eight faders")
        for number, emotion in enumerate(EMOTIONS):
            player.until(lambda emotion=emotion: f"for {emotion}," in prompt.text())
            sweep(box, 100 + number)
        player.until(lambda: not prompt.isVisible())
        player.choose("Calibrate the keys")
        box.send(*([0x90, 30, velocity] for velocity in [20] * 5 + [45] * 5 + [70] * 5))
        player.until(lambda: not prompt.isVisible())
    taught = working_show().controls.of("Odd Box:MIDI 1")
    assert [each.target for each in taught.bindings] == list(EMOTIONS) and taught.velocities == (20, 45, 70)


def test_cues_are_added_fired_and_saved_with_the_show(player, tmp_path):
    for emotion in ("anger", "joy"):
        player.move_fader(emotion, 1)
        player.reaches(emotion, 1)
        player.press(Qt.Key.Key_C)
        player.press(Qt.Key.Key_Escape)
        player.reaches(emotion, 0, 0)
    panel, cues = player.window.docks.built["Cues"], player.workspace.cues
    player.drag(panel.list.viewport(), (100, 10))
    player.click(panel.edit)
    fade = player.window.cue_inspecting.inspector.fields["Fade"]
    player.click(fade)
    QTest.keyClicks(fade, "0,25s")
    player.engine.send(Action("cue.next"))  # from a pad, in mid-word
    player.reaches("anger", 1)
    QTest.keyClick(fade, Qt.Key.Key_Return)
    assert [index.row() for index in panel.list.selectionModel().selectedRows()] == [1]
    player.press(Qt.Key.Key_G)
    player.reaches("anger", 0)
    player.reaches("joy", 1)
    player.choose("Mei")
    player.answering(tmp_path / "tonight")
    player.choose("Save show")
    (dropped := QMimeData()).setUrls([QUrl.fromLocalFile(bundled("assets/duet.emotake"))])
    panel.list.dropEvent(
        QDropEvent(
            QPointF(100, 24), Qt.DropAction.CopyAction, dropped, Qt.MouseButton.LeftButton, Qt.KeyboardModifier(0)
        )
    )
    player.until(lambda: len(cues.all) == 3)
    player.workspace.cast.open_show(tmp_path / "tonight.emoshow")
    assert (player.workspace.show.now.rig, [(cue.name, cue.fade) for cue in player.workspace.show.now.cues]) == (
        "mei",
        [("rage", 0.25), ("duet", None), ("ecstasy", None)],
    )


def test_a_stream_starts_from_the_panel_and_goes_on_through_a_rig_switch(player):
    field = player.window.docks.reveal("Outputs").form.fields["Live Link Face to"]
    with receiver() as udp:
        QTest.keyClicks(field, address_of(udp))
        QTest.keyClick(field, Qt.Key.Key_Return)
        frames = [int.from_bytes(udp.recv(999)[53:57])]
        player.choose("Kofi")
        frames += [int.from_bytes(udp.recv(999)[53:57]) for _ in range(90)]
    assert set(np.diff(frames)) == {1}


def test_the_stage_plays_on_while_the_window_is_frozen_and_closing_it_stops_nothing(player, tmp_path):
    def share(colour):
        """Of the stage's area."""
        return (screen() == colour).all(axis=2).sum() / (960 * 540)

    player.workspace.show.change("Stage", stage={"colour": "#00ff00"})
    player.press(Qt.Key.Key_F5)
    wait_for(lambda: 0.5 < share((0, 255, 0)) < 0.96, QApplication.processEvents, seconds=60)
    player.pause(1)
    before = screen()
    player.engine.send(SetDesk("surprise", 1))
    wait_for(lambda: (np.abs(screen() - before).max(axis=2) > 40).sum() > 1500)
    Image.new("RGB", (8, 8), (0, 0, 255)).save(tmp_path / "sky.png")
    player.workspace.show.change("Stage", stage={"image": str(tmp_path / "sky.png")})
    player.until(lambda: share((0, 0, 255)) > 0.5)
    player.window.stage.process.kill()
    player.until(lambda: not player.window.stage.is_open)
    player.move_fader("fear", 1)
    player.reaches("fear", 1)
