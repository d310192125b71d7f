"""What a performer must know at a glance: a light for each device and output, and the alarms that stand."""

from collections.abc import Callable
from dataclasses import dataclass

from psygnal import Signal, SignalInstance

from emoticon_app.workspace.base.services import Services
from emoticon_app.workspace.show.devices import Devices, short_name
from emoticon_app.workspace.show.open_show import OpenShow
from emoticon_app.workspace.show.show_mode import ShowMode

_MOST_ALARMS = 3


@dataclass(frozen=True)
class Light:
    name: str
    problem: str = ""
    doubtful: bool = False  # no alarm, but worth a look


class Health:
    changed = Signal()

    def __init__(self, services: Services, show: OpenShow, devices: Devices, show_mode: ShowMode) -> None:
        self._show, self._devices, self._show_mode = show, devices, show_mode
        self.stage: str | None = None  # where the stage window is, in the window's own terms; None while it is closed
        self._needs_stage = False
        self._further: Callable[[], list[Light]] = list
        self._others: list[Callable[[], list[Light]]] = []
        self._keys_elsewhere = False
        self._said: list[str] = []
        self._dismissed: set[str] = set()
        services.user.alarmed.connect(self._hear)
        show_mode.changed.connect(self._start_afresh)
        for signal in (show.changed, devices.plugged, devices.lost_changed):
            signal.connect(self._review)

    @property
    def outputs(self) -> list[Light]:
        """All that an audience may be watching."""
        outputs, failed = self._show.now.outputs, {each.name: each.problem for each in self._devices.statuses}
        streams = {"Live Link": outputs.livelink, "VMC": outputs.vmc, "Partner's VMC": outputs.partner_vmc}
        lights = [Light(name, failed.get(address) or "") for name, address in streams.items() if address]
        lights += self._further()
        if self.stage is not None or self._needs_stage:
            lights.append(Light("Stage", "No stage window. F5 opens it." * (self.stage is None)))
        return lights

    @property
    def inputs(self) -> list[Light]:
        statuses, show = self._devices.statuses, self._show.now
        lights = [Light(short_name(name), problem) for name, problem in self._devices.lost.items()]
        lights += [Light(short_name(each.name)) for each in statuses if each.working]
        # These two report only their failures.
        for kind, name, wanted in (("osc", "OSC", show.outputs.osc_in), ("microphone", "Microphone", show.voice.on)):
            problems = (each.problem for each in statuses if each.kind == kind and not each.working)
            lights += [Light(name, next(problems, None) or "")] if wanted else []
        return lights

    @property
    def lights(self) -> list[Light]:
        """Those with a problem come first."""
        engine = [] if self._devices.statuses else [Light("Engine", "The engine is starting.")]
        engine += [Light("Sound", each.problem or "") for each in self._devices.statuses if each.kind == "sound"]
        engine += [light for lights in self._others for light in lights()]
        engine += [Light("Keys go to another program", doubtful=True)] * self._keys_elsewhere
        return sorted([*engine, *self.inputs, *self.outputs], key=lambda light: not light.problem)

    @property
    def alarms(self) -> list[str]:
        """A light's alarm ends with its cause. Any other stays until it is dismissed."""
        standing = [problem for problem in self._problems if problem not in self._dismissed]
        return [*standing, *self._said][:_MOST_ALARMS]

    def see_keyboard(self, *, elsewhere: bool) -> None:
        self._keys_elsewhere = elsewhere
        self._review()

    def watch(self, lights: Callable[[], list[Light]], changed: SignalInstance) -> None:
        self._others.append(lights)
        changed.connect(self._review)

    def watch_outputs(self, outputs: Callable[[], list[Light]], changed: SignalInstance) -> None:
        self._further = outputs
        changed.connect(self._review)

    def dismiss(self) -> None:
        """A light stays red."""
        shown = self.alarms
        self._dismissed.update(shown)
        self._said = [text for text in self._said if text not in shown]
        self._review()

    def see_stage(self, place: str | None) -> None:
        if place != self.stage:
            self.stage = place
            self._needs_stage |= self._show_mode.on and place is not None
            self._review()

    @property
    def _problems(self) -> list[str]:
        return [light.problem for light in self.lights if light.problem]

    def _hear(self, text: str) -> None:
        self._said = [text, *(each for each in self._said if each != text)][:_MOST_ALARMS]
        self._review()

    def _start_afresh(self) -> None:
        self._said, self._dismissed = [], set()
        self._needs_stage = self._show_mode.on and self.stage is not None
        self._review()

    def _review(self) -> None:
        problems = self._problems
        self._dismissed.intersection_update(problems)
        self._said = [text for text in self._said if text not in problems]
        self.changed.emit()
