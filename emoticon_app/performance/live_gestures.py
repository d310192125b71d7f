"""The gestures that are playing. They lie over everything else, and are recorded as the clips that they are."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from emoticon_app.channels.events import Action, Event, PlayGesture, ReleaseGesture
from emoticon_app.channels.layout import Layout
from emoticon_app.channels.names import PARTNER, Floats
from emoticon_app.channels.table import channel_of
from emoticon_app.channels.targets import GESTURE
from emoticon_app.channels.ticks import to_ticks
from emoticon_app.easing import clamped
from emoticon_app.facs.recipe import Recipe
from emoticon_app.gestures.firing import Firing, Gesture, cut_short
from emoticon_app.gestures.table import GestureTable
from emoticon_app.performance.evaluate import feelings_of
from emoticon_app.performance.hands import PANIC_SECONDS
from emoticon_app.takes.mix import edge_share
from emoticon_app.takes.take import Clip

MOST_PLAYING = 8
_GIVING_WAY_TICKS = 24
_LEAST_TICKS_APART = 10  # a pad that bounces fires once
_MOST_FIRINGS_A_TICK = 2
_BLOCK_TICKS = 96


@dataclass
class _Playing:
    target: str
    holder: str
    firing: Firing
    clip: Clip
    most_repeats: int
    repeats: int = 0
    position: int = 0
    leaving: bool = False

    def __post_init__(self) -> None:
        self.use(self.clip)

    def use(self, clip: Clip) -> None:
        self.clip, self._block, self._block_start = clip, np.zeros((0, 0), np.float32), 0
        self.hold_ends = self.firing.hold_ends(self.repeats)

    def leave(self, ticks: int) -> None:
        self.leaving, self.holder = True, ""
        self.use(cut_short(self.clip, self.position, ticks))

    def add_to(self, row: Floats, layout: Layout) -> None:
        """By the arithmetic of `mix`, a block at a time."""
        if self.position - self._block_start >= len(self._block):
            clip, (layer,), self._block_start = self.clip, self.clip.layers, self.position
            ticks = np.arange(self.position, min(self.position + _BLOCK_TICKS, clip.length), dtype=np.float64)
            names = [name for name in layer.curves if name in layout]
            rest, lowest = (
                np.array([(row.rest, row.lowest) for row in map(channel_of, names)], np.float32).reshape(-1, 2).T
            )
            values = np.array([layer.curves[name].at(ticks) for name in names], np.float32).reshape(-1, len(ticks)).T
            within = np.clip(
                (values - rest) * edge_share(ticks, layer.length, 0, layer.fade_out)[:, None], lowest - rest, 1 - rest
            )
            self._block = within * edge_share(ticks, clip.length, clip.fade, clip.fade)[:, None] * np.float32(clip.gain)
            self._places = tuple(np.array([layout[name] for name in names], np.intp).reshape(-1, 2).T)
            self._lowest = lowest
        moved = row[self._places] + self._block[self.position - self._block_start]
        row[self._places] = clamped(moved, self._lowest, 1)


class LiveGestures:
    def __init__(self, seed: int | None) -> None:
        self._random = np.random.default_rng(None if seed is None else (seed, 2))
        self._gestures: dict[str, Gesture] = {}
        self._playing: list[_Playing] = []
        self.sounded: Sequence[tuple[int, Clip]] = ()  # on the last tick: how far each had got, and its clip
        self.unknown: list[str] = []  # that were asked for on the last tick

    def __len__(self) -> int:
        return len(self._playing)

    @property
    def targets(self) -> tuple[str, ...]:
        return tuple(each.target for each in self._playing if not each.leaving)

    def use(self, tables: Mapping[str, GestureTable]) -> None:
        known = {name: each for name, each in self._gestures.items() if each.table == tables.get(name)}
        self._gestures = {name: known.get(name) or Gesture(name, table) for name, table in tables.items()}

    def hear(self, events: Sequence[Event], channels: Floats, recipe: Recipe) -> list[str]:
        """`channels` is the face that they play over. Returns the channels of those that start."""
        started: list[_Playing] = []
        self.unknown = []
        for event in events:
            match event:
                case PlayGesture(name) if name not in self._gestures:
                    self.unknown.append(name)
                case PlayGesture() if len(started) < _MOST_FIRINGS_A_TICK:
                    started += self._start(event, channels[int(event.partner)], recipe)
                case ReleaseGesture(holder):
                    for each in self._playing:
                        each.holder *= each.holder != holder
                case Action("panic"):
                    self.fade_out(to_ticks(PANIC_SECONDS))
        return [name for each in started for name in each.clip.layers[0].curves]

    def fade_out(self, ticks: int) -> None:
        for each in self._playing:
            each.leave(ticks)

    def over(self, row: Floats, layout: Layout, *, moves_on: bool) -> Floats:
        if not self._playing:
            self.sounded = ()
            return row
        row = row.copy()
        for each in self._playing:
            if each.holder and each.position + 1 >= each.hold_ends and each.repeats < each.most_repeats:
                each.repeats += 1
                each.use(each.firing.clip(each.clip.gain, each.repeats))
            each.add_to(row, layout)
        self.sounded = [(each.position, each.clip) for each in self._playing]
        for each in self._playing:
            each.position += moves_on
        self._playing = [each for each in self._playing if each.position < each.clip.length]
        return row

    def _start(self, event: PlayGesture, channels: Floats, recipe: Recipe) -> list[_Playing]:
        gesture, target = self._gestures[event.name], PARTNER * event.partner + GESTURE + event.name
        staying = [each for each in self._playing if not each.leaving]
        same = [each for each in staying if each.target == target]
        if same and same[0].position < _LEAST_TICKS_APART:
            same[0].holder = event.holder or same[0].holder
            return []
        if len(self._playing) >= 2 * MOST_PLAYING:
            return []
        for each in same or staying[: 1 - MOST_PLAYING]:
            each.leave(_GIVING_WAY_TICKS)
        firing = Firing(gesture, self._random, channels, feelings_of(channels, recipe), recipe, partner=event.partner)
        self._playing.append(_Playing(target, event.holder, firing, firing.clip(event.gain), gesture.most_repeats))
        return self._playing[-1:]
