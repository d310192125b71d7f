"""What is connected, its live traffic, the cure for what fails, and each device's settings."""

import html
from typing import TYPE_CHECKING, Any, get_args

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QTabWidget, QVBoxLayout, QWidget

from emoticon_app.channels.names import GENERATED, INDEX, OWN
from emoticon_app.channels.targets import ACTIONS, KEYBOARD_TARGETS
from emoticon_app.inputs.bindings import Behaviour, Binding, MessageKind
from emoticon_app.inputs.controls import Axis, AxisBinding, DeviceSettings, Plays, PuckSettings
from emoticon_app.inputs.status import Traffic
from emoticon_app.live.messages import Notice, Reconnect, TrafficChanged
from emoticon_app.ui.forms import Form, button, row_of_widgets, titled
from emoticon_app.ui.panel import Panel
from emoticon_app.ui.theme import ALERT, DIM

if TYPE_CHECKING:
    from emoticon_app.ui.main_window import MainWindow

_PLAYABLE = [name for name in OWN if not GENERATED[INDEX[name]]]
_PLAYS = dict(zip(get_args(Plays), ("whoever the mixer is on", "the lead", "the partner"), strict=True))


class DevicePanel(Panel):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._traffic: dict[str, Traffic] = {each.name: each for each in self.owner.traffic}
        self._device, self._binding, self._target = "", 0, "joy"
        self.report = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True, alignment=Qt.AlignmentFlag.AlignTop)
        self.forms = {
            "MIDI": self._midi_form(),
            "Learned controls": self._binding_form(),
            "SpaceMouse": self._puck_form(),
        }
        tabs, layout = QTabWidget(documentMode=True), QVBoxLayout(self)
        for title, form in self.forms.items():
            (page := QWidget()).setLayout(form)
            tabs.addTab(page, title)
        layout.addWidget(self.report)
        layout.addWidget(tabs, 1)

    def show_setup(self) -> None:
        self._device = self._device if self._device in self._names() else next(iter(self._names()), "")
        self._binding = max(min(self._binding, len(self._settings.bindings) - 1), 0)
        for form in self.forms.values():
            form.refresh()
        for label, field in self.forms["Learned controls"].fields.items():
            field.setEnabled(label == "Learn for" or bool(self._settings.bindings))
        for label in ("Profile", "Plays"):
            self.forms["MIDI"].fields[label].setEnabled(bool(self._device))
        self._show_report()

    def hear(self, notice: Notice) -> None:
        if isinstance(notice, TrafficChanged):
            self._traffic = {each.name: each for each in notice.traffic}
            self._show_report()

    def _show_report(self) -> None:
        def line(name: str, colour: str, advice: str | None, traffic: Traffic | None) -> str:
            heard = f"{traffic.count} messages&nbsp;&nbsp;{html.escape(traffic.last)}" if traffic else ""
            detail = f'<br><span style="color:{DIM}">{html.escape(advice)}</span>' if advice else ""
            return f'<b style="color:{colour}">{html.escape(name)}</b>&nbsp;&nbsp;{heard}{detail}'

        lines = [
            line(
                each.problem or each.name,
                ALERT if each.problem and each.profile else "",
                each.cure,
                self._traffic.get(each.name),
            )
            for each in self.owner.devices
        ]
        self.report.setText(
            "<br>".join(lines + [line("OSC", "", None, each) for each in [self._traffic.get("OSC")] if each])
        )

    def _names(self) -> list[str]:
        connected = [each.name for each in self.owner.devices if each.kind == "midi" and each.profile]
        return list(dict.fromkeys([*connected, *self.owner.show.controls.devices]))

    @property
    def _settings(self) -> DeviceSettings:
        return self.owner.show.controls.of(self._device)

    def _change_device(self, **changes: Any) -> None:
        self.owner.change_show(controls=self.owner.show.controls.with_device(self._device, **changes))

    def _choose(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self.show_setup()

    def _midi_form(self) -> Form:
        form, owner, learning = Form(), self.owner, self.main.learning
        profiles = {None: "By its name"} | {name: each.title for name, each in owner.setup.profiles.items()}
        form.choice(
            "Device", lambda: titled(self._names()), lambda: self._device, lambda name: self._choose("_device", name)
        )
        form.choice(
            "Profile", lambda: profiles, lambda: self._settings.profile, lambda name: self._change_device(profile=name)
        )
        form.choice("Plays", lambda: _PLAYS, lambda: self._settings.plays, lambda who: self._change_device(plays=who))
        form.check(
            "Soft takeover: a fader must reach a value before it moves it",
            lambda: owner.show.controls.takeover,
            lambda on: owner.change_show(controls=owner.show.controls.changed(takeover=on)),
        )
        form.addRow(
            row_of_widgets(
                button("Teach eight faders", learning.guide, "For a mixer that has no profile"),
                button("Calibrate keys", learning.calibrate, "Fits the velocity curve to your touch"),
                button("Reconnect", lambda: owner.send(Reconnect()), "Opens every MIDI port afresh"),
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
            return {place: f"{each.target}: {each.title}" for place, each in enumerate(self._settings.bindings)}

        targets = titled([*_PLAYABLE, *ACTIONS, *KEYBOARD_TARGETS])
        form.choice("Learn for", lambda: targets, lambda: self._target, lambda name: self._choose("_target", name))
        form.choice("Control", listed, lambda: self._binding, lambda place: self._choose("_binding", place))
        form.choice("Message", lambda: titled(get_args(MessageKind)), lambda: chosen().message, put("message"))
        form.choice("Acts as", lambda: titled(get_args(Behaviour)), lambda: chosen().acts_as, put("behaviour"))
        form.join("Kind", "Message", "Acts as")
        form.number("From", (-1, 1, 0.05), lambda: chosen().ends[0], put("low"))
        form.number("To", (-1, 1, 0.05), lambda: chosen().high, put("high"))
        form.check("Invert", lambda: chosen().invert, put("invert"))
        form.join("Range", "From", "To", "Invert")
        form.number("Curve", (0.1, 10, 0.1), lambda: chosen().curve, put("curve")).setToolTip(
            "Above 1 is finer near the bottom"
        )
        form.addRow(
            row_of_widgets(
                button("Learn", lambda: self.main.learning.learn(self._target)), button("Forget this control", swap)
            )
        )
        return form

    def _puck_form(self) -> Form:
        form, channels = Form(), {None: "nothing"} | titled(_PLAYABLE)

        def puck() -> PuckSettings:
            return self.owner.show.controls.puck

        def change(**changes: Any) -> None:
            self.owner.change_show(controls=self.owner.show.controls.changed(puck=puck().changed(**changes)))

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
