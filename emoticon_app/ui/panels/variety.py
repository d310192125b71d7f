"""The precision-variety curve with the current point, and a contact sheet of variants to click."""

from collections.abc import Sequence
from functools import partial

import pyqtgraph as pg
from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QComboBox, QGridLayout, QSizePolicy, QToolButton, QVBoxLayout

from emoticon_app.facs.expressions import WAYS
from emoticon_app.ui.panels.rating import rate_faces
from emoticon_app.ui.widgets.actions import Actions
from emoticon_app.ui.widgets.errors import guarded
from emoticon_app.ui.widgets.face_tile import image_of
from emoticon_app.ui.widgets.forms import button, note, row_of_widgets
from emoticon_app.ui.widgets.panel import Panel
from emoticon_app.ui.widgets.playing.channel_widgets import Switch
from emoticon_app.ui.widgets.theme import ACCENT, TEXT, WELL
from emoticon_app.variety.pool import precision_for
from emoticon_app.variety.pvl import CurvePoint, point_for
from emoticon_app.workspace.character.variety import SUBJECTS, Variety

# A column for each way.
_COLUMNS, _ROWS, _THUMBNAIL = WAYS, 2, QSize(86, 72)


class VarietyPanel(Panel):
    def __init__(self, variety: Variety, actions: Actions) -> None:
        super().__init__()
        self._variety, self._level_shown, console = variety, -1.0, variety.console
        self._curve: Sequence[CurvePoint] = ()
        self.subject, self.point = QComboBox(), note()
        self.subject.addItems(SUBJECTS)
        self.subject.activated.connect(guarded(self, self.draw_sheet))
        self.plot = pg.PlotWidget(background=WELL, enableMenu=False, labels={"left": "precision", "bottom": "variety"})
        self.plot.setMouseEnabled(x=False, y=False)
        self.plot.setMinimumHeight(80)
        self.plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.plot.hideButtons()
        for side in ("left", "bottom"):
            self.plot.getAxis(side).enableAutoSIPrefix(False)
        self._line, self._dot = (
            self.plot.plot(pen=pg.mkPen(ACCENT, width=2)),
            self.plot.plot(symbol="o", symbolBrush=TEXT),
        )
        self._lock = Switch("lock", "Lock", console.play, "Keeps the variants that are worn now")
        reroll = button("Reroll", actions["reroll"].trigger, "Fresh variants for what the face feels now")
        actions.offer(self._lock, ["lock"])
        actions.offer(reroll, ["reroll"])
        sheet, self.tiles = QGridLayout(), [QToolButton() for _ in range(_COLUMNS * _ROWS)]
        sheet.setSpacing(1)
        for place, tile in enumerate(self.tiles):
            tile.setIconSize(_THUMBNAIL)
            tile.setStyleSheet("padding: 0")
            tile.setToolTip("Wear this variant, and lock it")
            tile.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            tile.clicked.connect(partial(lambda place, *_: variety.wear(place), place))
            sheet.addWidget(tile, *divmod(place, _COLUMNS))
        self.rate_button = rate = button("Rate…", lambda: rate_faces(self, variety.rated_set()))
        bring = button("Import…", lambda: variety.rated_set().import_more())
        send = button("Export…", lambda: variety.rated_set().export())
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 4, 6, 4)
        files, lower = QVBoxLayout(), row_of_widgets()
        for each in (rate, bring, send):
            files.addWidget(each)
        lower.addWidget(self.plot, 1)
        lower.addLayout(files)
        layout.setSpacing(3)
        layout.addLayout(row_of_widgets(self.subject, button("New sheet", self.draw_sheet), reroll, self._lock))
        layout.addLayout(sheet)
        layout.addLayout(lower, 1)
        layout.addWidget(self.point)
        self.follow(self._show_curve, variety.changed)
        self.follow(self._show_level, console.moved)
        self.follow(self._show_sheet, variety.drawn)
        self._sheet_due = True
        self.follow(lambda: QTimer.singleShot(200, self, guarded(self, self._draw_first_sheet)), variety.changed)

    def draw_sheet(self) -> None:
        self._sheet_due = False
        self._variety.choose(self.subject.currentText())
        self._variety.draw_sheet(len(self.tiles), (2 * _THUMBNAIL.width(), 2 * _THUMBNAIL.height()))

    def _draw_first_sheet(self) -> None:
        """The panel may open before the variants have been sampled."""
        if self._sheet_due and self._variety.pool:
            self.draw_sheet()

    def _show_curve(self) -> None:
        self._curve, self._level_shown = self._variety.curve(), -1
        self._line.setData([each.variety for each in self._curve], [each.precision for each in self._curve])
        self._show_level()

    def _show_level(self) -> None:
        snapshot = self._variety.console.snapshot
        self._lock.show_level(snapshot.focused_level)
        if self._curve and (variety := round(snapshot.focused_level("variety"), 2)) != self._level_shown:
            self._level_shown, point = variety, point_for(self._curve, precision_for(variety))
            self._dot.setData([point.variety], [point.precision])
            self.point.setText(
                f"Variety {variety:.0%}: m = {point.m} accepts {point.variety:.0%} of the space, "
                f"at a precision of {point.precision:.2f}"
            )

    def _show_sheet(self) -> None:
        for tile, (picture, _, way) in zip(self.tiles, self._variety.sheet, strict=False):
            tile.setIcon(QPixmap.fromImage(image_of(picture)))
            tile.setText(way)
        for tile in self.tiles[:_COLUMNS]:
            style = Qt.ToolButtonStyle
            tile.setToolButtonStyle(style.ToolButtonTextUnderIcon if tile.text() else style.ToolButtonIconOnly)
