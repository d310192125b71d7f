import shutil
import sys
from functools import partial

import numpy as np
from PySide6.QtCore import QMimeData, QPointF, QSize, Qt, QUrl
from PySide6.QtGui import QAction, QDropEvent
from PySide6.QtTest import QTest

from emoticon_app.channels.names import EMOTIONS
from emoticon_app.formats.native.rated_sets import own_ratings_path
from emoticon_app.formats.native.ratings_csv import read_ratings
from emoticon_app.formats.rigs.character import open_character
from emoticon_app.ui.shell.docks import ADVANCED


def test_every_panel_opens_within_a_small_screen_and_no_two_keys_clash(player):
    player.window.resize(player.window.size().boundedTo(QSize(1366, 740)))
    for title in ("Gaze and head", "Cues", *ADVANCED):
        panel = player.window.docks.reveal(title)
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
    monkeypatch.setattr(player.window.meters.meters, "show_units", lambda *_: 1 / 0)
    player.move_fader("anger", 1)
    player.until(lambda: ">rage<" in player.window.face.caption.text())
    assert len(reported) == 1


def test_the_pads_turn_the_eyes_and_the_head(player):
    panel, view = player.window.docks.reveal("Gaze and head"), player.window.face.view
    before = player.pixels(view)
    player.on_pad(panel.head, 0.8, 0)
    player.reaches("head.yaw", 0.8, 0.04)
    # Hair is as red as skin, but darker.
    skin = [np.nonzero((each[..., 0] > 170)[150:330])[1].mean() for each in (before, player.pixels(view))]
    assert skin[1] > skin[0] + 8


def test_a_dropped_rig_is_mapped_by_eye_and_found_again(player, shared, tmp_path):
    path, data = shutil.copyfile(shared / "data/rigs/RobotExpressive.glb", tmp_path / "robot.glb"), QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    player.window.dropEvent(
        QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    )
    player.until(lambda: player.workspace.console.character.name == "robot")
    panel = player.window.docks.reveal("Rig")
    player.until(lambda: "joy 0%" in panel.by_eye.coverage.text())
    panel.tabs.setCurrentIndex(1)
    player.move_fader("joy", 1)
    before, fields = player.pixels(player.window.face.view), panel.shapes.form.fields
    fields["Shape"].setCurrentText("Surprised")
    assert np.abs(player.pixels(player.window.face.view) - before).mean() > 0.5 and fields["Show it"].isChecked()
    fields["Control"].setCurrentIndex(fields["Control"].findText("au12 ", Qt.MatchFlag.MatchStartsWith))
    fields["Gain"].setValue(0.8)
    assert not fields["Show it"].isChecked()
    assert np.abs(player.pixels(player.window.face.view) - before).mean() > 0.5
    player.click(panel.save_button)
    assert open_character(str(path)).own.shapes["Surprised"].gains["au12"] == 0.8


def test_typing_in_an_open_list_searches_it_and_plays_nothing(player, application, request):
    # Qt starts a new search after 0.4 s without a key, which one slow frame can take.
    request.addfinalizer(partial(application.setKeyboardInputInterval, application.keyboardInputInterval()))
    application.setKeyboardInputInterval(60_000)
    panel = player.window.docks.reveal("Rig")
    panel.tabs.setCurrentIndex(1)
    (box := panel.shapes.form.fields["Control"]).showPopup()
    for key in (Qt.Key.Key_A, Qt.Key.Key_U, Qt.Key.Key_4, Qt.Key.Key_3, Qt.Key.Key_Return):
        player.press(key)
    player.pause(0.3)
    assert box.currentText().startswith("au43") and not any(map(player.value, EMOTIONS))


def test_a_variant_is_clicked_from_the_sheet_and_faces_are_rated_by_key(player):
    player.finish_jobs()
    player.engine.change_setup(pools=((), ()))  # as in the first seconds
    panel = player.window.docks.reveal("Variety")
    player.pause(0.3)
    player.workspace.show.make_pools()
    player.until(lambda: not panel.tiles[-1].icon().isNull())
    assert panel.tiles[3].text() == "thrilled"
    player.move_fader("joy", 1)
    player.click(panel.tiles[3])
    player.reaches("variant.joy.1", panel._variety.sheet[3][1][0].variant[0], 1e-3)
    assert player.value("lock") == 1 and "precision" in panel.point.text()

    def rate(dialog):
        dialog.activateWindow()
        # qWaitForWindowActive would not wait: to it, a dialog is active as long as its parent is.
        player.until(dialog.isActiveWindow)
        for key in (Qt.Key.Key_0, Qt.Key.Key_3, Qt.Key.Key_3):
            QTest.keyClick(dialog.windowHandle(), key)

    player.answering(rate)
    panel.rate_button.click()
    assert read_ratings(own_ratings_path("ada", "joy")).labels == ("none", "intense", "intense")


def test_a_partner_joins_takes_the_controls_and_leaves(player):
    def faces():
        picture = player.pixels(player.window.face.view)
        skin = (picture[..., 0] > picture[..., 2] + 25)[len(picture) // 2]
        return sum(len(run) > 20 for run in np.split(skin, np.flatnonzero(np.diff(skin)) + 1) if run[0])

    form, alone = player.window.docks.reveal("Partner").form, player.pixels(player.window.face.view)
    form.fields["On stage"].click()
    player.finish_jobs()
    player.window.activateWindow()
    player.until(lambda: faces() >= 2)
    player.press(Qt.Key.Key_X)
    player.until(lambda: player.workspace.console.role)
    player.move_fader("fear", 1)
    player.reaches("partner.fear", 1)
    assert player.value("fear") == 0 and player.workspace.console.character.name == "kofi"
    form.fields["On stage"].click()
    player.until(lambda: not player.workspace.console.role)
    player.until(lambda: np.array_equal(player.pixels(player.window.face.view), alone))
