"""The Devices, Speech and Outputs panels in the real window, with simulated devices."""

import subprocess

from PySide6.QtCore import Qt

from emoticon_app.live.show import read_show, working_path, working_show
from tools.jack import SimulatedDevice


def test_a_device_is_ignored_saved_and_taken_back_by_undo(jack, player):
    def connected():
        return subprocess.run(["jack_lsp", "-c", "Piano"], capture_output=True, text=True).stdout.count("EmotiCon")

    panel = player.window.docks.reveal("Devices")
    fields = panel.forms["Controllers"].fields
    with SimulatedDevice("Piano") as keys:
        player.until(lambda: fields["Ignore"].isEnabled() and any(each.working for each in player.engine.devices))
        player.until(connected)
        keys.send([0x90, 60, 127])
        player.reaches("joy", 1)
        player.click(fields["Ignore"])
        player.reaches("joy", 0)
        player.until(lambda: "is ignored" in panel.report.text())
        # JACK, the report and the list each hear of it in their own time.
        player.until(lambda: not connected() and fields["Device"].currentText() == "Piano:MIDI 1 (ignored)")
        assert working_show().controls.of("Piano:MIDI 1").ignored
        player.press(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
        player.until(connected)
        assert not fields["Ignore"].isChecked() and not working_show().controls.of("Piano:MIDI 1").ignored


def test_a_later_microphone_is_listed_and_vmc_has_bones(player, monkeypatch):
    plugged = ["Built in"]
    monkeypatch.setattr("emoticon_app.ui.panels.speech.microphones", plugged.copy)
    box = player.window.docks.reveal("Speech").form.fields["Device"]
    player.until(lambda: box.count() == 2)
    player.workspace.speech.change_voice(device="Built in")
    plugged[:] = ["Headset"]
    player.click(box)
    box.hidePopup()
    assert [box.itemText(at) for at in range(1, box.count())] == ["Headset", "Built in"]
    assert box.currentText() == "Built in"

    player.click(player.window.docks.reveal("Outputs").form.fields["Bones"])
    assert read_show(working_path()).outputs.vmc_bones
