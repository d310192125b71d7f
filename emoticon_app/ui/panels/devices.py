"""What is connected, its live traffic, the cure for what fails, and each device's settings."""

import html
from collections.abc import Callable
from typing import Any, get_args

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QScrollArea, QSizePolicy, QTabWidget, QVBoxLayout, QWidget

from emoticon_app.channels.table import TABLE
from emoticon_app.inputs.bindings import Behaviour, Binding, MidiKind
from emoticon_app.inputs.controls import Axis, AxisBinding, DeviceSettings, Plays, PuckSettings
from emoticon_app.inputs.gamepad.pad import USUAL_DEAD_ZONE
from emoticon_app.inputs.gamepad.source import NO_GAMEPAD
from emoticon_app.inputs.status import Traffic
from emoticon_app.ui.panels.learning.target_picker import TargetPicker
from emoticon_app.ui.widgets.actions import Actions
from emoticon_app.ui.widgets.forms import Form, button, row_of_widgets, titled
from emoticon_app.ui.widgets.panel import Panel
from emoticon_app.ui.widgets.theme import ALERT, DIM
from emoticon_app.workspace.commands.targets import Target
from emoticon_app.workspace.show.devices import Devices

_PLAYABLE = [each.name for each in TABLE if not each.generated_by]
_PLAYS = dict(zip(get_args(Plays), ("whoever the mixer is on", "the lead", "the partner"), strict=True))


