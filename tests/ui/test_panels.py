import shutil
import sys

import numpy as np
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QAction, QDropEvent
from PySide6.QtTest import QTest

from emoticon_app.formats.character import open_character
from emoticon_app.formats.rated_sets import own_ratings_path
from emoticon_app.formats.ratings_csv import read_ratings
from emoticon_app.ui.panels import ADVANCED


def test_every_panel_opens_within_a_small_screen_and_no_two_keys_clash(player):
    for title in ("Gaze and head", "Cues", *ADVANCED):
        panel = player.window.panels.reveal(title)
        player.until(panel.isVisible)
        assert player.window.width() <= 1366 and player.window.height() <= 740
    keys = [
        action.shortcut().toString()
        for action in player.window.findChildren(QAction)
        if not action.shortcut().isEmpty()
    ]
    assert len(keys) == len(set(keys)) > 40


def test_a_bug_in_one_panel_is_reported_once_and_the_show_goes_on(player, monkeypatch):
    reported = []
    monkeypatch.setattr(sys, "excepthook", lambda *error: reported.append(error[1]))
    monkeypatch.setattr(player.window.take_panel, "show_state", lambda *_: 1 / 0)
    player.move_fader("anger", 1)
    player.until(lambda: ">rage<" in player.window.face.caption.text())
    assert len(reported) == 1


def test_the_pads_turn_the_eyes_and_the_head(player):
    panel, view = player.window.panels.reveal("Gaze and head"), player.window.face.view
    before = player.pixels(view)
    player.on_pad(panel.head, 0.8, 0)
    player.reaches("head.yaw", 0.8, 0.04)
    skin = [np.nonzero((each[..., 0] > each[..., 2] + 35)[150:330])[1].mean() for each in (before, player.pixels(view))]
    assert skin[1] > skin[0] + 8


def test_a_dropped_rig_is_mapped_by_eye_and_found_again(player, shared, tmp_path):
    path, data = shutil.copyfile(shared / "data/rigs/RobotExpressive.glb", tmp_path / "robot.glb"), QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    player.window.dropEvent(
        QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    )
    player.until(lambda: player.window.character.name == "robot")
    panel = player.window.panels.reveal("Rig")
    player.until(lambda: "joy 0%" in panel.report.text())
    player.move_fader("joy", 1)
    before, fields = player.pixels(player.window.face.view), panel.form.fields
    fields["Shape"].setCurrentText("Surprised")
    fields["Control"].setCurrentIndex(fields["Control"].findText("au12 ", Qt.MatchFlag.MatchStartsWith))
    fields["Gain"].setValue(0.8)
    assert np.abs(player.pixels(player.window.face.view) - before).mean() > 0.5
    player.click(panel.save_button)
    assert open_character(str(path)).own.shapes["Surprised"].gains["au12"] == 0.8


def test_a_variant_is_clicked_from_the_sheet_and_faces_are_rated_by_key(player):
    player.until(lambda: player.owner.setup.pools[0])
    panel = player.window.panels.reveal("Variety")
    player.until(lambda: not panel.tiles[-1].icon().isNull())
    player.move_fader("joy", 1)
    player.click(panel.tiles[3])
    player.reaches("variant.joy.1", panel._clicks[3][0].variant[0], 1e-3)
    assert player.value("lock") == 1 and "precision" in panel.point.text()

    def rate(dialog):
        dialog.activateWindow()
        QTest.qWaitForWindowActive(dialog)
        for key in (Qt.Key.Key_0, Qt.Key.Key_3):
            QTest.keyClick(dialog.windowHandle(), key)
            QTest.qWait(200)

    player.answering(rate)
    panel.rating.rate("joy")
    assert read_ratings(own_ratings_path("ada", "joy")).labels == ("none", "intense")


def test_a_partner_joins_takes_the_controls_and_leaves(player):
    def faces():
        picture = player.pixels(player.window.face.view)
        skin = (picture[..., 0] > picture[..., 2] + 25)[len(picture) // 2]
        return sum(len(run) > 20 for run in np.split(skin, np.flatnonzero(np.diff(skin)) + 1) if run[0])

    form, alone = player.window.panels.reveal("Partner").form, player.pixels(player.window.face.view)
    form.fields["On stage"].click()
    player.window.activateWindow()
    assert faces() >= 2
    player.press(Qt.Key.Key_X)
    player.until(lambda: player.window.role)
    player.move_fader("fear", 1)
    player.reaches("partner.fear", 1)
    assert player.value("fear") == 0 and player.window.character.name == "kofi"
    form.fields["On stage"].click()
    player.until(lambda: not player.window.role)
    assert np.array_equal(player.pixels(player.window.face.view), alone)
