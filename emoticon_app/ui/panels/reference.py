"""The reference video, beside the face."""

import html

from PySide6.QtCore import QPointF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QSpinBox, QToolButton, QVBoxLayout, QWidget

from emoticon_app.ui.widgets.actions import Actions
from emoticon_app.ui.widgets.errors import guarded
from emoticon_app.ui.widgets.forms import row_of_widgets
from emoticon_app.ui.widgets.panel import Panel
from emoticon_app.ui.widgets.theme import DIM, WELL
from emoticon_app.workspace.reference import ReferencePlayer

_NOTICE_WIDTH, _ANY_WIDTH = 150, 1 << 20


class _Screen(QWidget):
    def __init__(self, player: ReferencePlayer) -> None:
        super().__init__()
        self._player = player
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName("The reference video")

    def resizeEvent(self, event: QResizeEvent) -> None:
        size = (self.size() * self.devicePixelRatio()).expandedTo(QSize(2, 2))
        self._player.box = size.width(), size.height()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(WELL))
            if picture := self._player.picture:
                height, width, _ = picture.pixels.shape
                image = QImage(picture.pixels.data, width, height, 4 * width, QImage.Format.Format_RGB32)
                image.setDevicePixelRatio(self.devicePixelRatio())
                room = self.size().toSizeF() - image.deviceIndependentSize()
                painter.drawImage(QPointF(room.width() // 2, room.height() // 2), image)


class ReferencePanel(Panel):
    def __init__(self, player: ReferencePlayer, actions: Actions) -> None:
        super().__init__()
        self._player = player
        self.screen_area = _Screen(player)
        self.notice = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True, margin=8)
        self.notice.setStyleSheet(f"color: {DIM}")
        self.offset = QSpinBox(prefix="Offset ")
        self.offset.setKeyboardTracking(False)
        self.offset.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.offset.setToolTip("The take's frame on which the video begins. Below 0 skips its start")
        self.offset.valueChanged.connect(guarded(self, lambda: player.set_offset(self.offset.value())))
        # Or it would keep Space and the keys that step a frame.
        self.offset.valueChanged.connect(lambda: self.offset.clearFocus())
        self.offset.editingFinished.connect(self.offset.clearFocus)
        self.hider = QToolButton()
        self.hider.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.hider.setText("Hide")
        self.hider.setToolTip("File > Reference video shows it again")
        self.hider.clicked.connect(actions["reference.show"].trigger)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.addActions([actions["reference.load"], actions["reference.remove"]])
        self._lay_out()
        self.follow(self._show, player.changed)

    def _lay_out(self) -> None:
        # The face's panel decides how wide it is.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        row = row_of_widgets(self.offset)
        row.addStretch(1)
        row.addWidget(self.hider)
        row.setContentsMargins(4, 3, 4, 3)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.screen_area, 1)
        column.addWidget(self.notice, 1)
        column.addLayout(row)

    def _show(self) -> None:
        player, reference = self._player, self._player.reference
        if reference and player.shown:
            self.screen_area.setVisible(not player.trouble)
            self.offset.setVisible(not player.trouble)
            self.notice.setVisible(bool(player.trouble))
            cause = player.trouble.removeprefix(f"{reference.path}: ")
            self.notice.setText(f"{reference.path.name}: {cause}.\n\nRight-click to choose a video." * bool(cause))
            self.setMaximumWidth(_NOTICE_WIDTH if player.trouble else _ANY_WIDTH)
            self.setToolTip(f"<nobr>{html.escape(str(reference.path))}</nobr>")
            if (player.offset, player.most_offset) != (self.offset.value(), self.offset.maximum()):
                with QSignalBlocker(self.offset):
                    self.offset.setRange(-player.most_offset, player.most_offset)
                    self.offset.setValue(player.offset)
            self.screen_area.update()
        self.setVisible(bool(reference) and player.shown)
