"""The pose at the playhead. A tweak starts from it, and lasts until it is keyed or the playhead leaves."""

import time
from collections.abc import Collection, Mapping
from enum import Enum

from psygnal import Signal

from emoticon_app.channels.events import Action, Arm, Tweak
from emoticon_app.channels.names import EMOTIONS, PARTNER, own_name
from emoticon_app.channels.regions import REGIONS, is_posable, is_unit, sides_of
from emoticon_app.channels.table import channel_of
from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.errors import EmoticonError
from emoticon_app.live.ipc.snapshot import Snapshot
from emoticon_app.performance.cues import mix_of
from emoticon_app.performance.transport import Mode
from emoticon_app.takes import notes
from emoticon_app.takes.layering import with_layer
from emoticon_app.takes.mix import mix, sample
from emoticon_app.takes.posing import Values, keyed_at, pose_layer, with_pose
from emoticon_app.takes.take import Take
from emoticon_app.workspace.base.history import Change
from emoticon_app.workspace.base.services import Services
from emoticon_app.workspace.posing.holding import with_hold
from emoticon_app.workspace.posing.levels import Levels
from emoticon_app.workspace.takes.key_editor import KeyEditor

_TWEAKS = "tweaks"  # their subject in the history
_LONGEST_SEEK_SECONDS = 1.0
_KEYED_TOGETHER = {"valence": "arousal", "arousal": "valence"}


class KeyState(Enum):
    TWEAKED = "changed, and not keyed"
    KEYED = "has a key here"
    ANIMATED = "has a curve"
    PLAIN = "has no curve"


