import numpy as np
from PIL import Image, ImageGrab
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from emoticon_app.channels.events import SetDesk
from emoticon_app.channels.names import EMOTIONS
from emoticon_app.live.show import working_show
from tests.support.commands import wait_for
from tests.support.network import address_of, receiver
from tools.jack import SimulatedDevice


def screen():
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
        player.until(lambda: player.window.learning.prompt is None)
        player.pause(0.2)
        box.send([0xB3, 21, 127])
        player.reaches("fear", 1)
        panel = player.window.panels.reveal("Devices")
        player.until(lambda: "cc 21, ch 4: 127 → fear" in panel.report.text())
        panel.forms["Learned controls"].fields["Invert"].click()
    (binding,) = working_show().controls.of("Odd Box:MIDI 1").bindings
    assert (binding.number, binding.target, binding.invert) == (21, "fear", True)


def test_the_guide_teaches_eight_faders_and_calibration_fits_the_keys(jack, player):
    learning = player.window.learning
    with SimulatedDevice("Odd Box") as box:
        player.until(lambda: "Odd Box" in player.window.status.devices.text())
        player.choose("Teach eight faders")
        for number, emotion in enumerate(EMOTIONS):
            player.until(lambda emotion=emotion: f"for {emotion}," in learning.prompt.text())
            sweep(box, 100 + number)
        player.until(lambda: learning.prompt is None)
        player.choose("Calibrate the keys")
        box.send(*([0x90, 30, velocity] for velocity in [20] * 5 + [45] * 5 + [70] * 5))
        player.until(lambda: learning.prompt is None)
    taught = working_show().controls.of("Odd Box:MIDI 1")
    assert [each.target for each in taught.bindings] == list(EMOTIONS) and taught.velocities == (20, 45, 70)


def test_cues_are_added_fired_and_saved_with_the_show(player, tmp_path):
    for emotion in ("anger", "joy"):
        player.move_fader(emotion, 1)
        player.reaches(emotion, 1)
        player.press(Qt.Key.Key_C)
        player.press(Qt.Key.Key_Escape)
        player.reaches(emotion, 0, 0)
    table = player.window.panels.built["Cues"].table
    player.drag(table.viewport(), table.visualItemRect(table.item(0, 0)).center().toTuple())
    player.reaches("anger", 1)
    player.press(Qt.Key.Key_G)
    player.reaches("anger", 0)
    player.reaches("joy", 1)
    player.choose("Mei")
    player.answering(tmp_path / "tonight")
    player.choose("Save show")
    table.item(0, 2).setText("2,5")
    player.window.cast.open_show(tmp_path / "tonight.emoshow")
    assert (player.owner.show.rig, [(cue.name, cue.fade) for cue in player.owner.show.cues]) == (
        "mei",
        [("rage", 2.5), ("ecstasy", None)],
    )


def test_a_stream_starts_from_the_panel_and_goes_on_through_a_rig_switch(player):
    field = player.window.panels.reveal("Outputs").form.fields["Live Link Face to"]
    with receiver() as udp:
        QTest.keyClicks(field, address_of(udp))
        QTest.keyClick(field, Qt.Key.Key_Return)
        frames = [int.from_bytes(udp.recv(999)[53:57])]
        player.choose("Kofi")
        frames += [int.from_bytes(udp.recv(999)[53:57]) for _ in range(90)]
    assert set(np.diff(frames)) == {1}


def test_the_stage_plays_on_while_the_window_is_frozen_and_closing_it_stops_nothing(player, tmp_path):
    def share(colour):
        return (screen() == colour).all(axis=2).mean()

    player.owner.change_show(stage={"colour": "#00ff00"})
    player.press(Qt.Key.Key_F5)
    player.until(lambda: share((0, 255, 0)) > 0.25 and 960 * 540 / 1366 / 768 - share((0, 255, 0)) > 0.02)
    player.pause(1)
    before = screen()
    player.owner.send(SetDesk("surprise", 1))
    wait_for(lambda: (np.abs(screen() - before).max(axis=2) > 40).sum() > 1500)
    Image.new("RGB", (8, 8), (0, 0, 255)).save(tmp_path / "sky.png")
    player.owner.change_show(stage={"image": str(tmp_path / "sky.png")})
    player.until(lambda: share((0, 0, 255)) > 0.25)
    player.window.stage.process.kill()
    player.until(lambda: not player.window.stage.is_open)
    player.move_fader("fear", 1)
    player.reaches("fear", 1)
