"""Show mode: all that plays goes on, and everything else is locked."""

from psygnal import Signal

from emoticon_app.channels.events import Action
from emoticon_app.workspace.base.services import Services
from emoticon_app.workspace.show.devices import Devices

# The commands and the engine's actions that work in show mode. Whatever is not named here is locked.
UNLOCKED = frozenset({
    "panic", "go", "standby.next", "standby.previous", "cue.next", "cue.previous",
    "random", "reroll", "switch", "clip.play", "blackout", "blackout.on", "blackout.off", "camera.reset", "keep",
    "stage.open", "full-screen", "show-mode", "quit", "calibrate.neutral",
})  # fmt: skip


class ShowMode:
    changed = Signal()

    def __init__(self, services: Services, devices: Devices) -> None:
        self._engine, self._user, self._devices = services.engine, services.user, devices
        self.on = False

    def allows(self, name: str, title: str) -> bool:
        """Says so if it does not."""
        if locked := self.on and name not in UNLOCKED:
            self._user.tell(f"Locked in show mode: {title}")
        return not locked

    def enter(self) -> None:
        if self.on:
            return
        self._devices.stop_learning()
        self._switch(on=True)
        now = self._engine.snapshot()
        if now.mode.shows_take and not now.mode.records:
            # The transport is locked, so the face goes back to the hands: to a pause, and then live.
            self._engine.send(Action("stop"))
            self._engine.send(Action("stop"))

    def leave(self) -> None:
        if self.on:
            self._switch(on=False)

    def _switch(self, *, on: bool) -> None:
        self.on = self._user.performing = on
        self._engine.change_setup(only_actions=UNLOCKED if on else None)
        self.changed.emit()
