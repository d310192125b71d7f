from contextlib import closing

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QMessageBox

from emoticon_app.formats.take_file import read_take
from emoticon_app.live.owner import Owner
from emoticon_app.live.recovery import recovered_entries
from emoticon_app.live.setup import Setup
from emoticon_app.performance.transport import Mode
from emoticon_app.ui.main_window import MainWindow
from emoticon_app.ui.theme import colour_of
from tests.support.commands import read_columns, wait_for

Button = QMessageBox.StandardButton


def record_a_smile(player):
    buttons = player.window.take_panel.buttons
    player.click(buttons["record"])
    player.until(lambda: player.owner.snapshot().position > 60)
    player.move_fader("joy", 0.5)
    player.pause(0.8)
    player.click(buttons["stop"])
    return player.until(lambda: player.owner.current)


def scrub(player, seconds):
    timeline = player.window.take_panel.timeline
    x = timeline.mapFromScene(timeline.getViewBox().mapViewToScene(QPointF(seconds, 0.5))).x()
    player.drag(timeline, (x + 30, 40), (x, 40))


def test_record_scrub_play_save_open_and_export(player, tmp_path):
    entry, timeline = record_a_smile(player), player.window.take_panel.timeline
    assert (player.pixels(timeline) == colour_of("joy").toTuple()[:3]).all(axis=2).sum() > 300
    scrub(player, 0.2)
    player.reaches("joy", 0)
    assert player.owner.snapshot().position == pytest.approx(24, abs=2)
    scrub(player, entry.take.length / 120 - 0.2)
    player.reaches("joy", 0.5)
    player.press(Qt.Key.Key_Space)
    player.until(lambda: player.owner.snapshot().mode is Mode.LIVE)

    player.answering(tmp_path / "smile")
    player.choose("Save take")
    player.choose("Close take")
    assert player.owner.current is None
    player.answering(tmp_path / "smile.emotake")
    player.choose("Open take")
    player.answering(
        lambda dialog: dialog.form.fields["Format"].setCurrentText("Channel curves (.csv)"), tmp_path / "smile.csv"
    )
    player.choose("Export…")
    assert read_columns(tmp_path / "smile.csv")["joy"][-1] == pytest.approx(0.5, abs=0.02)


def test_a_bad_file_is_explained_and_changes_nothing(player, tmp_path):
    (tmp_path / "bad.glb").write_text("<b>not a rig</b>")
    player.answering(tmp_path / "bad.glb", Button.Ok)
    player.choose("Open rig")
    assert "bad.glb" in player.asked[0] and player.window.character.name == "ada"


def test_closing_asks_about_unsaved_takes(player, tmp_path):
    record_a_smile(player)
    player.answering(Button.Cancel)
    assert not player.window.close()
    player.answering(Button.Save, tmp_path / "kept.emotake")
    assert player.window.close()
    assert read_take(tmp_path / "kept.emotake").channels == ("joy",) and recovered_entries() == []


def test_a_dead_engine_is_replaced_and_its_recording_kept(player):
    player.press(Qt.Key.Key_R)
    player.until(lambda: player.owner.snapshot().position > 120)
    player.owner.link.process.kill()
    assert player.until(lambda: player.owner.current).take.length >= 96
    assert "restarted" in player.window.status.news.text()
    player.move_fader("fear", 1)
    player.reaches("fear", 1)


def test_an_engine_that_dies_while_starting_raises_one_alarm():
    with closing(Owner(Setup())) as owner:
        owner.link.process.kill()
        (alarm,) = wait_for(owner.listen)
        assert "does not start" in alarm.text and owner.listen() == []


def test_the_layout_is_remembered(player, actor):
    player.window.panels.docks["Action units"].close()
    player.window.resize(1200, 700)
    assert player.window.close()
    again = MainWindow(player.owner, [actor])
    assert again.panels.docks["Action units"].isHidden() and again.size().toTuple() == (1200, 700)
    again.deleteLater()
