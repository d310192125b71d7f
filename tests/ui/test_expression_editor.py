import json

import numpy as np

from tests.support.commands import succeed_here


def nose_in_a_smile(rig):
    return json.loads(succeed_here("pose", "ecstasy", "--rig", rig, "--json"))["action_units"].get("au9", 0)


def test_an_edit_shows_on_the_face_and_belongs_to_one_character(player):
    editor, face = player.window.docks.reveal("Expressions"), player.window.face.view
    editor.level.setCurrentText("intense")
    before = player.pixels(face)
    editor.sliders["au9", 0].setValue(80)
    assert np.abs(player.pixels(face) - before).mean() > 0.1
    player.click(editor.save_button)
    assert nose_in_a_smile("ada") > 0.7 and nose_in_a_smile("mei") == 0
    assert player.engine.setup.recipe.table.feelings["joy"].intense["au9"] == 0.8

    player.click(editor.reset_button)
    player.answering("Save")
    player.choose("Kofi")
    assert nose_in_a_smile("ada") == 0 and player.workspace.console.character.name == "kofi"
