"""MIDI learn from a right-click, the guided set-up of eight faders, and the keyboard's calibration."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QMessageBox, QWidget

from emoticon_app.channels.names import EMOTIONS
from emoticon_app.inputs.keys import fit_velocities
from emoticon_app.inputs.status import Learned, Struck
from emoticon_app.live.messages import Learn, Notice
from emoticon_app.ui.dialogs import Button, guarded

if TYPE_CHECKING:
    from emoticon_app.ui.main_window import MainWindow

_TOUCHES, _STRIKES = ("as softly as you would on stage", "with a medium touch", "as hard as you would on stage"), 5


class Learning:
    def __init__(self, window: "MainWindow") -> None:
        self._window, self._owner = window, window.owner
        self.prompt: QMessageBox | None = None
        self._targets: list[str] = []
        self._strikes: list[Struck] | None = None

    def offer(self, widget: QWidget, targets: Sequence[str] | Callable[[QPoint], Sequence[str]]) -> None:
        widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        widget.customContextMenuRequested.connect(
            lambda at: self.pop_up(widget, at, targets(at) if callable(targets) else targets)
        )

    def pop_up(self, widget: QWidget, at: QPoint, targets: Sequence[str]) -> None:
        menu, devices = QMenu(widget), self._owner.show.controls.devices.values()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for target in targets:
            menu.addAction(f"MIDI learn: {target}", partial(self.learn, target))
            if any(binding.target == target for device in devices for binding in device.bindings):
                menu.addAction(f"Forget what was learned for {target}", guarded(widget, partial(self._forget, target)))
        if targets:
            menu.popup(widget.mapToGlobal(at))

    def learn(self, *targets: str) -> None:
        self._targets, self._strikes = list(targets), None
        self._owner.send(Learn(targets[0]))
        more = f" {len(targets) - 1} more to go." if len(targets) > 1 else ""
        self._ask(f"Move the control for {targets[0]}, then let it rest. Turn an endless knob up, then down.{more}")

    def guide(self) -> None:
        self.learn(*EMOTIONS)

    def calibrate(self) -> None:
        self._targets, self._strikes = [], []
        self._ask_for_strikes(0)

    def hear(self, notice: Notice) -> None:
        if isinstance(notice, Learned) and self._targets[:1] == [notice.target]:
            found = notice.binding and f"{notice.binding.title} of {notice.device} now plays {notice.target}"
            self._window.status.tell(found or "Nothing moved, so nothing was learned")
            self.learn(*self._targets[1:]) if found and self._targets[1:] else self._end()
        elif isinstance(notice, Struck) and self._strikes is not None:
            self._strikes.append(notice)
            if len(self._strikes) < len(_TOUCHES) * _STRIKES:
                self._ask_for_strikes(len(self._strikes))
            else:
                guarded(self._window, partial(self._fit, self._strikes))()

    def _fit(self, strikes: list[Struck]) -> None:
        self._end()
        fitted = fit_velocities(
            *([each.velocity for each in strikes[at : at + _STRIKES]] for at in range(0, len(strikes), _STRIKES))
        )
        self._owner.change_show(controls=self._owner.show.controls.with_device(strikes[-1].device, velocities=fitted))
        self._window.status.tell("Your soft, medium and hard now play the mild, basic and intense levels")

    def _forget(self, target: str) -> None:
        self._owner.change_show(controls=self._owner.show.controls.without_target(target))

    def _ask_for_strikes(self, done: int) -> None:
        self._ask(f"Play {_STRIKES - done % _STRIKES} notes {_TOUCHES[done // _STRIKES]}.")

    def _ask(self, text: str) -> None:
        if self.prompt is None:
            self.prompt = QMessageBox(QMessageBox.Icon.NoIcon, "MIDI learn", "", Button.Cancel, self._window)
            self.prompt.setModal(False)
            self.prompt.finished.connect(self._end)
            self.prompt.show()
        self.prompt.setText(text)

    def _end(self) -> None:
        self._owner.send(Learn(None))
        prompt, self.prompt, self._targets, self._strikes = self.prompt, None, [], None
        if prompt:
            prompt.hide()
            prompt.deleteLater()
