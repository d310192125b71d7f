"""A widget that repaints often can skip the window's compositing."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget


def give_own_surface(widget: QWidget) -> None:
    """Since the face is OpenGL, any other repaint redraws the whole window: 15 ms on a software rasteriser. Only on
    X11, where that was measured."""
    if QGuiApplication.platformName() == "xcb":
        QGuiApplication.setAttribute(Qt.ApplicationAttribute.AA_DontCreateNativeWidgetSiblings)
        widget.setAttribute(Qt.WidgetAttribute.WA_DontCreateNativeAncestors)
        widget.setAttribute(Qt.WidgetAttribute.WA_NativeWindow)
