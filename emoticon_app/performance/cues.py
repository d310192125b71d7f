"""Cues: named mixes with fade times, fired singly or stepped through."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np
from pydantic import Field

from emoticon_app.channels.events import Action, Event, FireCue
from emoticon_app.channels.fields import ChannelValues
from emoticon_app.channels.names import (
    CHANNELS,
    EMOTIONS,
    GENERATED,
    MANNERS,
    MUTES,
    REST,
    SOLOS,
    VISEMES,
    Floats,
    mask_of,
)
from emoticon_app.tables import Table

MOST_CUES = 2000
# A cue sets these, to its own value or to rest, and any other channel only if it names it.
EXPRESSIVE = ~mask_of(("master", *MANNERS, *MUTES, *SOLOS)) & ~GENERATED
_SPEECH = mask_of(VISEMES)


class Cue(Table):
    name: Annotated[str, Field(max_length=200)]
    mix: ChannelValues = Field(default_factory=dict)
    fade: Annotated[float, Field(ge=0, le=600)] | None = None  # None: each emotion's own pace


def mix_of(row: Floats) -> dict[str, float]:
    moved = np.flatnonzero(EXPRESSIVE & ~_SPEECH & (np.abs(row - REST) > 0.005))
    return {CHANNELS[column]: round(float(row[column]), 3) for column in moved}


class CueList:
    def __init__(self, random: np.random.Generator) -> None:
        self._random = random
        self._cues: Sequence[Cue] = ()
        self._last_random = -1
        self.current = -1

    def use(self, cues: Sequence[Cue]) -> None:
        """The place in the list follows its cue through an edit."""
        fired = self._cues[self.current] if self.current >= 0 else None
        if not (self.current < len(cues) and fired and cues[self.current] == fired):
            self.current = cues.index(fired) if fired in cues else min(self.current, len(cues) - 1)
        self._cues = cues

    def cue_for(self, event: Event) -> Cue | None:
        match event:
            case Action("random"):
                return self._random_mix()
            case Action("cue.next"):
                place = self.current + 1
            case Action("cue.previous"):
                place = self.current - 1
            case FireCue(int(number)):
                place = number - 1
            case FireCue(str(name)):
                names = [cue.name.casefold() for cue in self._cues]
                place = names.index(name.casefold()) if name.casefold() in names else -1
            case _:
                return None
        if not 0 <= place < len(self._cues):
            return None
        self.current = place
        return self._cues[place]

    def _random_mix(self) -> Cue:
        """A lead that differs from the last one, coloured by an emotion that is not its opposite."""
        lead = self._last_random = (self._last_random + int(self._random.integers(1, 8))) % 8
        second = (lead + int(self._random.choice([-3, -2, -1, 1, 2, 3]))) % 8
        strength = self._random.uniform(0.55, 1)
        mix = {EMOTIONS[lead]: strength, EMOTIONS[second]: strength * self._random.uniform(0.2, 0.9)}
        return Cue.model_construct(name="", mix=mix, fade=None)
