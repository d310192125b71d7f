"""The two ways in which an OpenGL picture reaches a window."""

from collections.abc import Callable
from functools import cache

import moderngl
from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QOffscreenSurface, QOpenGLContext, QPainter, QPaintEvent, QTransform
from PySide6.QtOpenGLWidgets import QOpenGLWidget
from PySide6.QtWidgets import QWidget

Draw = Callable[[moderngl.Context, moderngl.Framebuffer], None]
_GL_RENDERER = 0x1F01


@cache
def rasteriser() -> str | None:
    """Its name, or None without OpenGL 3.3."""
    probe, surface = QOpenGLContext(), QOffscreenSurface()
    if not probe.create() or (probe.format().majorVersion(), probe.format().minorVersion()) < (3, 3):
        return None
    surface.create()
    if not probe.makeCurrent(surface):
        return ""
    name = str(probe.functions().glGetString(_GL_RENDERER))
    probe.doneCurrent()
    return name


def _wrapped_context() -> moderngl.Context:
    # create_context() works only once under EGL.
    moderngl.init_context()
    return moderngl.get_context()


class DirectSurface(QOpenGLWidget):
    """For a graphics card. Qt then composes the whole window with OpenGL."""

    def __init__(self, draw: Draw, release: Callable[[], None]) -> None:
        super().__init__()
        self._draw, self._release = draw, release
        self._gl: moderngl.Context | None = None
        self._target: moderngl.Framebuffer | None = None
        self._target_identity = (0, 0.0)

    def draw_again(self) -> None:
        self.update()

    def initializeGL(self) -> None:
        """Qt calls this again whenever it replaces the context."""
        self._gl, self._target = _wrapped_context(), None
        self.context().aboutToBeDestroyed.connect(self._let_go, Qt.ConnectionType.DirectConnection)

    def resizeGL(self, width: int, height: int) -> None:
        self._target = None

    def paintGL(self) -> None:
        assert self._gl
        # Detecting the framebuffer every frame leaks. Qt also replaces it when the pixel ratio changes.
        identity = self.defaultFramebufferObject(), self.devicePixelRatio()
        if self._target is None or identity != self._target_identity:
            self._target, self._target_identity = self._gl.detect_framebuffer(identity[0]), identity
        self._draw(self._gl, self._target)

    def _let_go(self) -> None:
        self.makeCurrent()
        self._release()
        self.doneCurrent()


class CopiedSurface(QWidget):
    """For a software rasteriser, where composing the window costs half as much as drawing the face. This draws off the
    screen and paints a copy, so that only what has changed is sent to the screen."""

    frameSwapped = Signal()

    def __init__(self, draw: Draw) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._draw, self._stale = draw, True
        # All that was made in the context goes with it.
        self._context, self._surface = QOpenGLContext(self), QOffscreenSurface(parent=self)
        self._context.create()
        self._surface.create()
        self._gl: moderngl.Context | None = None
        self._target: moderngl.Framebuffer | None = None
        self._pixels, self._picture = bytearray(), QImage()
        self._painted = QTimer(self, singleShot=True, interval=0)  # Qt flushes before it fires
        self._painted.timeout.connect(self.frameSwapped)

    def draw_again(self) -> None:
        self._stale = True
        self.update()

    def grabFramebuffer(self) -> QImage:
        size = self.size() * self.devicePixelRatio()
        wanted = self._stale or size != self._picture.size()
        if wanted and not size.isEmpty() and self._context.makeCurrent(self._surface):
            self._stale = False
            self._render(size)
            self._context.doneCurrent()
            self._painted.start()
        return self._picture

    def paintEvent(self, event: QPaintEvent) -> None:
        picture = self.grabFramebuffer()
        with QPainter(self) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            painter.drawImage(self.rect(), picture)

    def _render(self, size: QSize) -> None:
        gl = self._gl = self._gl or _wrapped_context()
        width, height = size.width(), size.height()
        if self._target is None or self._target.size != (width, height):
            if old := self._target:
                for each in (*old.color_attachments, old.depth_attachment, old):
                    each.release()
            self._target, self._pixels = gl.simple_framebuffer((width, height)), bytearray(4 * width * height)
        self._draw(gl, self._target)
        self._target.read_into(self._pixels, components=4)
        upside_down = QImage(self._pixels, width, height, QImage.Format.Format_RGBA8888_Premultiplied)
        self._picture = upside_down.transformed(QTransform.fromScale(1, -1))
