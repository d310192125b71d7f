from PySide6.QtCore import Qt

from emoticon_app.ui.panels.cues.stage_fields import StageCueFields
from emoticon_app.ui.stage.preview import PreviewMarks


def test_the_preview_is_the_performers_own_until_a_shot_is_taken(player):
    window, staging = player.window, player.workspace.staging
    view, marks, panel = window.face.view, window.findChild(PreviewMarks), window.docks.reveal("Staging")
    staging.change(fade=0)
    player.drag(view, (150, 200), (210, 200), button=Qt.MouseButton.MiddleButton)
    player.click(panel.buttons["shot.save"])
    (shot,) = staging.stage.shots
    assert shot.x < -0.05 and marks.back.isVisible() and player.engine.snapshot().staging.framing.x == 0
    player.click(marks.back)
    assert view.camera.pan == (0, 0) and not marks.back.isVisible()
    panel.buttons["shot.take"].click()
    player.until(lambda: view.camera.pan[0] == shot.x)
    panel.lists["backdrop"].choose("green")
    panel.buttons["backdrop.take"].click()
    player.press(Qt.Key.Key_B, Qt.KeyboardModifier.ControlModifier)
    player.until(lambda: staging.state.darkness == 1)
    corner = view.grabFramebuffer().pixelColor(2, 2)
    assert marks.blackout.isVisible() and corner.red() == 0 and 80 < corner.green() < 150
    (cues := player.workspace.cues).add_other("Night")
    window.docks.reveal("Cues").edit.click()
    player.until(lambda: window.findChild(StageCueFields)).form.fields["Shot"].setCurrentText(shot.name)
    assert cues.all[0].shot == shot.id and cues.summary(cues.all[0]) == "Shot 1"
