"""While a cue is edited, its inspector has the timeline's place, so that neither the list nor the face shrinks."""

from functools import cached_property, partial

from PySide6.QtWidgets import QFrame, QScrollArea

from emoticon_app.ui.panels.cues.inspector import CueInspector
from emoticon_app.ui.panels.cues.stage_fields import StageCueFields
from emoticon_app.ui.shell.docks import Docks
from emoticon_app.workspace.show.cues import Cues
from emoticon_app.workspace.stage.stage_manager import StageManager


class CueInspecting:
    def __init__(self, docks: Docks, cues: Cues, staging: StageManager) -> None:
        self._stage_fields = partial(StageCueFields, cues, staging)
        self._docks, self._cues, self.on = docks, cues, False

    @cached_property
    def inspector(self) -> CueInspector:
        return CueInspector(self._cues, self._stage_fields)

    def show(self, wanted: bool) -> None:
        if wanted != self.on:
            self.on, dock = wanted, self._docks.docks["Take"]
            dock.setWidget(self._scroller if wanted else self._docks.built["Take"])
            self.inspector.set_in_view(wanted)
            if wanted:
                dock.show()

    @cached_property
    def _scroller(self) -> QScrollArea:
        scroller = QScrollArea(widgetResizable=True)
        scroller.setFrameShape(QFrame.Shape.NoFrame)
        scroller.setWidget(self.inspector)
        scroller.setMinimumHeight(self.inspector.sizeHint().height())
        return scroller
