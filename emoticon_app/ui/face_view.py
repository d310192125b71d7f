"""The face. Drag orbits, the wheel zooms, a double click resets."""

from collections.abc import Sequence
from dataclasses import replace

import moderngl
from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QOpenGLContext, QSurfaceFormat, QWheelEvent
from PySide6.QtOpenGLWidgets import QOpenGLWidget

from emoticon_app.render.camera import Camera
from emoticon_app.render.morph import Morpher
from emoticon_app.render.quality import FIRST_GLIMPSE, QUALITIES, automatic_quality
from emoticon_app.render.scene import BACKDROP, Scene
from emoticon_app.rig.model import Figure
from emoticon_app.rig.staging import View
from emoticon_app.ui.memory import return_free_memory

_STILL_MILLISECONDS = 400


def request_opengl(*, alpha: bool = False) -> None:
    """Must come before the QApplication, for macOS."""
    surface = QSurfaceFormat()
    surface.setRenderableType(QSurfaceFormat.RenderableType.OpenGL)
    surface.setVersion(3, 3)
    surface.setProfile(QSurfaceFormat.OpenGLContextProfile.CoreProfile)
    surface.setDepthBufferSize(24)
    surface.setAlphaBufferSize(8 * alpha)
    QSurfaceFormat.setDefaultFormat(surface)


def opengl_available() -> bool:
    probe = QOpenGLContext()
    return probe.create() and (probe.format().majorVersion(), probe.format().minorVersion()) >= (3, 3)


class FaceView(QOpenGLWidget):
    def __init__(self, morphers: Sequence[Morpher]) -> None:
        super().__init__()
        self.backdrop = BACKDROP
        self._quality: str | None = None
        self._gl: moderngl.Context | None = None
        self._scene: Scene | None = None
        self._morphers: list[Morpher] = []
        self.figures: Sequence[Figure] = ()
        self._view: View = "facing"
        self.camera = Camera((0, 0, 0), 1)
        self._target: moderngl.Framebuffer | None = None
        self._target_identity = (0, 0.0)
        self._grabbed_at = QPointF()
        # The lowest quality has no anti-aliasing while the face moves; it gets some as soon as the face rests.
        self._still = QTimer(self, singleShot=True, interval=_STILL_MILLISECONDS)
        self._still.timeout.connect(self._refine)
        self._refining = self._on_screen = False
        self.frameSwapped.connect(self._arrive, Qt.ConnectionType.SingleShotConnection)
        self.setMinimumSize(240, 240)
        self.setAccessibleName("The face")
        self.show_rigs(morphers)

    def show_rigs(self, morphers: Sequence[Morpher]) -> None:
        if list(morphers) != self._morphers:
            if self._morphers:
                QTimer.singleShot(1000, self, return_free_memory)
            self._release()
            self._morphers, self.figures = list(morphers), ()
            self.reset_camera()

    def show_figures(self, figures: Sequence[Figure], view: View) -> None:
        same = len(figures) == len(self.figures) and all(map(Figure.same_as, figures, self.figures))
        if not same or view != self._view:
            self.figures, self._view = figures, view
            self._changed()

    def set_quality(self, name: str | None) -> None:
        """None chooses by the rasteriser."""
        if name != self._quality:
            self._quality = name
            self._changed()

    def reset_camera(self) -> None:
        self.move_camera(Camera.framing(self._morphers[0].rig))

    def move_camera(self, camera: Camera) -> None:
        if camera != self.camera:
            self.camera = camera
            self._changed()

    def frame(self, yaw: float, pitch: float, zoom: float) -> None:
        self.move_camera(replace(self.camera, yaw=yaw, pitch=pitch, zoom=zoom))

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
        self._scene = self._scene or Scene(self._gl, self._morphers)
        # Detecting the framebuffer every frame leaks. Qt also replaces it when the pixel ratio changes.
        identity = self.defaultFramebufferObject(), self.devicePixelRatio()
        if self._target is None or identity != self._target_identity:
            self._target, self._target_identity = self._gl.detect_framebuffer(identity[0]), identity
        quality = self._quality or self._automatic
        shown = "medium" if quality == "low" and self._refining else quality
        level = FIRST_GLIMPSE if shown == "low" and not self._on_screen else QUALITIES[shown]
        self._scene.draw(self._target, self.figures, self.camera, level, self.backdrop, self._view)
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

    def _arrive(self) -> None:
        self._on_screen = True

    def _refine(self) -> None:
        self._refining = True
        self.update()

    def _release(self) -> None:
        if self._scene:
            self.makeCurrent()
            self._scene.release()
            self._scene = None
            self.doneCurrent()
