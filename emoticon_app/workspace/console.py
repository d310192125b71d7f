"""What the on-screen controls play and show: the engine's newest state, and the character that they are on."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

from psygnal import Signal

from emoticon_app.channels.events import Contribute, Event, SetDesk
from emoticon_app.channels.regions import is_posable
from emoticon_app.channels.routing import for_partner
from emoticon_app.channels.table import is_channel
from emoticon_app.channels.targets import ARM
from emoticon_app.facs.pose import Pose
from emoticon_app.facs.recipe import Recipe
from emoticon_app.formats.rigs.character import Character
from emoticon_app.live.ipc.snapshot import Snapshot
from emoticon_app.performance.evaluate import evaluate_cast
from emoticon_app.performance.transport import Mode
from emoticon_app.workspace.base.services import Services
from emoticon_app.workspace.posing.poser import Poser
from emoticon_app.workspace.show.cast import Cast
from emoticon_app.workspace.takes.take_list import TakeList


class Console:
    moved = Signal()
    switched = Signal()  # the controls are on the other character
    cleared = Signal()  # after a cue or a panic, the pads let go

    def __init__(self, services: Services, cast: Cast, takes: TakeList, poser: Poser) -> None:
        self._engine, self.cast, self._takes, self.poser = services.engine, cast, takes, poser
        self.snapshot, self.role = Snapshot(), 0
        self.poses: list[Pose] = evaluate_cast(self.snapshot.channels, self._engine.setup.recipe, 1)
        self._previews: dict[object, Callable[[], Pose | None]] = {}
        self._stale = True
        for signal in (self._engine.setup_changed, cast.expressions.changed, takes.edited, poser.changed):
            signal.connect(self.invalidate)
        cast.changed.connect(self._recast)

    @property
    def pose(self) -> Pose:
        return self.poses[self.role]

    @property
    def character(self) -> Character:
        return self.cast.characters[self.role]

    @property
    def recipe(self) -> Recipe:
        return self.cast.recipe.partner if self.role else self.cast.recipe

    @property
    def recipes(self) -> tuple[Recipe, Recipe]:
        """For live play, and for while the take is on the face."""
        return self.cast.recipe, self._takes.take.recipe if self._takes.take else self.cast.recipe

    def play(self, event: Event) -> None:
        self._engine.send(for_partner(event) if self.role else event)

    @property
    def posing(self) -> bool:
        """While the take is paused, faders and pads show its pose and tweak it."""
        return self.snapshot.mode is Mode.PAUSED and self._takes.take is not None

    def move(self, event: Event, channels: Collection[str] = ()) -> None:
        """From a fader, or from a pad, which sets all of its `channels`."""
        values = dict.fromkeys(channels, 0.0) | dict(event.values) if isinstance(event, Contribute) else {}
        if isinstance(event, SetDesk) and is_posable(event.channel):
            values = {event.channel: event.value}
        if not (self.posing and values):
            return self.play(event)
        self.poser.set_channels(values)
        # An armed channel is also made ready for an overdub.
        if armed := {name: value for name, value in values.items() if self.is_armed([name])}:
            self.play(replace(event, values=armed) if isinstance(event, Contribute) else event)
        return None

    def is_armed(self, channels: Iterable[str]) -> bool:
        return any(self.snapshot.focused_level(ARM + name) for name in channels)

    def level(self, target: str) -> float:
        """What a control with this target should show."""
        if self.posing and is_channel(target) and is_posable(target):
            return self.poser.shown(target)
        return self.snapshot.focused_level(target)

    def preview(self, owner: object, pose: Callable[[], Pose | None] | None) -> None:
        """A face to show in the window in place of the performance. The audience never sees it. None ends it."""
        self._previews.pop(owner, None)
        if pose:
            self._previews[owner] = pose
        self.invalidate()

    def invalidate(self) -> None:
        self._stale = True

    def update(self) -> bool:
        """Returns whether there was anything new."""
        before, now = self.snapshot, self._engine.snapshot()
        self.poser.follow(now)
        if now is before and not self._stale:
            return False
        self.snapshot, self._stale, roles = now, False, max(len(self.cast.actors), 1)
        was, self.role = self.role, int(now.on_partner and roles > 1)
        self.poses = evaluate_cast(now.channels, self.recipes[now.shows_take], roles, now.layout, now.sway)
        for preview in self._previews.values():
            self.poses[self.role] = preview() or self.poses[self.role]
        if self.role != was:
            self.switched.emit()
        if now.clearings != before.clearings:
            self.cleared.emit()
        self.moved.emit()
        return True

    def _recast(self) -> None:
        """At once, so that there is never a pose too many or too few."""
        self.invalidate()
        self.update()