class DevicePanel(Panel):
    def __init__(self, devices: Devices, actions: Actions, offered: Callable[[], list[Target]]) -> None:
        super().__init__()
        self._devices, self._actions = devices, actions
        self._device, self._binding = "", 0
        self.report = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True, alignment=Qt.AlignmentFlag.AlignTop)
        self.forms = {
            "Controllers": self._device_form(),
            "Learned controls": self._binding_form(),
            "SpaceMouse": self._puck_form(),
        }
        self.tabs = tabs = QTabWidget(documentMode=True)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(4, 4, 4, 0)
        self.forms["Controllers"].insertRow(0, self.report)
        for title, form in self.forms.items():
            # Each page scrolls by itself, or the longest would push the list of targets out of sight.
            (page := QWidget()).setLayout(form)
            (scroller := QScrollArea(widgetResizable=True)).setWidget(page)
            scroller.setFrameShape(QFrame.Shape.NoFrame)
            if title == "Controllers":  # a bar that comes and goes with the report's length covers the fields
                scroller.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
            tabs.addTab(scroller, title)
        self.picker = TargetPicker(offered, devices.learn)
        tabs.insertTab(1, self.picker, "Learn")
        layout.addWidget(tabs)
        self.follow(self._show_settings, devices.changed, devices.plugged)
        self.follow(self.picker.refresh, devices.changed)
        self.follow(self._show_report, devices.heard)

    def _show_settings(self) -> None:
        self._device = self._device if self._device in self._names() else next(iter(self._names()), "")
        self._binding = max(min(self._binding, len(self._settings.bindings) - 1), 0)
        for form in self.forms.values():
            form.refresh()
        for label, field in self.forms["Learned controls"].fields.items():
            field.setEnabled(label == "Device" or bool(self._settings.bindings))
        fields = self.forms["Controllers"].fields
        fields["Ignore"].setEnabled(bool(self._device))
        for label in ("Profile", "Plays"):
            fields[label].setEnabled(bool(self._device) and not self._settings.ignored)
        self.forms["Controllers"].setRowVisible(fields["Dead zone"], self._is_gamepad)
        self._show_report()

    def _show_report(self) -> None:
        def line(name: str, colour: str, advice: str | None, traffic: Traffic | None) -> str:
            heard = f"{traffic.count} messages&nbsp;&nbsp;{html.escape(traffic.last)}" if traffic else ""
            detail = f'<br><span style="color:{DIM}">{html.escape(advice)}</span>' if advice else ""
            return f'<b style="color:{colour}">{html.escape(name)}</b>&nbsp;&nbsp;{heard}{detail}'

        statuses = self._devices.statuses
        lines = [
            line(
                each.problem or each.name,
                DIM if each.ignored else ALERT if each.problem and each.profile else "",
                each.cure,
                self._devices.traffic.get(each.name),
            )
            for each in (*statuses, *[NO_GAMEPAD] * all(each.kind != "gamepad" for each in statuses))
        ]
        streams = filter(None, map(self._devices.traffic.get, ("OSC", "OSC out")))
        self.report.setText("<br>".join(lines + [line(each.name, "", None, each) for each in streams]))

    def _names(self) -> list[str]:
        connected = [each.name for each in self._devices.statuses if each.kind in ("midi", "gamepad") and each.profile]
        return list(dict.fromkeys([*connected, *self._devices.controls.devices]))

    @property
    def _settings(self) -> DeviceSettings:
        return self._devices.controls.of(self._device)

    @property
    def _is_gamepad(self) -> bool:
        plugged = any((each.kind, each.name) == ("gamepad", self._device) for each in self._devices.statuses)
        return plugged or any(each.on_gamepad for each in self._settings.bindings)

    def _profiles(self) -> dict[str | None, str]:
        fitting = {
            name: each.title for name, each in self._devices.profiles.items() if each.for_gamepad == self._is_gamepad
        }
        return {None: "The usual" if self._is_gamepad else "By its name"} | fitting

    def _change_device(self, **changes: Any) -> None:
        self._devices.change_device(self._device, **changes)

    def _ignore(self, ignored: bool) -> None:
        controls = self._devices.controls.with_device(self._device, ignored=ignored)
        self._devices.change("Ignore a device" if ignored else "Take a device back", controls)

    def _titles(self) -> dict[str, str]:
        return {
            name: f"{name} (ignored)" if self._devices.controls.of(name).ignored else name for name in self._names()
        }

    def _choose(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self._show_settings()

    def _device_form(self) -> Form:
        form, devices = Form(), self._devices
        form.choice("Device", self._titles, lambda: self._device, lambda name: self._choose("_device", name))
        form.check("Ignore", lambda: self._settings.ignored, self._ignore).setToolTip(
            "Closes its ports and leaves them closed, so that a DAW or a game can keep it"
        )
        form.join("Device", "Device", "Ignore")
        form.fields["Device"].setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        form.choice(
            "Profile", self._profiles, lambda: self._settings.profile, lambda name: self._change_device(profile=name)
        )
        form.choice("Plays", lambda: _PLAYS, lambda: self._settings.plays, lambda who: self._change_device(plays=who))
        form.number(
            "Dead zone",
            (0, 0.9, 0.01),
            lambda: USUAL_DEAD_ZONE if self._settings.dead_zone is None else self._settings.dead_zone,
            lambda share: self._change_device(dead_zone=share),
        ).setToolTip("How far a stick must be pushed before it plays")
        form.check(
            "Soft takeover: a fader must reach a value before it moves it",
            lambda: devices.controls.takeover,
            lambda on: devices.change("Soft takeover", devices.controls.changed(takeover=on)),
        )
        form.addRow(
            row_of_widgets(
                button("Teach eight faders", self._actions["teach"].trigger, "For a mixer that has no profile"),
                button("Calibrate keys", devices.calibrate, "Fits the velocity curve to your touch"),
                button("Reconnect", devices.reconnect, "Opens every MIDI port afresh, and looks for the sound output"),
            )
        )
        return form

    def _binding_form(self) -> Form:
        form = Form()

        def chosen() -> Binding:
            return (self._settings.bindings[self._binding :] or [Binding(message="cc", target="joy")])[0]

        def swap(*bindings: Binding) -> None:
            known = self._settings.bindings
            if known:
                self._change_device(bindings=(*known[: self._binding], *bindings, *known[self._binding + 1 :]))

        def put(name: str) -> Any:
            return lambda value: swap(chosen().changed(**{name: value}))

        def listed() -> dict[int, str]:
            return {
                place: f"{self._devices.title_of(each.target)}: {each.title}"
                for place, each in enumerate(self._settings.bindings)
            }

        def kinds() -> dict[str, str]:
            return titled([chosen().message] if chosen().on_gamepad else get_args(MidiKind))

        form.choice("Device", self._titles, lambda: self._device, lambda name: self._choose("_device", name))
        form.choice("Control", listed, lambda: self._binding, lambda place: self._choose("_binding", place))
        form.choice("Message", kinds, lambda: chosen().message, put("message"))
        form.choice("Acts as", lambda: titled(get_args(Behaviour)), lambda: chosen().acts_as, put("behaviour"))
        form.join("Kind", "Message", "Acts as")
        form.number("From", (-1, 1, 0.05), lambda: chosen().ends[0], put("low"))
        form.number("To", (-1, 1, 0.05), lambda: chosen().high, put("high"))
        form.check("Invert", lambda: chosen().invert, put("invert"))
        form.join("Range", "From", "To", "Invert")
        form.number("Curve", (0.1, 10, 0.1), lambda: chosen().curve, put("curve")).setToolTip(
            "Above 1 is finer near the bottom"
        )
        form.addRow(button("Forget this control", swap))
        return form

    def _puck_form(self) -> Form:
        form, channels = Form(), {None: "nothing"} | titled(_PLAYABLE)

        def puck() -> PuckSettings:
            return self._devices.controls.puck

        def change(**changes: Any) -> None:
            self._devices.change(
                "Change the SpaceMouse", self._devices.controls.changed(puck=puck().changed(**changes))
            )

        def add_axis(axis: Axis) -> None:
            def bind(channel: str | None, invert: bool) -> None:
                others = {name: each for name, each in puck().axes.items() if name != axis}
                change(axes=others | ({axis: AxisBinding(channel=channel, invert=invert)} if channel else {}))

            def now() -> tuple[str | None, bool]:
                return (bound.channel, bound.invert) if (bound := puck().axes.get(axis)) else (None, False)

            form.choice(axis, lambda: channels, lambda: now()[0], lambda channel: bind(channel, now()[1]))
            form.check(f"invert {axis}", lambda: now()[1], lambda on: bind(now()[0], on))
            form.join(axis, axis, f"invert {axis}")

        for axis in get_args(Axis):
            add_axis(axis)
        form.number("Dead zone", (0, 0.9, 0.01), lambda: puck().dead_zone, lambda value: change(dead_zone=value))
        form.number("Response curve", (0.1, 10, 0.1), lambda: puck().curve, lambda value: change(curve=value))
        form.number(
            "Hold button", (0, 32, 1), lambda: puck().hold_button, lambda value: change(hold_button=round(value))
        )
        form.choice("Plays", lambda: _PLAYS, lambda: puck().plays, lambda who: change(plays=who))
        return form
