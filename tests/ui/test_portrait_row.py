import shutil
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from emoticon_app.formats.rigs.names import bundled_rigs
from emoticon_app.tables import read_table
from emoticon_app.workspace.character.roster import RecentCharacters
from emoticon_app.workspace.commands.cast import open_rig


def test_a_character_is_chosen_by_its_portrait_and_ones_own_joins_the_row(player, shared, tmp_path):
    row, workspace = player.window.portraits, player.workspace

    def shown():
        row.parentWidget().popup(QPoint(0, 0))
        return {tile.captions[0]: tile for tile in row.tiles if tile.isVisible()}

    def choose(name):
        QTest.mouseClick(shown()[name], Qt.MouseButton.LeftButton)
        player.finish_jobs()
        assert not row.isVisible()

    assert [*shown()] == [name.capitalize() for name in bundled_rigs()] and all(tile.picture for tile in row.tiles)
    open_rig(workspace, str(own := shutil.copy(shared / "data/rigs/RobotExpressive.glb", tmp_path / "<b>Bot.glb")))
    player.finish_jobs()
    tile = shown()["<b>Bot"]
    player.until(lambda: tile.picture)
    assert np.std(tile.picture) > 10 and tile.isChecked() and row.parentWidget().width() > tile.geometry().right()
    choose("Mei")
    assert workspace.console.character.source == "mei" and shown()["Mei"].isChecked() and not tile.isChecked()
    choose("<b>Bot")
    assert workspace.console.character.source == str(own)
    own.unlink()
    assert "<b>Bot" not in shown()
    row.parentWidget().close()


def test_the_stored_list_opens():
    sample = Path(__file__).parents[1] / "samples/v2/recent-characters.toml"
    assert read_table(RecentCharacters, sample).rigs == ("/characters/Zoë.vrm",)
