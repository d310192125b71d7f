"""A strip of pads, one for each gesture. A pad is lit while its gesture plays."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QScrollArea, QSizePolicy, QToolButton, QWidget

from emoticon_app.channels.targets import GESTURE
from emoticon_app.ui.widgets.actions import Actions
from emoticon_app.ui.widgets.panel import Panel
from emoticon_app.workspace.gestures import Gestures

_HOLDER = "pad on screen"


class _Pad(QToolButton):
    def nextCheckState(self) -> None:
        """Only the engine lights it."""


class GesturePads(Panel):
    def __init__(self, gestures: Gestures, actions: Actions) -> None:
        super().__init__()
        self._gestures, self._actions = gestures, actions
        self.pads: dict[str, QToolButton] = {}
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setFrameShape(QFrame.Shape.NoFrame)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroller.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Queued: resized within its own resize, the strip would lay its pads out for the old height.
        self._scroller.horizontalScrollBar().rangeChanged.connect(self._fit, Qt.ConnectionType.QueuedConnection)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self._scroller)
        self.follow(self._lay_out, gestures.changed)
        self.follow(self._light, gestures.console.moved)
        self.set_in_view(True)

    def _lay_out(self) -> None:
        row = QHBoxLayout(strip := QWidget())
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(3)
        self.pads = {name: self._pad(name) for name in self._gestures.tables}
        for pad in self.pads.values():
            row.addWidget(pad)
        # Not at once, since one of the old pads' menus may have asked for this.
        if old := self._scroller.takeWidget():
            old.deleteLater()
        self._scroller.setWidget(strip)
        self._fit()

    def _fit(self) -> None:
        bar = self._scroller.horizontalScrollBar()
        self.setFixedHeight(self.pads["nod"].sizeHint().height() + bar.sizeHint().height() * bool(bar.maximum()))

    def _pad(self, name: str) -> QToolButton:
        gestures, pad = self._gestures, _Pad()
        key = next((key for key, each in gestures.shortcuts.items() if each == name), "")
        pad.setObjectName("gesture")
        pad.setText(gestures.title_of(name).replace("&", "&&"))
        pad.setCheckable(True)
        pad.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        pad.setSizePolicy(QSizePolicy.Policy.MinimumExpanding, QSizePolicy.Policy.Fixed)
        advice = [f"Key: {key}."] * bool(key) + ["Hold it to go on."] * bool(gestures.tables[name].hold)
        pad.setToolTip(" ".join([*advice, "Right-click to put it on the take, or for MIDI learn."]))
        pad.pressed.connect(partial(gestures.press, name, _HOLDER))
        pad.released.connect(partial(gestures.release, _HOLDER))
        pad.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        pad.customContextMenuRequested.connect(partial(self._offer, name))
        return pad

    def _offer(self, name: str, at: QPoint) -> None:
        items = [("Put it at the playhead", partial(self._gestures.place, name))]
        if self._gestures.is_own(name):
            items.append(("Delete this gesture", partial(self._gestures.delete, name)))
        self._actions.pop_up(self, self.pads[name].mapTo(self, at), [GESTURE + name], *items)

    def _light(self) -> None:
        for name, pad in self.pads.items():
            pad.setChecked(self._gestures.is_playing(name))
