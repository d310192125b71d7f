"""Choosing a target, and the wizard, in the real window. What the engine would have heard is handed in."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from emoticon_app.channels.table import TABLE
from emoticon_app.channels.targets import check_target
from emoticon_app.inputs.bindings import Binding
from emoticon_app.inputs.status import Learned
from emoticon_app.workspace.commands.table import COMMANDS
from emoticon_app.workspace.commands.targets import offered_targets


def test_a_target_is_found_by_its_words_and_the_wizard_goes_back(player):
    devices, prompt = player.workspace.devices, player.window.learn_prompt

    def move(target, number):
        devices.hear(Learned(target, "Box", Binding(message="cc", number=number, target=target)))

    def taught():
        return {each.number: each.target for each in devices.controls.of("Box").bindings}

    panel = player.window.docks.reveal("Devices")
    player.workspace.show.change("Add a cue", cues=[{"name": "The storm", "number": "1.5", "id": "s"}])
    offered = {check_target(each.name) for each in offered_targets(player.workspace)}
    assert offered >= {each.name for each in TABLE if not each.generated_by}
    assert offered >= {each.target for each in COMMANDS.values() if each.target}
    panel.tabs.setCurrentWidget(picker := panel.picker)
    for search, target in (("cue STORM", "cue.id.s"), ("go", "go"), ("inner brow left", "au1.left")):
        picker.search.setText(search)
        QTest.keyClick(picker.search, Qt.Key.Key_Return)
        assert prompt.isVisible() and not prompt.back.isVisible()
        move(target, 7)
        assert taught() == {7: target} and not prompt.isVisible()
    picker.search.setText("no such thing")
    assert not picker.learn_button.isEnabled()

    player.choose("Teach eight faders")
    assert not prompt.back.isEnabled()
    move("joy", 1)
    move("trust", 7)
    prompt.skip.click()
    assert "for surprise," in prompt.text()
    prompt.back.click()
    prompt.back.click()
    assert "for trust," in prompt.text() and taught() == {1: "joy", 7: "au1.left"}
    move("trust", 2)
    prompt.reject()
    assert not devices.prompt and taught() == {1: "joy", 2: "trust", 7: "au1.left"}
