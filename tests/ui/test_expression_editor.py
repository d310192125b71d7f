import json

import numpy as np
from PySide6.QtWidgets import QMessageBox

from tests.support.commands import succeed


def nose_in_a_smile(rig):
    return json.loads(succeed("pose", "ecstasy", "--rig", rig, "--json"))["action_units"].get("au9", 0)


def test_an_edit_shows_on_the_face_and_belongs_to_one_character(player):
    editor, face = player.window.panels.reveal("Expressions"), player.window.face.view
    editor.level.setCurrentText("intense")
    before = player.pixels(face)
    editor.sliders["au9", 0].setValue(80)
    assert np.abs(player.pixels(face) - before).mean() > 0.1
    player.click(editor.save_button)
    assert nose_in_a_smile("ada") > 0.7 and nose_in_a_smile("mei") == 0
    assert player.owner.setup.recipe.table.feelings["joy"].intense["au9"] == 0.8

    player.click(editor.reset_button)
    player.answering(QMessageBox.StandardButton.Save)
    player.choose("Kofi")
    assert nose_in_a_smile("ada") == 0 and player.window.character.name == "kofi"
