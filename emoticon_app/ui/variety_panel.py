"""The precision-variety curve with the current point, and a contact sheet of variants to click."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QComboBox, QGridLayout, QSizePolicy, QToolButton, QVBoxLayout

from emoticon_app.channels.events import Action, Event, SetDesk, WearVariant
from emoticon_app.channels.names import EMOTIONS, UNITS, row_of
from emoticon_app.errors import EmoticonError
from emoticon_app.facs.pose import Pose
from emoticon_app.live.snapshot import Snapshot
from emoticon_app.offline.contact_sheet import thumbnails
from emoticon_app.offline.sampling import drawn_smiles, smile_pvl, variant_channels
from emoticon_app.performance.evaluate import evaluate
from emoticon_app.ui.channel_widgets import Switch
from emoticon_app.ui.dialogs import guarded, in_background
from emoticon_app.ui.forms import button, note, row_of_widgets
from emoticon_app.ui.panel import Panel
from emoticon_app.ui.rating import Rating
from emoticon_app.ui.theme import ACCENT, TEXT, WELL
from emoticon_app.variety import smile
from emoticon_app.variety.pool import FULL_SIZE_VARIETY, Pool, precision_for
from emoticon_app.variety.pvl import CurvePoint, point_for

if TYPE_CHECKING:
    from emoticon_app.ui.main_window import MainWindow

_COLUMNS, _ROWS, _THUMBNAIL, _LEVEL = 6, 2, QSize(72, 72), 0.8


class VarietyPanel(Panel):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._random, self._variety = np.random.default_rng(), -1.0
        self._curve: tuple[CurvePoint, ...] = ()
        self._clicks: list[list[Event]] = []
        self.rating = Rating(window)
        self.subject, self.point = QComboBox(), note()
        self.subject.addItems([*EMOTIONS, *(f"{kind} smile" for kind in smile.CLASSES[1:])])
        self.subject.activated.connect(guarded(self, self.draw_sheet))
        self.plot = pg.PlotWidget(background=WELL, enableMenu=False, labels={"left": "precision", "bottom": "variety"})
        self.plot.setMouseEnabled(x=False, y=False)
        self.plot.setMinimumHeight(90)
        self.plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.plot.hideButtons()
        for side in ("left", "bottom"):
            self.plot.getAxis(side).enableAutoSIPrefix(False)
        self._line, self._dot = (
            self.plot.plot(pen=pg.mkPen(ACCENT, width=2)),
            self.plot.plot(symbol="o", symbolBrush=TEXT),
        )
        self._lock = Switch("lock", "Lock", window.play, "Keeps the variants that are worn now")
        reroll = button(
            "Reroll", lambda: self.owner.send(Action("reroll")), "Fresh variants for what the face feels now"
        )
        window.learning.offer(self._lock, ["lock"])
        window.learning.offer(reroll, ["reroll"])
        sheet, self.tiles = QGridLayout(), [QToolButton() for _ in range(_COLUMNS * _ROWS)]
        sheet.setSpacing(1)
        for place, tile in enumerate(self.tiles):
            tile.setIconSize(_THUMBNAIL)
            tile.setStyleSheet("padding: 0")
            tile.setToolTip("Wear this variant, and lock it")
            tile.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            tile.clicked.connect(partial(self._wear, place))
            sheet.addWidget(tile, *divmod(place, _COLUMNS))
        rate, bring, send = (
            button(title, lambda command=command: command(self._emotion()))  # type: ignore[misc]
            for title, command in (
                ("Rate…", self.rating.rate),
                ("Import…", self.rating.import_set),
                ("Export…", self.rating.export_set),
            )
        )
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
        QTimer.singleShot(200, self, lambda: self.isVisible() and self._pool() and guarded(self, self.draw_sheet)())

    def show_setup(self) -> None:
        if self._smile_class:
            self._curve = tuple(smile_pvl(self._smile_class).curve)
        else:
            self._curve = pool.curve if (pool := self._pool()) else ()
        self._line.setData([each.variety for each in self._curve], [each.precision for each in self._curve])
        self._variety = -1
        self.main.redraw()

    def show_state(self, snapshot: Snapshot, pose: Pose) -> None:
        self._lock.show_level(snapshot.focused_level)
        if self._curve and (variety := round(snapshot.focused_level("variety"), 2)) != self._variety:
            self._variety, point = variety, point_for(self._curve, precision_for(variety))
            self._dot.setData([point.variety], [point.precision])
            self.point.setText(
                f"Variety {variety:.0%}: m = {point.m} accepts {point.variety:.0%} of the space, "
                f"at a precision of {point.precision:.2f}"
            )

    def preview(self) -> Pose | None:
        return self.rating.preview

    def draw_sheet(self) -> None:
        self.show_setup()
        character, recipe, kind, count = self.main.character, self.main.recipe, self._smile_class, len(self.tiles)
        variety = max(self.owner.snapshot().focused_level("variety"), FULL_SIZE_VARIETY)
        if kind:
            faces = in_background(
                self,
                "Solving",
                lambda _: drawn_smiles(character, recipe, kind, precision_for(variety), count, self._random),
            )
            self._clicks = [[SetDesk(unit, face.get(unit, 0)) for unit in UNITS] for face in faces]
        else:
            emotion, pool = self._emotion(), self._pool()
            if pool is None:
                raise EmoticonError(f"There is no usable rated set for {emotion} yet. Rate some faces.")
            variants = self._random.permutation(pool.accepted(variety))[:count]
            faces = [{emotion: _LEVEL, "variety": 1} | variant_channels(emotion, each) for each in variants]
            locking: list[Event] = [SetDesk("lock", 1), SetDesk("variety", variety)]
            self._clicks = [
                [WearVariant(emotion, tuple(each.tolist()), bool(self.main.role)), *locking] for each in variants
            ]
        poses, size = (
            [evaluate(row_of(face), recipe) for face in faces],
            (2 * _THUMBNAIL.width(), 2 * _THUMBNAIL.height()),
        )
        for tile, picture in zip(
            self.tiles, in_background(self, "Drawing", partial(thumbnails, character, poses, size)), strict=False
        ):
            tile.setIcon(
                QPixmap.fromImage(QImage(picture.tobytes(), *size, 3 * size[0], QImage.Format.Format_RGB888).copy())
            )

    @property
    def _smile_class(self) -> str:
        return self.subject.currentText().removesuffix(" smile") if self.subject.currentIndex() >= len(EMOTIONS) else ""

    def _emotion(self) -> str:
        return "joy" if self._smile_class else self.subject.currentText()

    def _pool(self) -> Pool | None:
        pools = self.owner.setup.pools[self.main.role]
        return pools[EMOTIONS.index(self._emotion())] if pools else None

    def _wear(self, place: int) -> None:
        for event in self._clicks[place] if place < len(self._clicks) else ():
            self.main.play(event)
