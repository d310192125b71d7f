"""What cues play besides the desk: gestures, takes, sounds, and who is on. All of it was made ready beforehand."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.events import Action, Event, PlayGesture
from emoticon_app.channels.ticks import SAMPLE_RATE, TICK_RATE, to_ticks
from emoticon_app.live.guests import Guest
from emoticon_app.live.setup import Setup
from emoticon_app.performance.cue_words import title_of
from emoticon_app.performance.cues import STARTING_CHARACTER, Cue, Need
from emoticon_app.performance.hands import PANIC_SECONDS
from emoticon_app.performance.live_clips import PlayingClip
from emoticon_app.performance.performer import Performer
from emoticon_app.sound.tracks import Track, mix_into
from emoticon_app.takes.take import Layer, channels_of

MOST_SOUNDING = 16
USUAL_EASE_SECONDS, _GIVING_WAY_SECONDS = 0.4, 0.1
_SLACK_TICKS = 3 * TICK_RATE  # for the sound's delay


class Reel(NamedTuple):
    """A take or a sound, ready to play."""

    layers: tuple[Layer, ...]
    samples: NDArray[np.int16] | None
    length: int


@dataclass
class _Running:
    cue_id: str
    clip: PlayingClip | None
    track: Track | None
    kept: Track | None  # the same by the ticks, for a recording, which needs no sound card
    ticks_left: int  # so that it ends without a sound card too
    leaving: bool = False

    def leave(self, seconds: float) -> None:
        self.ticks_left, self.leaving = min(self.ticks_left, to_ticks(seconds + 0.25)), True
        if self.clip:
            self.clip.leave(max(to_ticks(seconds), 1))
        for track in filter(None, (self.track, self.kept)):
            track.fade_out(seconds)


class CuePlayer:
    def __init__(
        self,
        performer: Performer,
        setup: Setup,
        include: Callable[[Sequence[str]], object],
        complain: Callable[[str], None],
    ) -> None:
        self._performer, self._setup, self._include, self._complain = performer, setup, include, complain
        self._ready: dict[Need, Reel | Guest] = {}
        self._running: list[_Running] = []
        self._gestures: deque[PlayGesture] = deque()
        self.character = setup.start_character
        self.guest: Guest | None = None  # the one who is on
        self.latency = 0.0  # the sound card's, by which a take's face waits for its sound
        self.sound = b""  # of the last step
        performer.hands.cues.length_of = self._length_of

    @property
    def busy(self) -> bool:
        return bool(self._running or self._gestures)

    def use(self, setup: Setup) -> None:
        if setup.show.rig != self._setup.show.rig:
            self.put_on("")
        self._setup = setup

    def supply(self, need: Need, ready: Reel | Guest | None) -> None:
        """None takes it away. What is playing plays on."""
        if ready is None:
            self._ready.pop(need, None)
            return
        self._ready[need] = ready
        if isinstance(ready, Reel):
            self._include(channels_of(ready.layers))
        elif need.source == self.character:
            self.guest = ready

    def put_on(self, source: str) -> None:
        """Nothing, or `STARTING_CHARACTER`, brings the show's own lead back."""
        if isinstance(guest := self._ready.get(Need("character", source)), Guest):
            self.character, self.guest = source, guest
        elif source in ("", STARTING_CHARACTER):
            self.character, self.guest = "", None

    def hear(self, events: Sequence[Event]) -> Sequence[Event]:
        """Before a step. Returns the events, with a gesture that an earlier step fired."""
        if self.busy and Action("panic") in events:
            self._gestures.clear()
            self._stop(PANIC_SECONDS)
        return [self._gestures.popleft(), *events] if self._gestures else events

    def advance(self, fired: Sequence[Cue]) -> None:
        """After a step."""
        for each in self._running:
            each.ticks_left -= 1
        self._running = [each for each in self._running if each.ticks_left > 0]
        for cue in fired:
            self._start(cue)
        self.sound = b""
        if kept := [each.kept for each in self._running if each.kept and not each.kept.ended]:
            mix_into(samples := np.zeros((SAMPLE_RATE // TICK_RATE, 2), np.int16), kept, 0, 0)
            self.sound = samples.tobytes()

    def tracks(self, now: float) -> tuple[Track, ...]:
        """Those that are sounding. Each face leans towards what is heard of its own."""
        for each in self._running:
            if each.clip and each.track and (seconds := each.track.seconds_at(now)) is not None:
                each.clip.lean_towards(seconds * TICK_RATE + 1)  # for the next tick
        return tuple(each.track for each in self._running if each.track and not each.track.ended)

    def _start(self, cue: Cue) -> None:
        ease = USUAL_EASE_SECONDS if cue.fade is None else cue.fade
        if cue.stops:
            self._stop(ease)
        if cue.gesture and len(self._gestures) < MOST_SOUNDING:
            self._gestures.append(PlayGesture(cue.gesture))
        if cue.character:
            self.put_on(cue.character)
        for each in self._running:
            if each.cue_id == cue.id and (cue.take or cue.sound):
                each.leave(_GIVING_WAY_SECONDS)
        for need in cue.needs:
            if isinstance(reel := self._ready.get(need), Reel):
                self._play(cue, reel, to_ticks(ease))
            elif reel is None:
                self._complain(f"{title_of(cue)} ran without its {need.kind}, which is not ready: {need.source}")

    def _play(self, cue: Cue, reel: Reel, ease: int) -> None:
        for each in [each for each in self._running if not each.leaving][: 1 - MOST_SOUNDING]:
            each.leave(_GIVING_WAY_SECONDS)
        delay = self._setup.show.sound.delay
        track = None if reel.samples is None else Track(reel.samples, cue.volume, delay)
        wait = to_ticks(max(-delay, 0)) if track else 0
        clip = self._performer.clips.start_take(reel.layers, reel.length, ease, wait) if reel.layers else None
        kept = None if reel.samples is None else Track(reel.samples, cue.volume, wait / TICK_RATE + self.latency)
        running = _Running(cue.id, clip, track, kept, round(1.001 * reel.length) + ease + _SLACK_TICKS)
        self._running = [*self._running[1 - 2 * MOST_SOUNDING :], running]

    def _stop(self, seconds: float) -> None:
        for each in self._running:
            each.leave(seconds)

    def _length_of(self, cue: Cue) -> int:
        gesture = self._setup.gestures.get(cue.gesture or "")
        reels = [reel.length for need in cue.needs if isinstance(reel := self._ready.get(need), Reel)]
        return max([to_ticks(gesture.seconds) if gesture else 0, *reels])
