import numpy as np
import pytest
from PySide6.QtGui import QImage

from emoticon_app.ui.widgets import gl_view
from emoticon_app.ui.widgets.face_view import FaceView, opengl_available
from emoticon_app.ui.widgets.playing.flower import Flower
from tests.support.commands import wait_for
from tests.support.faces import figure


def test_a_graphics_card_and_a_software_rasteriser_show_the_same(application, actor, recipe, monkeypatch):
    if not opengl_available():
        pytest.skip("no OpenGL 3.3")
    pictures = {}
    for in_software in (True, False):
        monkeypatch.setattr(gl_view, "is_software", lambda _, answer=in_software: answer)
        view = FaceView([actor.morpher])
        view.set_quality("medium")
        view.show_poses([figure(actor.character, recipe, {"joy": 1})], "facing")
        view.show()
        for side in (300, 240):
            view.resize(side, side)
            application.processEvents()
            image = view.grabFramebuffer().convertToFormat(QImage.Format.Format_RGBA8888)
        pictures[type(view.surface)] = np.array(image.constBits(), int)
        view.close()
    copied, direct = pictures.values()
    assert copied.reshape(-1, 4)[:, 0].std() > 30 and np.abs(copied - direct).max() <= 1


def test_a_petal_repaints_only_its_own_corner_and_leaves_nothing_behind(application):
    flower = Flower(lambda _: None)
    flower.show()

    def on_screen():
        return flower.screen().grabWindow(flower.winId()).toImage().convertToFormat(QImage.Format.Format_RGB32)

    def repainted_whole():
        return flower.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)

    for levels in ([1] * 8, [0.3, 1, 1, 1, 1, 1, 1, 1], [0.3, 1, 1, 0, 1, 0.7, 1, 1]):
        before = on_screen()
        flower.show_emotions(np.array(levels, np.float32))
        wait_for(lambda: on_screen() != before and not flower._at_leisure.isActive(), application.processEvents)  # noqa: B023
        application.processEvents()
        assert on_screen() == repainted_whole()
    flower.close()
