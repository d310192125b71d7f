import json
import threading
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from emoticon_app.formats.native.take_file import read_take
from emoticon_app.performance.transport import Mode
from emoticon_app.ui.shell.main_window import MainWindow
from emoticon_app.ui.widgets.theme import colour_of
from emoticon_app.workspace.takes.open_take import OpenTake
from emoticon_app.workspace.takes.recovery import recovered_takes
from tests.support.commands import read_columns
from tests.support.faces import rising_take


def record_a_smile(player):
    buttons = player.window.take_panel.buttons
    player.click(buttons["record"])
    player.until(lambda: player.engine.snapshot().position > 60)
    player.move_fader("joy", 0.5)
    player.pause(0.8)
    player.click(buttons["stop"])
    return player.until(lambda: player.workspace.takes.current)


def scrub(player, seconds):
    timeline = player.window.take_panel.timeline
    x = timeline.pixel_of(120 * seconds, 0).x()
    player.drag(timeline, (x + 30, 40), (x, 40))


def test_record_scrub_play_save_open_and_export(player, tmp_path):
    entry, timeline = record_a_smile(player), player.window.take_panel.timeline
    assert (np.abs(player.pixels(timeline) - colour_of("joy").toTuple()[:3]) < 120).all(axis=2).sum() > 300
    scrub(player, 0.2)
    player.reaches("joy", 0)
    assert player.engine.snapshot().position == pytest.approx(24, abs=2)
    scrub(player, entry.take.length / 120 - 0.2)
    player.reaches("joy", 0.5)
    player.press(Qt.Key.Key_Space)
    player.until(lambda: player.engine.snapshot().mode is Mode.LIVE)

    player.answering(tmp_path / "smile.v2")
    player.choose("Save take")
    player.choose("Close take")
    assert player.workspace.takes.current is None
    player.answering(tmp_path / "smile.v2.emotake")
    player.choose("Open take")
    player.answering(
        lambda dialog: dialog.form.fields["Format"].setCurrentText("Channel curves (.csv)"), tmp_path / "smile.csv"
    )
    player.choose("Export…")
    assert read_columns(tmp_path / "smile.csv")["joy"][-1] == pytest.approx(0.5, abs=0.02)


def test_many_takes_are_ticked_and_exported_and_one_key_exports_again(player, recipe, tmp_path):
    for name, starred in (("<b>a", True), ("b", False), ("c", True)):
        player.workspace.bring_in(OpenTake(name, replace(rising_take(recipe), starred=starred), saved=True))

    def choose(dialog):
        dialog.form.fields["Animation only, without the character"].click()
        dialog.form.fields["Format"].setCurrentText("Blender add-on (.json, few keys)")
        next(each for each in dialog.findChildren(QPushButton) if each.text() == "Starred").click()

    (folder := tmp_path / "out").mkdir()
    player.answering(choose, folder)
    player.choose("Export many takes")
    assert sorted(each.name for each in folder.iterdir()) == ["_b_a.json", "c.json"]
    (folder / "c.json").unlink()
    player.press(Qt.Key.Key_E, Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier)
    player.until((folder / "c.json").exists)
    assert json.loads((folder / "c.json").read_bytes())["interpolation"] == "bezier"


def test_a_bad_file_is_explained_and_changes_nothing(player, tmp_path):
    (tmp_path / "bad.glb").write_text("<b>not a rig</b>")
    player.answering(tmp_path / "bad.glb", "OK")
    player.choose("Open rig")
    player.until(lambda: player.asked)
    assert "bad.glb" in player.asked[0] and player.workspace.console.character.name == "ada"


def test_closing_asks_about_unsaved_takes(player, tmp_path):
    record_a_smile(player)
    player.answering("Cancel")
    assert not player.window.close()
    player.answering("Save", tmp_path / "kept.emotake")
    assert player.window.close()
    assert read_take(tmp_path / "kept.emotake").channels == ("joy",) and recovered_takes() == []


def test_slow_work_shows_in_the_status_bar_and_is_cancelled_there(player):
    status, go_on, committed = player.window.status, threading.Event(), []
    player.workspace.jobs.start("Thinking", lambda _: go_on.wait(20), committed.append)
    player.until(status.cancel.isVisible)
    assert status.progress.text() == "Thinking"
    player.click(status.cancel)
    go_on.set()
    player.finish_jobs()
    assert not committed and not status.progress.isVisible()


def test_the_layout_is_remembered(player):
    player.window.docks.docks["Action units"].close()
    player.window.resize(1200, 700)
    assert player.window.close()
    again = MainWindow(player.workspace)
    assert again.docks.docks["Action units"].isHidden() and again.size().toTuple() == (1200, 700)
    again.deleteLater()
