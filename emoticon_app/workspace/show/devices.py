"""What is connected, what the user has taught it, and the teaching itself."""

from collections.abc import Mapping
from typing import Any

from psygnal import Signal

from emoticon_app.channels.table import channel_of, is_channel
from emoticon_app.channels.targets import COMMAND, CUE_ID, GESTURE, press_of
from emoticon_app.inputs.bindings import Binding
from emoticon_app.inputs.controls import Controls
from emoticon_app.inputs.keys import fit_velocities
from emoticon_app.inputs.profiles import Profile
from emoticon_app.inputs.status import DeviceStatus, Learned, Struck, Traffic
from emoticon_app.live.cue_staging import title_of_target
from emoticon_app.live.ipc.messages import Learn, Notice, Reconnect
from emoticon_app.workspace.base.services import Services
from emoticon_app.workspace.show.open_show import OpenShow

_TOUCHES, _STRIKES = ("as softly as you would on stage", "with a medium touch", "as hard as you would on stage"), 5


def short_name(device: str) -> str:
    """Without its port."""
    return device.partition(":")[0]


class Devices:
    prompted = Signal()
    lost_changed = Signal()

    def __init__(self, services: Services, show: OpenShow) -> None:
        self._engine, self._user, self._show = services.engine, services.user, show
        self.changed, self.plugged, self.heard = (
            show.changed,
            self._engine.devices_changed,
            self._engine.traffic_changed,
        )
        self.prompt = ""  # what the user is asked to do, while something is being learned
        self._targets: list[str] = []
        # For each of those that is done: its device and that device's bindings before, or None if it was skipped.
        self._done: list[tuple[str, tuple[Binding, ...]] | None] = []
        self._strikes: list[Struck] | None = None
        self.lost: dict[str, str] = {}  # each device that worked and has gone, with its alarm
        self._working: set[str] = set()
        self.plugged.connect(self._count_heads)
        self._engine.restarted.connect(self._go_on_learning)

    @property
    def statuses(self) -> tuple[DeviceStatus, ...]:
        return self._engine.devices

    @property
    def traffic(self) -> dict[str, Traffic]:
        return {each.name: each for each in self._engine.traffic}

    @property
    def profiles(self) -> Mapping[str, Profile]:
        return self._engine.setup.profiles

    @property
    def gesture_targets(self) -> list[str]:
        return [GESTURE + name for name in self._engine.setup.gestures]

    @property
    def in_wizard(self) -> bool:
        return len(self._targets) > 1

    @property
    def can_go_back(self) -> bool:
        return bool(self._done)

    @property
    def controls(self) -> Controls:
        return self._show.now.controls

    def change(self, title: str, controls: Controls) -> None:
        self._show.change(title, controls=controls)

    def change_device(self, device: str, **changes: Any) -> None:
        self.change("Change a device's settings", self.controls.with_device(device, **changes))

    def reconnect(self) -> None:
        self._engine.send(Reconnect())

    def title_of(self, target: str) -> str:
        if target.startswith(CUE_ID):
            cues = enumerate(self._show.now.cues, 1)
            return next(
                (f"cue {cue.number or at}, {cue.name}" for at, cue in cues if CUE_ID + cue.id == target),
                "a deleted cue",
            )
        return title_of_target(target, self._show.now.stage) or target.removeprefix(COMMAND).removeprefix(GESTURE)

    def is_taught(self, target: str) -> bool:
        return any(each.target == target for device in self.controls.devices.values() for each in device.bindings)

    def forget(self, target: str) -> None:
        self.change("Forget a control", self.controls.without_target(target))

    def learn(self, *targets: str) -> None:
        self._targets, self._done, self._strikes = list(targets), [], None
        self._ask_for_control()

    def go_back(self) -> None:
        """Forgets what the last step learned, and asks for it again."""
        if self._done:
            step = self._done.pop()
            self._ask_for_control()
            if step:
                self.change("Forget a control", self.controls.with_device(step[0], bindings=step[1]))

    def skip(self) -> None:
        self._done.append(None)
        self._ask_for_control()

    def calibrate(self) -> None:
        self.stop_learning()
        self._strikes = []
        self._ask_for_strikes(0)

    def stop_learning(self) -> None:
        self._engine.send(Learn(None))
        self._targets, self._done, self._strikes = [], [], None
        self._ask("")

    def hear(self, notice: Notice) -> None:
        if isinstance(notice, Learned) and self._targets[len(self._done) :][:1] == [notice.target]:
            if not notice.binding:
                self.stop_learning()
                self._user.tell("Nothing moved, so nothing was learned")
                return
            self._done.append((notice.device, self.controls.of(notice.device).bindings))
            self._ask_for_control()
            self.change("Learn a control", self.controls.with_binding(notice.device, notice.binding))
            self._user.tell(f"{notice.binding.title} of {notice.device} now plays {self.title_of(notice.target)}")
        elif isinstance(notice, Struck) and (strikes := self._strikes) is not None:
            strikes.append(notice)
            if len(strikes) < len(_TOUCHES) * _STRIKES:
                self._ask_for_strikes(len(strikes))
                return
            self.stop_learning()
            touches = (
                [each.velocity for each in strikes[at : at + _STRIKES]] for at in range(0, len(strikes), _STRIKES)
            )
            self.change_device(notice.device, velocities=fit_velocities(*touches))
            self._user.tell("Your soft, medium and hard now play the mild, basic and intense levels")

    def _ask_for_control(self) -> None:
        if not (left := self._targets[len(self._done) :]):
            self.stop_learning()
            return
        self._engine.send(Learn(left[0]))
        title, more = self.title_of(left[0]), f" {len(left) - 1} more to go." * (len(left) > 1)
        if is_channel(left[0]) and (words := channel_of(left[0]).title.lower()) != title:
            title += f" ({words})"
        if press_of(left[0]):
            self._ask(f"Press and release the pad, key or button for {title}.{more}")
        else:
            self._ask(f"Move the control for {title}, then let it rest. Turn an endless knob up, then down.{more}")

    def _go_on_learning(self) -> None:
        if self._targets:
            self._ask_for_control()

    def _count_heads(self) -> None:
        if not self.statuses:  # the engine is starting again
            return
        before, self._working = self._working, {each.name for each in self.statuses if each.working}
        wanted = (before | self.lost.keys()) - {each.name for each in self.statuses if each.ignored}
        was_lost = self.lost
        self.lost = {name: f"{short_name(name)} is unplugged" for name in sorted(wanted - self._working)}
        if self.lost != was_lost:
            self.lost_changed.emit()
        for name in self.lost.keys() - was_lost.keys():
            self._user.alarmed.emit(self.lost[name])
        for name in was_lost.keys() & self._working:
            self._user.tell(f"{short_name(name)} is back")

    def _ask_for_strikes(self, done: int) -> None:
        self._ask(f"Play {_STRIKES - done % _STRIKES} notes {_TOUCHES[done // _STRIKES]}.")

    def _ask(self, text: str) -> None:
        self.prompt = text
        self.prompted.emit()
