"""Plays every gamepad that SDL knows, as they come and go."""

from functools import partial
from typing import NamedTuple

from emoticon_app.channels.events import Event
from emoticon_app.inputs.controls import Controls
from emoticon_app.inputs.gamepad.learn import PadLearning
from emoticon_app.inputs.gamepad.pad import Pad
from emoticon_app.inputs.gamepad.reader import Reader, Roll
from emoticon_app.inputs.gamepad.sdl import Move
from emoticon_app.inputs.gamepad_names import CONTROL_NAMES
from emoticon_app.inputs.profiles import Profile
from emoticon_app.inputs.status import DeviceStatus, Traffic
from emoticon_app.sources.outlet import Outlet
from emoticon_app.sources.source import Source, SourceError

NO_GAMEPAD = DeviceStatus("gamepad", "Gamepad", False, None, "No gamepad", "Plug one in at any time.")


class GamepadSettings(NamedTuple):
    profiles: dict[str, Profile]
    controls: Controls

    @property
    def ignored(self) -> frozenset[str]:
        return frozenset(name for name, each in self.controls.devices.items() if each.ignored)


class Gamepads(Source[GamepadSettings]):
    kind, title = "gamepad", "Gamepad"
    delays_start = False

    def __init__(self, settings: GamepadSettings, outlet: Outlet) -> None:
        super().__init__(settings, outlet)
        self._pads: dict[int, Pad] = {}
        self._learning: PadLearning | None = None
        try:
            self._reader = Reader(settings.ignored)
        except (ImportError, OSError) as error:
            raise SourceError(f"No gamepad library ({error})", "Reinstall pysdl2-dll.", quiet=True) from error
        self.poll(0)

    def use(self, settings: GamepadSettings) -> None:
        self.settings = settings
        self._reader.ignore(settings.ignored)
        for pad in self._pads.values():
            pad.use(settings.controls)

    def learn(self, target: str | None, now: float) -> None:
        """Until it ends, pads play nothing. None cancels."""
        self._learning = PadLearning(target, now) if target else None
        if target:
            self.release()

    def poll(self, now: float) -> None:
        moved: set[Pad] = set()
        for news in self._reader.news():
            if not isinstance(news, Move):
                self._adopt(news)
            elif (pad := self._pads.get(news.pad)) and self._counts(pad, news):
                pad.hear(news)
                if self._learning:
                    self._learning.hear(pad, news)
                else:
                    pad.play(news)
                    moved.add(pad)
        for pad in moved.intersection(self._pads.values()):
            pad.steer()
        if self._learning and (learned := self._learning.result(now)):
            self._learning = None
            self.outlet.notify(learned)

    def release(self) -> None:
        for pad in self._pads.values():
            pad.release()

    def statuses(self) -> list[DeviceStatus]:
        return [pad.status() for pad in self._pads.values()]

    def traffic(self) -> list[Traffic]:
        return [pad.traffic() for pad in self._pads.values() if not pad.settings.ignored]

    def close(self) -> None:
        self._reader.close()

    @staticmethod
    def _counts(pad: Pad, move: Move) -> bool:
        return not pad.settings.ignored and move.number < len(CONTROL_NAMES[move.kind])

    def _emit(self, name: str, event: Event) -> None:
        self.outlet.emit(event, self.settings.controls.of(name).plays)

    def _adopt(self, roll: Roll) -> None:
        for gone in self._pads.keys() - roll.keys():
            self._pads.pop(gone).release()
        for pad, (name, failure) in roll.items():
            if pad not in self._pads:
                self._pads[pad] = Pad(name, partial(self._emit, name), *self.settings)
            self._pads[pad].failure = failure
