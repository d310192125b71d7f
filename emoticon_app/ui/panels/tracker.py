"""The face tracker: its source, calibration and mix."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QSlider, QVBoxLayout, QWidget

from emoticon_app.channels.table import channel_of
from emoticon_app.channels.tracked import TRACKER, TRACKER_MIX
from emoticon_app.tracking.settings import TITLES
from emoticon_app.ui.widgets.actions import Actions
from emoticon_app.ui.widgets.errors import guarded
from emoticon_app.ui.widgets.forms import Form, button, note, row_of_widgets
from emoticon_app.ui.widgets.panel import Panel
from emoticon_app.ui.widgets.playing.channel_widgets import Switch
from emoticon_app.ui.widgets.theme import ACCENT, TEXT
from emoticon_app.workspace.tracking import Tracking

_HINTS = {"livelink_in": "port", "vmc_in": "port", "camera": "number, or a video file"}
_SLIDER_COLUMNS = 4


class TrackerPanel(Panel):
    def __init__(self, tracking: Tracking, actions: Actions) -> None:
        super().__init__()
        self._tracking = tracking
        self.form, self.options = self._source_form(), self._options_form()
        self.steps, self.status, self.mixing = note(), note(), note()
        self.steps.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.buttons = {name: actions.button(name) for name in ("calibrate.neutral", "calibrate.range")}
        self.forget = button("Forget", tracking.forget_calibration, "Go back to the face as the tracker sends it")
        self.arm = Switch(
            f"arm.{TRACKER}", "Arm", tracking.console.play, "In an overdub, your face replaces the take's"
        )
        self.arm.setObjectName("arm")
        self.sliders: dict[str, QSlider] = {}
        self._live, self._mix = QWidget(), QWidget()
        calibrating = row_of_widgets(QLabel("Calibrate"), *self.buttons.values(), self.forget)
        calibrating.addStretch()
        calibrating.addWidget(self.arm)
        live = QVBoxLayout(self._live)
        live.setContentsMargins(0, 0, 0, 0)
        live.addLayout(calibrating)
        live.addLayout(self.options)
        self._lay_out_mix(actions)
        layout = QVBoxLayout(self)
        layout.addLayout(self.form)
        for widget in (self.steps, self.status, self._live, self._mix):
            layout.addWidget(widget)
        layout.addStretch()
        self.follow(self._show_settings, tracking.changed)
        self.follow(self._show_status, tracking.heard)
        self.follow(self._show_mix, tracking.console.moved, tracking.changed)

    def _source_form(self) -> Form:
        form, tracking = Form(), self._tracking
        form.choice("Source", lambda: {None: "Off", **TITLES}, lambda: tracking.kind, self._choose)
        form.text("Address", "", lambda: tracking.address, tracking.set_address)
        form.check("From the network", lambda: tracking.hears_network, tracking.hear_network).setToolTip(
            "Anyone on this computer's networks can then send a face"
        )
        form.join("Face from", "Source", "Address", "From the network")
        form.fields["Source"].setMinimumContentsLength(12)
        form.fields["Source"].setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        return form

    def _options_form(self) -> Form:
        form, tracking = Form(), self._tracking
        form.number(
            "Smoothing",
            (0, 1, 0.1),
            lambda: tracking.settings.smoothing_of(str(tracking.kind)),
            lambda amount: tracking.change(smoothing=amount),
        ).setToolTip("Takes out jitter. Blinks and other large moves stay quick")
        form.check("Mirror", lambda: tracking.settings.mirror, lambda on: tracking.change(mirror=on)).setToolTip(
            "Your left moves the character's right, as in a mirror"
        )
        form.check(
            "Plays the partner",
            lambda: tracking.settings.plays == "partner",
            lambda on: tracking.change(plays="partner" if on else "lead"),
        )
        form.join("Smoothing", "Smoothing", "Mirror", "Plays the partner")
        return form

    def _lay_out_mix(self, actions: Actions) -> None:
        grid = QGridLayout(self._mix)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.addWidget(self.mixing, 0, 0, 1, 2 * _SLIDER_COLUMNS)
        for place, channel in enumerate(TRACKER_MIX):
            slider = self.sliders[channel] = QSlider(Qt.Orientation.Horizontal)
            slider.setRange(0, 100)
            slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            slider.setAccessibleName(channel)
            slider.setToolTip(channel_of(channel).title)
            for signal in (slider.valueChanged, slider.sliderReleased):
                signal.connect(guarded(slider, partial(self._slide, channel)))
            actions.offer(slider, [channel])
            row, column = divmod(place, _SLIDER_COLUMNS)
            grid.addWidget(QLabel(channel.partition(".")[2] or "all"), row + 1, 2 * column)
            grid.addWidget(slider, row + 1, 2 * column + 1)

    def _choose(self, kind: str | None) -> None:
        try:
            self._tracking.choose(next((each for each in TITLES if each == kind), None))
        finally:
            self._show_settings()

    def _slide(self, channel: str) -> None:
        slider = self.sliders[channel]
        self._tracking.set_share(channel, slider.value() / 100, sliding=slider.isSliderDown())

    def _show_settings(self) -> None:
        tracking, fields = self._tracking, self.form.fields
        self.form.refresh()
        self.options.refresh()
        fields["Address"].setVisible(bool(tracking.kind))
        fields["Address"].setPlaceholderText(_HINTS.get(str(tracking.kind), "the phone's address"))
        fields["From the network"].setVisible(tracking.listens)
        self.options.fields["Plays the partner"].setVisible(tracking.has_partner)
        self.forget.setEnabled(tracking.kind in tracking.settings.calibrations)
        self.steps.setText(tracking.steps)
        self._live.setVisible(bool(tracking.settings.kinds))

    def _show_status(self) -> None:
        prompt = self._tracking.prompt
        self.status.setText(prompt or self._tracking.status)
        self.status.setVisible(bool(self.status.text()))
        if (style := f"color: {ACCENT}; font-size: 17px" if prompt else f"color: {TEXT}") != self.status.styleSheet():
            self.status.setStyleSheet(style)

    def _show_mix(self) -> None:
        tracking = self._tracking
        layer, on = tracking.layer, bool(tracking.settings.kinds)
        self._mix.setVisible(bool(layer or on))
        hidden = on and tracking.console.snapshot.shows_take and not tracking.console.snapshot.mode.records
        whose = f"The share of this take's “{layer.name}”." if layer else "The tracker's share."
        self.mixing.setText(whose + " The take is on the face; S goes live." * (hidden and not self.arm.isChecked()))
        self.arm.show_level(tracking.console.level)
        for channel, slider in self.sliders.items():
            if not slider.isSliderDown():
                with QSignalBlocker(slider):
                    slider.setValue(round(100 * tracking.share(channel)))
