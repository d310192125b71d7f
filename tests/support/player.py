"""Plays the real window with mouse and key events, and looks at the screen."""

import time

import numpy as np
from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QAction, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit, QMessageBox, QScrollArea

from emoticon_app.ui.shell.main_window import MainWindow
from tests.support.commands import wait_for
from tests.support.needs import need_screenshots

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton


class Player:
    def __init__(self, workspace, actors):
        workspace.cast.use(actors)
        self.workspace, self.engine, self.window = workspace, workspace.engine, MainWindow(workspace)
        self.window.start()
        self.window.activateWindow()
        self.until(lambda: self.engine.devices and self.window.isActiveWindow())

    def close(self):
        self.window.stop()
        self.window.hide()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def until(self, condition):
        return wait_for(condition, QApplication.processEvents)

    def pause(self, seconds):
        end = time.monotonic() + seconds
        self.until(lambda: time.monotonic() > end)

    def value(self, channel):
        return self.engine.snapshot().value(channel)

    def reaches(self, channel, value, within=0.02):
        self.until(lambda: abs(self.value(channel) - value) <= within)

    def drag(self, widget, *points, button=LEFT, keys=Qt.KeyboardModifier.NoModifier):
        handle = self.window.windowHandle()
        places = [widget.mapTo(self.window, QPoint(round(x), round(y))) for x, y in points]
        QTest.mousePress(handle, button, keys, pos=places[0])
        for place in places[1:]:
            QTest.mouseMove(handle, place)
        QTest.mouseRelease(handle, button, pos=places[-1])

    def click(self, widget):
        self.pause(0.1)
        if area := next((each for each in self.window.findChildren(QScrollArea) if each.isAncestorOf(widget)), None):
            area.ensureWidgetVisible(widget)
        self.drag(widget, widget.rect().center().toTuple())

    def on_pad(self, pad, x, y, button=LEFT):
        self.drag(pad, pad.to_pixels(0, 0).toTuple(), pad.to_pixels(x, y).toTuple(), button=button)

    def move_fader(self, channel, value):
        fader = self.window.mixer.faders[channel]
        self.drag(fader, *((fader.width() / 2, fader.height_of(at)) for at in (fader.value, value)))

    def press(self, key, modifiers=Qt.KeyboardModifier.NoModifier):
        # Without a window manager, nothing gives the focus back after a dialog.
        self.window.activateWindow()
        self.until(self.window.isActiveWindow)
        QTest.keyClick(self.window.windowHandle(), key, modifiers)

    def answering(self, *answers):
        """For the next dialogs: a path for a file dialog, a button's title for a message, None for any other."""
        waiting, self.asked = list(answers), []

        def answer():
            dialog = QApplication.activeModalWidget()
            if isinstance(dialog, QFileDialog):
                dialog.findChild(QLineEdit, "fileNameEdit").setText(str(waiting.pop(0)))
                dialog.accept()
            elif isinstance(dialog, QMessageBox):
                self.asked.append(dialog.text())
                title = waiting.pop(0)
                next(each for each in dialog.buttons() if each.text().replace("&", "") == title).click()
            elif isinstance(dialog, QDialog):
                (waiting.pop(0) or (lambda _: None))(dialog)
                dialog.accept()
            if waiting:
                QTimer.singleShot(30, self.window, answer)

        QTimer.singleShot(30, self.window, answer)

    def choose(self, title):
        """Triggers the menu item that starts with this title."""
        self.window.activateWindow()
        next(
            each for each in self.window.findChildren(QAction) if each.text().replace("&", "").startswith(title)
        ).trigger()
        self.finish_jobs()

    def finish_jobs(self):
        self.until(lambda: self.workspace.jobs.idle)

    def _come_to_rest(self):
        """Until the engine is still and the face has had its last, finer drawing. What plays never rests."""
        start, view = time.monotonic(), self.window.face.view
        self.window.pace.calm_for = 0

        def resting():
            drawn = not view or (view._refining and not view._still.isActive())
            return drawn and self.window.pace.calm_for >= 15 and self.workspace.jobs.idle

        self.until(lambda: resting() or time.monotonic() > start + 0.9)
        QApplication.processEvents()

    def pixels(self, widget):
        """What is on the screen, once the window has come to rest."""
        need_screenshots()
        self._come_to_rest()
        corner = widget.mapTo(self.window, QPoint())
        picture = self.window.screen().grabWindow(self.window.winId(), *corner.toTuple(), *widget.size().toTuple())
        image = picture.toImage().convertToFormat(QImage.Format.Format_RGBA8888)
        return np.array(image.constBits(), int).reshape(image.height(), image.width(), 4)[..., :3]
