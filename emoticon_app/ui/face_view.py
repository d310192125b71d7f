"""The face. Drag orbits, the wheel zooms, a double click resets."""

import moderngl
import numpy as np
from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QOpenGLContext, QSurfaceFormat, QWheelEvent
from PySide6.QtOpenGLWidgets import QOpenGLWidget

from emoticon_app.channels.names import Floats
from emoticon_app.render.camera import Camera
from emoticon_app.render.morph import Morpher
from emoticon_app.render.quality import QUALITIES, automatic_quality
from emoticon_app.render.renderer import BACKDROP, Renderer

_STILL_MILLISECONDS = 400


def request_opengl() -> None:
    """Must come before the QApplication, for macOS."""
    surface = QSurfaceFormat()
    surface.setRenderableType(QSurfaceFormat.RenderableType.OpenGL)
    surface.setVersion(3, 3)
    surface.setProfile(QSurfaceFormat.OpenGLContextProfile.CoreProfile)
    surface.setDepthBufferSize(24)
    QSurfaceFormat.setDefaultFormat(surface)


def opengl_available() -> bool:
    probe = QOpenGLContext()
    return probe.create() and (probe.format().majorVersion(), probe.format().minorVersion()) >= (3, 3)


class FaceView(QOpenGLWidget):
    def __init__(self, morpher: Morpher) -> None:
        super().__init__()
        self.backdrop = BACKDROP
        self._quality: str | None = None
        self._gl: moderngl.Context | None = None
        self._renderer: Renderer | None = None
        self._target: moderngl.Framebuffer | None = None
        self._target_identity = (0, 0.0)
        self._grabbed_at = QPointF()
        # The lowest quality has no anti-aliasing while the face moves; it gets some as soon as the face rests.
        self._still = QTimer(self, singleShot=True, interval=_STILL_MILLISECONDS)
        self._still.timeout.connect(self._refine)
        self._refining = False
        self.setMinimumSize(240, 240)
        self.setAccessibleName("The face")
        self.show_rig(morpher)

    def show_rig(self, morpher: Morpher) -> None:
        self._release()
        self._morpher, self._weights = morpher, np.zeros(len(morpher.rig.shapes), np.float32)
        self.reset_camera()

    def show_weights(self, weights: Floats) -> None:
        if not np.array_equal(weights, self._weights):
            self._weights = weights
            self._changed()

    def set_quality(self, name: str | None) -> None:
        """None chooses by the rasteriser."""
        self._quality = name
        self._changed()

    def reset_camera(self) -> None:
        self.move_camera(Camera.framing(self._morpher.rig))

    def move_camera(self, camera: Camera) -> None:
        self.camera = camera
        self._changed()

    def initializeGL(self) -> None:
        # create_context() works only once under EGL, and Qt calls this again whenever it replaces the context.
        moderngl.init_context()
        self._gl, self._target = moderngl.get_context(), None
        self._automatic = automatic_quality(self._gl)
        self.context().aboutToBeDestroyed.connect(self._release, Qt.ConnectionType.DirectConnection)

    def resizeGL(self, width: int, height: int) -> None:
        self._target = None
        self._refining = False

    def paintGL(self) -> None:
        assert self._gl
        self._renderer = self._renderer or Renderer(self._gl, self._morpher)
        # Detecting the framebuffer every frame leaks. Qt also replaces it when the pixel ratio changes.
        identity = self.defaultFramebufferObject(), self.devicePixelRatio()
        if self._target is None or identity != self._target_identity:
            self._target, self._target_identity = self._gl.detect_framebuffer(identity[0]), identity
        quality = self._quality or self._automatic
        shown = "medium" if quality == "low" and self._refining else quality
        self._renderer.draw(self._target, self._weights, self.camera, QUALITIES[shown], self.backdrop)
        if shown == "low":
            self._still.start()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grabbed_at = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        moved, self._grabbed_at = event.position() - self._grabbed_at, event.position()
        self.move_camera(self.camera.orbited(-moved.x() * 0.007, moved.y() * 0.007))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._grabbed_at = event.position()
        self.reset_camera()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.move_camera(self.camera.zoomed(1.001 ** event.angleDelta().y()))

    def _changed(self) -> None:
        self._refining = False
        self.update()

    def _refine(self) -> None:
        self._refining = True
        self.update()

    def _release(self) -> None:
        if self._renderer:
            self.makeCurrent()
            self._renderer.release()
            self._renderer = None
            self.doneCurrent()
