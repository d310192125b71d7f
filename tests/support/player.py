"""Plays the real window with mouse and key events, and looks at the screen."""

import time

import numpy as np
from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QAction, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit, QMessageBox, QProgressDialog, QScrollArea

from emoticon_app.channels.names import INDEX
from emoticon_app.ui.main_window import MainWindow
from tests.support.commands import wait_for

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton


class Player:
    def __init__(self, owner, actors):
        self.owner, self.window = owner, MainWindow(owner, actors)
        self.window.start()
        self.window.activateWindow()
        self.until(lambda: owner.devices and self.window.take_panel.timeline and self.window.isActiveWindow())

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
        return float(self.owner.snapshot().channels[INDEX[channel]])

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
        """Answers the next dialogs: a path for a file dialog, a button for a message, None to accept any other."""
        waiting, self.asked = list(answers), []

        def answer():
            dialog = QApplication.activeModalWidget()
            if isinstance(dialog, QFileDialog):
                dialog.findChild(QLineEdit, "fileNameEdit").setText(str(waiting.pop(0)))
                dialog.accept()
            elif isinstance(dialog, QMessageBox):
                self.asked.append(dialog.text())
                dialog.button(waiting.pop(0)).click()
            elif isinstance(dialog, QDialog) and not isinstance(dialog, QProgressDialog):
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

    def pixels(self, widget):
        """What is on the screen, once the window has come to rest."""
        self.pause(0.9)
        corner = widget.mapTo(self.window, QPoint())
        picture = self.window.screen().grabWindow(self.window.winId(), *corner.toTuple(), *widget.size().toTuple())
        image = picture.toImage().convertToFormat(QImage.Format.Format_RGBA8888)
        return np.array(image.constBits(), int).reshape(image.height(), image.width(), 4)[..., :3]
