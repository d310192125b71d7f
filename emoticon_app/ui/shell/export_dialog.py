"""Asks what to export: of one take, or of many."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from emoticon_app.channels.ticks import TICK_RATE, USUAL_RATES, parse_rate
from emoticon_app.formats.rigs.character import Character
from emoticon_app.offline.exporting.formats import FORMATS, Format
from emoticon_app.offline.exporting.options import ExportOptions
from emoticon_app.takes.take import Span
from emoticon_app.ui.widgets.forms import Form, button, note, row_of_widgets
from emoticon_app.ui.widgets.theme import DIM

_WHO = {None: "Both, where the format holds two", "lead": "The lead", "partner": "The partner"}
_SIZES = {
    size: f"{size[0]} x {size[1]}"
    for size in ((640, 360), (1280, 720), (1920, 1080), (1080, 1080), (1080, 1920), (3840, 2160))
}
# By format and kind of curve.
_FORMATS = {("json", "bezier"): "Blender add-on (.json, few keys)"} | {
    (name, "linear"): f"{each.title} ({each.suffix})" for name, each in FORMATS.items()
}
_ANIMATION_ONLY, _BURN_IN = "Animation only, without the character", "Burn in the take's name and the frame number"
_Buttons = QDialogButtonBox.StandardButton


class _OptionsDialog(QDialog):
    """A row shows only for the formats that it bears on."""

    def __init__(self, parent: QWidget, title: str, usual: ExportOptions, own_rate: str, duet: bool) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self._chosen = usual
        self.form = form = Form()
        rates = {rate: f"{float(rate):g}" for rate in [usual.fps] if rate}
        rates |= {parse_rate(name): name for name in USUAL_RATES}
        form.choice(
            "Format",
            lambda: _FORMATS,
            lambda: (self._chosen.format or "glb", self._chosen.curves),
            lambda choice: self._put(format=choice[0], curves=choice[1]),
        ).setMinimumWidth(380)
        form.fields["Format"].setMaxVisibleItems(len(_FORMATS))
        form.choice(
            "Frames a second",
            lambda: {None: own_rate, **dict(sorted(rates.items()))},
            lambda: self._kind.rate or self._chosen.fps,
            self._field("fps")[1],
        )
        form.choice("Picture", lambda: _SIZES | {usual.size: "{} x {}".format(*usual.size)}, *self._field("size"))
        form.number(
            "Most shapes",
            (0, 5000, 1),
            lambda: self._chosen.max_shapes or 0,
            lambda most: self._put(max_shapes=round(most) or None),
        ).setSpecialValueText("all")
        form.setRowVisible(form.choice("Who", lambda: _WHO, *self._field("who")), duet)
        form.check(_ANIMATION_ONLY, *self._field("animation_only"))
        form.check(_BURN_IN, *self._field("burn_in"))
        self.unstaged = note(
            "It has the studio's light and framing. To film the show's staging, record the picture in OBS."
        )
        self.buttons = QDialogButtonBox(_Buttons.Ok | _Buttons.Cancel)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.setSizeConstraint(QVBoxLayout.SizeConstraint.SetFixedSize)
        layout.addLayout(form)
        layout.addWidget(self.unstaged)
        layout.addWidget(self.buttons)
        self._put(who=usual.who if usual.who in _WHO else None)

    @property
    def options(self) -> ExportOptions:
        """Without what is hidden."""
        chosen, kind = self._chosen, self._kind
        return replace(
            chosen,
            animation_only=chosen.animation_only and kind.is_gltf,
            burn_in=chosen.burn_in and kind.filmed,
            max_shapes=chosen.max_shapes if kind.by_shapes else None,
        )

    @property
    def _kind(self) -> Format:
        return FORMATS[self._chosen.format or "glb"]

    def _field(self, name: str) -> tuple[Any, Any]:
        return lambda: getattr(self._chosen, name), lambda value: self._put(**{name: value})

    def _put(self, **changes: Any) -> None:
        self._chosen = replace(self._chosen, **changes)
        kind, fields = self._kind, self.form.fields
        fields["Frames a second"].setEnabled(not kind.rate)
        shown = {
            "Picture": kind.filmed,
            "Most shapes": kind.by_shapes,
            _ANIMATION_ONLY: kind.is_gltf,
            _BURN_IN: kind.filmed,
        }
        for label, visible in shown.items():
            self.form.setRowVisible(fields[label], visible)
        self.unstaged.setVisible(kind.filmed)
        self.form.refresh()


class ExportDialog(_OptionsDialog):
    def __init__(self, parent: QWidget, usual: ExportOptions, span: Span | None, duet: bool, rate: Fraction) -> None:
        super().__init__(parent, "Export", usual, f"The take's own ({float(rate):.5g})", duet)
        self._span = span
        ranged = self.form.check("Only the marked range", lambda: self._chosen.end is not None, self._keep_to_range)
        ranged.setEnabled(bool(span))
        if span:
            ranged.setText(f"Only the marked range, {round((span[1] - span[0]) * rate / TICK_RATE) + 1} frames")
        self._keep_to_range(usual.end is not None)

    def _keep_to_range(self, on: bool) -> None:
        start, end = [tick / TICK_RATE for tick in self._span] if on and self._span else (0.0, None)
        self._put(start=start, end=end)


class ExportManyDialog(_OptionsDialog):
    def __init__(
        self, parent: QWidget, usual: ExportOptions, takes: Sequence[tuple[str, bool]], duet: bool, lead: Character
    ) -> None:
        """`takes` are names, and whether each has a star."""
        super().__init__(parent, "Export many takes", usual, "Each take's own", duet)
        rigs = {None: f"Each take's own, or else {lead.name}", lead.source: f"{lead.name} for all"}
        self.form.choice("Character", lambda: rigs, *self._field("rig"))
        self.list = QListWidget()
        self.list.setAccessibleName("Takes")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setStyleSheet(f"::indicator:unchecked {{ width: 11px; height: 11px; border: 1px solid {DIM}; }}")
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self._items = [QListWidgetItem("★ " * starred + name, self.list) for name, starred in takes]
        self.list.itemChanged.connect(self._count)
        stars = [starred for _, starred in takes]
        choosers = [
            button("All", lambda: self._tick([True] * len(takes))),
            button("None", lambda: self._tick([False] * len(takes))),
            button("Starred", lambda: self._tick(stars)),
        ]
        choosers[-1].setEnabled(any(stars))
        for chooser in choosers:
            chooser.setAutoDefault(False)
        self.form.insertRow(0, "Takes", self.list)
        self.form.insertRow(1, "", row_of_widgets(*choosers))
        self._tick([True] * len(takes))

    @property
    def places(self) -> list[int]:
        return [place for place, item in enumerate(self._items) if item.checkState() == Qt.CheckState.Checked]

    def _tick(self, ticks: Sequence[bool]) -> None:
        for item, ticked in zip(self._items, ticks, strict=True):
            item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)

    def _count(self) -> None:
        count, export = len(self.places), self.buttons.button(_Buttons.Ok)
        export.setText(f"Export {count} take{'s' * (count != 1)}…")
        export.setEnabled(bool(count))
