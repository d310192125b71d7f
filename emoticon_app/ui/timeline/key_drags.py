"""Moving and scaling the chosen keys with the mouse, or by a typed number, as Blender's G and S do."""

import math
import re

from PySide6.QtCore import QPointF

from emoticon_app.takes.key_sets import Transform, extent
from emoticon_app.ui.timeline.take_plot import TakePlot
from emoticon_app.workspace.takes.key_editor import KeyEditor

_PIXELS_TO_DOUBLE = 140
_NUMBER = re.compile(r"-?(\d{1,7}\.?\d*|\.\d+)")


class KeyTransform:
    def __init__(self, plot: TakePlot, keys: KeyEditor, start: QPointF, *, scaling: bool = False) -> None:
        self._plot, self._keys, self._start, self._mouse, self._scaling = plot, keys, start, start, scaling
        self._drag = keys.drag("Scale keys" if scaling else "Move keys")
        self._pivot, self.cancel = keys.pivot, self._drag.cancel
        self.axis = ""  # x is time, and y is value
        self.typed = ""
        self.words = ""  # how far it has gone

    def follow(self, mouse: QPointF | None = None, *, straight: bool = False) -> None:
        """`straight` keeps it to the axis along which it has gone further."""
        self._mouse = mouse or self._mouse
        away, plot = self._mouse - self._start, self._plot
        axis = self.axis or ("xy"[abs(away.y()) > abs(away.x())] if straight else "")
        if not axis and (self._scaling or self.typed or plot.sheet is not plot.graph):
            axis = "x"
        typed = float(self.typed) if _NUMBER.fullmatch(self.typed) else None
        if self._scaling:
            factor = (
                math.pow(2, (away.x() if axis == "x" else -away.y()) / _PIXELS_TO_DOUBLE) if typed is None else typed
            )
            how = Transform(value_scale=factor)
            if axis == "x":
                how = Transform(time_scale=factor or 1, pivot=self._pivot, frame=self._keys.frame)
            self.words = f"Scale in {'time' if axis == 'x' else 'value'}: {factor:.2f}"
        else:
            frame = self._keys.editor.frame
            ticks = self._snapped(away.x() / plot.view.scale) if typed is None else typed * frame
            how = Transform(
                ticks * (axis != "y"), (-away.y() / plot.graph.scale if typed is None else typed) * (axis != "x")
            )
            parts = [f"{how.ticks / frame:+.4g} frames"] * (axis != "y") + [f"{how.value:+.2f} in value"] * (
                axis != "x"
            )
            self.words = f"Move {', '.join(parts)}"
        self._drag.transform(how)
        first, last = extent(self._keys.editor.selection.keys or self._drag.chosen)
        if first == last:
            self._keys.editor.seek(self._drag.layer.start + first)

    def _snapped(self, ticks: float) -> float:
        """Keys that share one time land on a frame. Others move by whole frames, which keeps their spacing."""
        first, last = extent(self._drag.chosen)
        at = self._drag.layer.start + first
        return self._keys.snapped(at + ticks) - at if first == last else self._keys.snapped(ticks)
