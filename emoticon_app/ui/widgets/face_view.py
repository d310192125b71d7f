"""The face. Drag orbits, Shift+drag or another button pans, the wheel zooms, a double click resets."""

from collections.abc import Sequence

import moderngl
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QSurfaceFormat, QWheelEvent

from emoticon_app.performance.staging.settings import Framing
from emoticon_app.render.camera import Camera
from emoticon_app.render.morph import Morpher
from emoticon_app.render.quality import Quality
from emoticon_app.render.scene import UNDRESSED, Colour, Dressing
from emoticon_app.render.wings import Wings
from emoticon_app.rig.staging import View
from emoticon_app.rig.structure.model import RigPose
from emoticon_app.ui.widgets.gl_surfaces import rasteriser
from emoticon_app.ui.widgets.gl_view import GlView

_PANNING_BUTTONS = Qt.MouseButton.MiddleButton | Qt.MouseButton.RightButton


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
    return rasteriser() is not None


class FaceView(GlView):
    camera_moved = Signal()  # other than by `aim`

    def __init__(self, morphers: Sequence[Morpher]) -> None:
        super().__init__()
        self._backdrop: Colour | None = None
        self._dressing, self._home = UNDRESSED, Framing()
        self.wings = Wings()
        self._morphers: list[Morpher] = []
        self.poses: Sequence[RigPose] = ()
        self._view: View = "facing"
        self.camera = Camera((0, 0, 0), 1)
        self._grabbed_at = QPointF()
        self.setMinimumSize(240, 240)
        self.setAccessibleName("The face")
        self.show_rigs(morphers)

    def show_rigs(self, morphers: Sequence[Morpher]) -> None:
        if list(morphers) != self._morphers:
            self._morphers, self.poses = list(morphers), ()
            self.reset_camera()

    def show_poses(self, rig_poses: Sequence[RigPose], view: View) -> None:
        same = len(rig_poses) == len(self.poses) and all(map(RigPose.same_as, rig_poses, self.poses))
        if not same or view != self._view:
            self.poses, self._view = rig_poses, view
            self.redraw()

    def dress(self, backdrop: Colour, dressing: Dressing) -> None:
        if (backdrop, dressing) != (self._backdrop, self._dressing):
            self._backdrop, self._dressing = backdrop, dressing
            self.redraw()

    def aim(self, framing: Framing, home: Framing) -> None:
        """`home` is where a reset leads."""
        self._home = home
        if (camera := self.camera.at(framing)) != self.camera:
            self.camera = camera
            self.redraw()

    def reset_camera(self) -> None:
        self.move_camera(Camera.framing(self._morphers[0].rig).at(self._home))

    def move_camera(self, camera: Camera) -> None:
        if camera != self.camera:
            self.camera = camera
            self.camera_moved.emit()
            self.redraw()

    def draw(self, context: moderngl.Context, target: moderngl.Framebuffer, quality: Quality) -> None:
        scene = self.wings.scene_of(context, self._morphers)
        if self.poses and self.wings.rehearse(context, target, self.poses[0], quality):
            self.surface.draw_again()
        scene.draw(target, self.poses, self.camera, quality, self._backdrop, self._view, self._dressing)

    def release(self) -> None:
        self.wings.release()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grabbed_at = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        moved, self._grabbed_at = event.position() - self._grabbed_at, event.position()
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier or event.buttons() & _PANNING_BUTTONS:
            self.move_camera(self.camera.panned(-moved.x() / self.height(), moved.y() / self.height()))
        else:
            self.move_camera(self.camera.orbited(-moved.x() * 0.007, moved.y() * 0.007))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._grabbed_at = event.position()
        self.reset_camera()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.move_camera(self.camera.zoomed(1.001 ** event.angleDelta().y()))
