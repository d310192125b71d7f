"""Runs a list of cues: standby and GO, waits, and cues that follow by themselves. It counts in ticks."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from emoticon_app.channels.events import Action, Event, FireCue, RefusedGo, StandBy
from emoticon_app.channels.names import EMOTIONS
from emoticon_app.channels.ticks import TICK_RATE, to_ticks
from emoticon_app.performance.cues import STARTING_CHARACTER, Cue

USUAL_GUARD_SECONDS, NATURAL_FADE_SECONDS = 0.4, 0.5
_MOST_STARTS_A_TICK = 4


class CueStack:
    def __init__(self, random: np.random.Generator) -> None:
        self._random = random
        self._cues: Sequence[Cue] = ()
        self._places: dict[str, int] = {}
        self._last_random = -1
        self._current, self._standby = -1, 0  # past the end, nothing stands by
        self._waiting: dict[str, int] = {}  # ticks until each starts
        self._guard = self._guarded_for = 0
        self.stage_lengths: Mapping[str, int] = {}  # ticks, of the staging of cues that state no fade
        self.opening: Mapping[str, object] = {}  # the staging before the first cue, by a cue's fields
        self.refusals = 0  # of a GO that came too soon after the last
        self.length_of: Callable[[Cue], int] = lambda _: 0  # ticks, of what a cue plays besides its fade

    def use(self, cues: Sequence[Cue], guard: float = USUAL_GUARD_SECONDS) -> None:
        """The current cue and the one on standby stay so through an edit."""
        places = {cue.id: place for place, cue in enumerate(cues)}

        def after(earlier: Sequence[Cue]) -> int:
            return max((places.get(cue.id, -1) for cue in earlier), default=-1) + 1

        # If either is deleted, the cue that followed it is still the next.
        current = places.get(self.current_id, after(self._cues[: self._current + 1]) - 1)
        in_step = self._standby == self._current + 1
        standby = current + 1 if in_step else places.get(self.standby_id, after(self._cues[: self._standby]))
        self._cues, self._places, self._current, self._standby = cues, places, current, standby
        self._waiting = {cue_id: ticks for cue_id, ticks in self._waiting.items() if cue_id in places}
        self._guard = to_ticks(guard)

    @property
    def current_id(self) -> str:
        return self._cues[self._current].id if self._current >= 0 else ""

    @property
    def current_number(self) -> str:
        return (self._cues[self._current].number or str(self._current + 1)) if self._current >= 0 else ""

    @property
    def standby_id(self) -> str:
        return self._cues[self._standby].id if self._standby < len(self._cues) else ""

    @property
    def guarded(self) -> bool:
        return self._guarded_for > 0

    @property
    def next_start(self) -> int:
        """Ticks until a cue that is waiting starts, or 0."""
        return min(self._waiting.values(), default=0)

    @property
    def waiting_id(self) -> str:
        return min(self._waiting, key=self._waiting.__getitem__, default="")

    @property
    def busy(self) -> bool:
        return bool(self._waiting or self._guarded_for)

    def resume(self, current_id: str, standby_id: str) -> None:
        """Where an earlier engine stood. Nothing fires."""
        self._current = self._places.get(current_id, -1)
        self._standby = self._places.get(standby_id, self._current + 1)

    def hear(self, event: Event) -> list[Cue]:
        """Returns the cues that start at once."""
        match event:
            case Action("random"):
                return [self._random_mix()]
            case Action("panic"):
                self._waiting.clear()
            case Action("cue.top"):
                self._waiting.clear()
                self._current, self._standby = -1, 0
                opening = Cue(name="", sets="face", stops=True, character=STARTING_CHARACTER, fade=NATURAL_FADE_SECONDS)
                return [opening.model_copy(update=self.opening)]
            case Action("go") | RefusedGo() if self.guarded or isinstance(event, RefusedGo):
                self.refusals += 1
            case Action("go"):
                self._guarded_for = self._guard
                self._trigger(self._standby)
            case Action("cue.next"):
                self._trigger(self._standby)
            case Action("cue.previous"):
                # Back to a look: at once, and without setting its followers off again.
                self._waiting.clear()
                if self._current > 0:
                    self._current, self._standby = self._current - 1, self._current
                    return [self._look_at(self._current)]
            case Action("standby.next" | "standby.previous" as name):
                moved = self._standby + (1 if name == "standby.next" else -1)
                self._standby = moved if 0 <= moved < len(self._cues) else self._standby
            case StandBy(cue, by_id) if (place := self._place_of(cue, by_id)) >= 0:
                self._standby = place
            case FireCue(cue, by_id):
                self._trigger(self._place_of(cue, by_id))
        return self._due()

    def advance(self) -> list[Cue]:
        self._guarded_for = max(self._guarded_for - 1, 0)
        self._waiting = {cue_id: ticks - 1 for cue_id, ticks in self._waiting.items()}
        return self._due()

    def _look_at(self, place: int) -> Cue:
        """With the face and the character of that moment, and without what the next cue did to the staging."""
        earlier = (cue.character for cue in self._cues[place::-1] if cue.character)
        character = next(earlier, STARTING_CHARACTER if any(cue.character for cue in self._cues) else None)
        look: dict[str, object] = {"character": character}
        if (undone := self._cues[place + 1]).mix or undone.sets != "named":
            base = next((at for at in range(place, -1, -1) if self._cues[at].sets != "named"), None)
            look["sets"] = "face" if base is None else self._cues[base].sets
            look["mix"] = {name: level for cue in self._cues[base : place + 1] for name, level in cue.mix.items()}
        for field, first in self.opening.items():
            if getattr(self._cues[place + 1], field) is not None:
                look[field] = next(
                    (had for cue in self._cues[place::-1] if (had := getattr(cue, field)) is not None), first
                )
        return self._cues[place].as_a_look().model_copy(update=look)

    def _place_of(self, cue: str | float, by_id: bool) -> int:
        """By name, or else by number. A cue without a number answers to its position."""
        if by_id:
            return self._places.get(str(cue), -1)
        numbers = [each.number.casefold() or str(place) for place, each in enumerate(self._cues, 1)]
        if isinstance(cue, float) and all(each.isdigit() for each in numbers):
            cue = int(cue)  # as a script has always been able to send it
        names = [each.name.casefold() for each in self._cues] if isinstance(cue, str) else []
        return next((each.index(word) for each in (names, numbers) if (word := str(cue).casefold()) in each), -1)

    def _trigger(self, place: int) -> None:
        """The standby goes past all that will follow by themselves."""
        if 0 <= place < len(self._cues):
            self._waiting[self._cues[place].id] = to_ticks(self._cues[place].wait)
            while place < len(self._cues) - 1 and self._cues[place].follow:
                place += 1
            self._standby = place + 1

    def _due(self) -> list[Cue]:
        started: list[Cue] = []
        while self._waiting and self.next_start <= 0 and len(started) < _MOST_STARTS_A_TICK:
            del self._waiting[cue_id := self.waiting_id]
            self._current = self._places[cue_id]
            started.append(cue := self._cues[self._current])
            for follower in self._cues[self._current + 1 : self._current + 2] if cue.follow else ():
                self._waiting[follower.id] = self._length(cue) * (cue.follow == "end") + to_ticks(follower.wait)
        return started

    def _length(self, cue: Cue) -> int:
        natural = NATURAL_FADE_SECONDS * bool(cue.mix or cue.sets != "named")
        natural = max(natural, self.stage_lengths.get(cue.id, 0) / TICK_RATE)
        return max(to_ticks(natural if cue.fade is None else cue.fade), self.length_of(cue))

    def _random_mix(self) -> Cue:
        """A lead that differs from the last one, coloured by an emotion that is not its opposite."""
        lead = self._last_random = (self._last_random + int(self._random.integers(1, 8))) % 8
        second = (lead + int(self._random.choice([-3, -2, -1, 1, 2, 3]))) % 8
        strength = self._random.uniform(0.55, 1)
        mix = {EMOTIONS[lead]: strength, EMOTIONS[second]: strength * self._random.uniform(0.2, 0.9)}
        return Cue.model_construct(name="", mix=mix)