class Poser:
    """Its methods take the names of the character that the controls are on, without `partner.`."""

    changed = Signal()

    def __init__(self, services: Services, keys: KeyEditor) -> None:
        self._engine, self._history, self._user = services.engine, services.history, services.user
        self._keys, self._editor, self._takes = keys, keys.editor, keys.editor.takes
        self.auto_key = self.symmetric = False
        self.tweaks: Values = {}
        self._tick: float | None = None  # where posing has begun
        self._due = 0.0  # when the engine will have got there, unless it has been seen there
        self._came_from, self._dragging = 0, False
        self._levels: tuple[object, Levels] | None = None
        self._states: tuple[object, set[str], set[str]] | None = None
        self._takes.chosen.connect(self._leave)
        self._engine.restarted.connect(self._leave)

    @property
    def tick(self) -> float:
        """The frame that a key would go on."""
        if self._tick is not None and not self._has_left(self._engine.snapshot()):
            return self._tick
        return self._keys.snapped(self._editor.here) if self._takes.take else 0

    @property
    def levels(self) -> Levels:
        """Of the take with its tweaks; without a take, of the live face."""
        take, now, role, tick = self._takes.take, self._engine.snapshot(), self._role, self.tick
        if not self._levels or self._levels[0] != (take or now, tick, self.tweaks, role):
            layout = take.layout.including(self.tweaks) if take else now.layout
            row = mix(take.audible, tick, layout)[0] if take else now.posed
            for name, value in self.tweaks.items():
                row[layout[name]] = value
            recipe = take.recipe if take else self._engine.setup.recipe
            levels = Levels(row[role], layout, recipe.partner if role else recipe)
            self._levels = (take or now, tick, self.tweaks, role), levels
        return self._levels[1]

    def shown(self, name: str) -> float:
        """For a fader or a pad, which also follows what controllers add."""
        channel = self._full(name)
        return self.tweaks.get(channel, self._engine.snapshot().value(channel))

    def state_of(self, name: str) -> KeyState:
        take, tick = self._takes.take, self.tick
        if not self._states or self._states[0] != (take, tick):
            here = keyed_at(take, tick, self._editor.frame) if take else set()
            self._states = (take, tick), here, set(take.channels if take else ())
        channels = self._channels_under([name])
        found = zip(KeyState, (self.tweaks, *self._states[1:]), strict=False)
        return next((state for state, names in found if not channels.isdisjoint(names)), KeyState.PLAIN)

    def follow(self, now: Snapshot) -> None:
        if self._has_left(now):
            if self.tweaks:
                self._user.tell("That pose was not keyed, so it is gone. K keys a pose, and Auto-key every change.")
            self._leave()
        elif self._tick is not None and self._is_there(now):
            self._due = 0

    def toggle_auto_key(self) -> None:
        self.auto_key = not self.auto_key
        self.changed.emit()

    def toggle_symmetry(self) -> None:
        self.symmetric = not self.symmetric
        self.changed.emit()

    def set_levels(self, levels: Values) -> None:
        self._begin()
        self.set_channels(self.levels.channels_for(levels))

    def set_channels(self, values: Values) -> None:
        """Until `let_go`, all changes are one step to undo."""
        self._begin()
        now = self.levels.channels
        wanted = {name: min(max(value, channel_of(name).floor), 1) for name, value in values.items()}
        moved = {self._full(name): value for name, value in wanted.items() if abs(value - now.get(name, 0)) > 1e-6}
        if not moved:
            return
        continuing, self._dragging = self._dragging, True
        if not self.auto_key:
            self._tweak({**self.tweaks, **moved}, continuing=continuing)
            return
        keyed = self._posed({**self.tweaks, **moved})
        if self.tweaks:
            self._history.forget(_TWEAKS)
            self._show({})
        self._editor.apply("Key the pose", keyed, continuing=continuing)

    def let_go(self) -> None:
        self._dragging = False

    def reset(self, names: Collection[str] | None = None) -> None:
        """To neutral. Without names, the whole pose; speech goes on."""
        self.let_go()
        if names is None:
            self.set_channels({name: 0 for name in self.levels.channels if channel_of(name).posed})
        else:
            self.set_levels(dict.fromkeys(names, 0))
        self.let_go()

    def key(self, names: Collection[str] | None = None) -> None:
        """Without names, all that has changed, and all that the poses have keyed."""
        self._takes.check_stopped("key a pose")
        by_hand = self._by_hand() if names is None else {}
        self._begin(keeping_the_face=False)
        if names is None:
            values = {**self.tweaks, **by_hand}
            also = self._keyed_along(values)
        else:
            values = {name: self.tweaks[name] for name in self._channels_under(names) & self.tweaks.keys()}
            also = set() if values else {self._full(name) for name in names}
        values = self._in_the_take(also) | values
        self._commit("Key the pose", self._posed(values), values)
        self._hand_back(by_hand)
        self._user.tell(f"Keyed on frame {round(self._editor.frame_at(self.tick))}. Ctrl+Z undoes it.")

    def note(self) -> None:
        """Over the marked range, or around the playhead. It takes what has changed; later keys within it join it."""
        self._takes.check_stopped("make a note")
        take, by_hand, frame, marked = self._editor.take, self._by_hand(), self._editor.frame, self._editor.marked
        if marked and min(marked[1], take.length - 1) - marked[0] < 2 * frame:
            raise EmoticonError("A note needs a range of at least two frames of the take.")
        self._begin()
        values, tick = {**self.tweaks, **by_hand}, self.tick
        extent = (marked[0], min(marked[1], take.length - 1)) if marked else notes.around(take, tick, frame)
        note = notes.new_note(take, extent, frame)
        if marked and values:
            before = self._in_the_take(values)
            noted = with_layer(take, notes.across(note, {name: values[name] - before[name] for name in values}, frame))
        else:
            noted = with_pose(with_layer(take, note), tick, values, frame=frame, chosen=note)
        self._commit("Make a note", noted, values)
        self._hand_back(by_hand)
        if not values:
            self._user.tell(f"{note.name} is ready. What you key within it goes into it.")

    def hold(self, region: str) -> None:
        """Through the marked range, or for a second. As it is at the playhead, or else where the range begins."""
        self._takes.check_stopped("hold a part of the face")
        take, here = self._editor.take, round(self.tick)
        span = self._editor.marked or (here, here + TICK_RATE)
        tweaks = {name: self.tweaks[name] for name in self._channels_under(REGIONS[region]) & self.tweaks.keys()}
        # The other side of a unit that was tweaked as a whole is not held, and stays a tweak.
        held = [name for name in tweaks if set(sides_of(own_name(name))) <= set(REGIONS[region])]
        at = here if tweaks or span[0] <= here <= span[1] else span[0]
        self._commit(f"Hold the {region}", with_hold(take, region, span, at, tweaks, self._role), held)

    @property
    def _role(self) -> int:
        return int(self._engine.snapshot().on_partner)

    def _full(self, name: str) -> str:
        return PARTNER * self._role + name

    def _channels_under(self, names: Collection[str]) -> set[str]:
        """A side of a unit is also moved by the unit's own channel."""
        whole = [name.partition(".")[0] for name in names if is_unit(name)]
        return {self._full(name) for name in (*whole, *names, *(side for name in names for side in sides_of(name)))}

    def _is_there(self, now: Snapshot) -> bool:
        return now.mode is Mode.PAUSED and now.position == round(self._tick or 0)

    def _has_left(self, now: Snapshot) -> bool:
        """Until the engine has got there, its snapshot may still be of before."""
        elsewhere = now.mode.records or (now.mode is Mode.PAUSED and now.position != self._came_from)
        return self._tick is not None and not self._is_there(now) and (elsewhere or time.monotonic() > self._due)

    def _begin(self, *, keeping_the_face: bool = True) -> None:
        """Pauses on a whole frame. Without a take it starts one, with the live face as its tweaks."""
        self.follow(now := self._engine.snapshot())
        if now.mode.records:
            raise EmoticonError("Stop recording before you pose the face.")
        if self._tick is not None:
            return
        live = mix_of(now.posed, now.layout) if keeping_the_face and not self._takes.take else {}
        tick = self.tick
        self._editor.start_take()
        self._tick = tick
        if now.mode is Mode.PLAYING:
            self._engine.send(Action("stop"))
        if not self._is_there(now):
            self._came_from, self._due = now.position, time.monotonic() + _LONGEST_SEEK_SECONDS
            self._editor.seek(tick)
        if live:
            self._show(live)

    def _leave(self) -> None:
        if self._tick is not None:
            self._history.forget(_TWEAKS)
            self._tick, self._due, self._dragging = None, 0, False
            self._show({})

    def _tweak(self, tweaks: Values, *, continuing: bool = False) -> None:
        self._history.record("Pose", Change(_TWEAKS, self._show, self.tweaks, tweaks), continuing=continuing)
        self._show(tweaks)

    def _show(self, tweaks: Values) -> None:
        self.tweaks = tweaks
        self._engine.send(Tweak(round(self._tick or 0), tweaks))
        self.changed.emit()

    def _posed(self, values: Values) -> Take:
        editor = self._editor
        return with_pose(editor.take, self.tick, values, frame=editor.frame, chosen=editor.selection.layer)

    def _commit(self, title: str, take: Take, keyed: Collection[str]) -> None:
        self.let_go()
        with self._history.together(title):
            self._editor.apply(title, take)
            if not self.tweaks.keys().isdisjoint(keyed):
                self._tweak({name: value for name, value in self.tweaks.items() if name not in keyed})

    def _in_the_take(self, channels: Collection[str]) -> dict[str, float]:
        names = list(channels)
        return dict(zip(names, sample(self._editor.take.audible, self.tick, names)[0].tolist(), strict=True))

    def _by_hand(self) -> Mapping[str, float]:
        """What controllers, keys and live faders have put on the face."""
        now, take = self._engine.snapshot(), self._takes.take
        layout, row = now.layout, now.posed
        if not (take and now.shows_take):
            keyed = poses.keyed if take and (poses := pose_layer(take)) else {}
            return {name: float(layout.value(row, name)) for name in (*mix_of(row, layout), *keyed)}
        below = layout.clamp(mix(take.audible, now.position, layout)[0])
        moved = mix_of(layout.rest + row - below, layout).keys() - self.tweaks.keys()
        return {name: float(layout.value(row, name)) for name in moved}

    def _hand_back(self, by_hand: Collection[str]) -> None:
        """Armed, so that what the hand still holds does not count twice, and sets the next pose outright."""
        for name in by_hand:
            self._engine.send(Arm(name, True))
        if by_hand:
            self._editor.seek(self.tick)

    def _keyed_along(self, changed: Collection[str]) -> set[str]:
        """If nothing has changed, the chosen layer's keyed channels; in a take that has none yet, neutral."""
        chosen, poses = self._editor.selection.layer, pose_layer(self._editor.take)
        noting = chosen and notes.is_note(chosen) and notes.covers(self._editor.take, chosen, self.tick)
        along = {*poses.keyed} if poses and not noting else set()
        pairs = [name for name in changed if own_name(name) in _KEYED_TOGETHER]
        along |= {PARTNER * name.startswith(PARTNER) + _KEYED_TOGETHER[own_name(name)] for name in pairs}
        if not (changed or along) and chosen and (noting or not chosen.relative):
            along = {name for name in chosen.keyed if is_posable(name) and channel_of(name).posed}
        if not (changed or along or poses):
            raise EmoticonError("Nothing has changed here. Move a control first, or choose a layer that has keys.")
        return along if changed or along else {self._full(name) for name in EMOTIONS}
