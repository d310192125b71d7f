"""The pose library: pictures to choose from, and a slider that blends the chosen one in."""

import html
from collections.abc import Callable
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QCheckBox, QComboBox, QLabel, QListWidget, QListWidgetItem, QSlider, QVBoxLayout

from emoticon_app.errors import EmoticonError
from emoticon_app.ui.widgets.errors import guarded
from emoticon_app.ui.widgets.face_tile import image_of
from emoticon_app.ui.widgets.forms import button, note, row_of_widgets
from emoticon_app.ui.widgets.panel import Panel
from emoticon_app.ui.widgets.theme import PANEL
from emoticon_app.workspace.console import Console
from emoticon_app.workspace.pose_library import PoseLibrary
from emoticon_app.workspace.posing.stored_pose import PARTS

_SIDE = 84


class LibraryPage(Panel):
    def __init__(self, library: PoseLibrary, console: Console) -> None:
        super().__init__()
        self.library, self._paths = library, list[Path]()
        self._blend: Callable[[float], None] | None = None
        self.tiles = QListWidget()
        self.tiles.setViewMode(QListWidget.ViewMode.IconMode)
        self.tiles.setIconSize(QSize(_SIDE, _SIDE))
        self.tiles.setMovement(QListWidget.Movement.Static)
        self.tiles.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.tiles.setGridSize(QSize(_SIDE + 10, _SIDE + 24))
        self.tiles.setAccessibleName("Saved poses")
        self.tiles.itemActivated.connect(lambda _: guarded(self, self._apply)())
        self.tiles.currentRowChanged.connect(lambda _: self._enable())
        self.part, self.mirror, self._hint = QComboBox(), QCheckBox("Mirrored"), note()
        self.part.addItems([f"the {part}" for part in PARTS])
        self.amount, self._reading = QSlider(Qt.Orientation.Horizontal), QLabel("100%")
        self.amount.setMaximum(100)
        self.amount.setValue(100)
        self.amount.setToolTip("How far Apply goes towards the pose. Drag it to blend the pose in by eye.")
        self.amount.sliderPressed.connect(guarded(self, self._start_blending))
        self.amount.valueChanged.connect(lambda _: guarded(self, self._follow_amount)())
        self._reading.setFixedWidth(34)
        self.buttons = {
            "Save": button("Save…", self._save, "Saves the pose at the playhead, or a region of it"),
            "Apply": button("Apply", self._apply, "Or double-click a pose"),
            "Rename": button("Rename…", lambda: library.rename(self._chosen())),
            "Delete": button("Delete", lambda: library.delete(self._chosen())),
        }
        self._lay_out()
        self.follow(self._show, library.changed, console.cast.changed, console.switched)

    def set_in_view(self, in_view: bool) -> None:
        if in_view and not self.in_view:
            self.library.reload()  # another window may have saved one
        super().set_in_view(in_view)

    def _lay_out(self) -> None:
        column, buttons = QVBoxLayout(self), self.buttons
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        column.addWidget(self.tiles, 1)
        column.addLayout(row_of_widgets(buttons["Apply"], self.amount, self._reading, self.mirror))
        column.addLayout(
            last := row_of_widgets(buttons["Save"], self.part, self._hint, buttons["Rename"], buttons["Delete"])
        )
        last.setStretchFactor(self._hint, 1)
        for widget in (self.part, self.mirror, self.amount):
            widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def _show(self) -> None:
        library, row = self.library, self.tiles.currentRow()
        chosen = self._paths[row] if row >= 0 else None
        library.draw()
        self.tiles.clear()
        self._paths = list(library.poses)
        for path, pose in library.poses.items():
            item = QListWidgetItem(_icon(library.picture_of(path)), pose.name, self.tiles)
            item.setToolTip(f"<p>{html.escape(pose.name)}: the {pose.part}</p>")
            if path == chosen:
                self.tiles.setCurrentItem(item)
        self._hint.setText("" if self._paths else "No pose is saved yet.")
        self._enable()

    def _enable(self) -> None:
        for widget in (self.amount, *(each for name, each in self.buttons.items() if name != "Save")):
            widget.setEnabled(self.tiles.currentRow() >= 0)

    def _chosen(self) -> Path:
        if self.tiles.currentRow() < 0:
            raise EmoticonError("Choose a pose first.")
        return self._paths[self.tiles.currentRow()]

    def _save(self) -> None:
        path = self.library.save(PARTS[self.part.currentIndex()])
        self.tiles.setCurrentRow(self._paths.index(path))

    def _start_blending(self) -> None:
        self._blend = self.library.blender(self._chosen(), mirror=self.mirror.isChecked())

    def _apply(self) -> None:
        self.library.blender(self._chosen(), mirror=self.mirror.isChecked())(self.amount.value() / 100)

    def _follow_amount(self) -> None:
        self._reading.setText(f"{self.amount.value()}%")
        if self._blend and self.amount.isSliderDown():
            self._blend(self.amount.value() / 100)


def _icon(picture: Image.Image | None) -> QIcon:
    pixmap = QPixmap(_SIDE, _SIDE)
    pixmap.fill(QColor(PANEL))
    if picture:
        pixmap = QPixmap.fromImage(image_of(picture))
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon
