"""How each feeling carries itself while held, and the manner of a mix. `assets/manners.toml` explains the keys."""

from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple, Self, TypeAlias

import numpy as np
from pydantic import Field, model_validator

from emoticon_app.channels.names import Floats
from emoticon_app.emotion.circumplex import FEELINGS, Feeling
from emoticon_app.facs.expressions import ExpressionTable
from emoticon_app.facs.pose import among
from emoticon_app.files import asset
from emoticon_app.performance.life.score import PARTS
from emoticon_app.tables import Share, Table, Versioned, read_table

Mood: TypeAlias = Literal[Feeling, "neutral"]
MOODS: tuple[Mood, ...] = (*FEELINGS, "neutral")
_WHOLLY_FELT = 0.5  # from this level on, nothing is left of the neutral manner
_REFRESH_SHARE, _REFRESH_SECONDS, _NEUTRAL_ONSET = 0.5, (0.12, 1.0), 0.5

Rate = Annotated[float, Field(ge=0, le=240)]  # a minute
Degrees = Annotated[float, Field(ge=-30, le=30)]
Seconds = Annotated[float, Field(ge=0.03, le=6)]


class Habits(NamedTuple):
    blinks: Rate
    blink_seconds: Seconds
    partial: Share
    doubled: Annotated[float, Field(ge=0, le=0.5)]
    darts: Rate
    dart_size: Degrees
    glances: Rate
    glance_size: Degrees
    glance_rise: Degrees
    glance_seconds: Seconds
    head_follows: Share
    shifts: Rate
    shift_size: Degrees
    head_seconds: Seconds
    sway: Degrees
    breaths: Annotated[float, Field(ge=4, le=60)]
    breath_depth: Share
    flare: Share
    refreshes: Rate
    swell: Share
    twitch: Share


class Beat(Table):
    rate: Rate
    rise: Seconds
    stay: Annotated[float, Field(ge=0, le=6)] = 0
    fall: Seconds
    repeats: Annotated[int, Field(ge=1, le=20)] = 1
    moves: dict[Annotated[str, among(PARTS)], Degrees]


class MannerTable(Versioned):
    habits: dict[Mood, Habits]
    beats: dict[Mood, dict[str, Beat]] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if missing := [mood for mood in MOODS if mood not in self.habits]:
            raise ValueError(f"habits: {missing[0]} is missing")
        return self


@dataclass(frozen=True)
class Manner:
    habits: Habits
    refresh_seconds: float
    beat_rate: float
    shares: list[float]  # by mood
    levels: list[float]


class Manners:
    """A manner table as arrays. A feeling is refreshed at the pace of its onset in the expression table."""

    def __init__(self, table: MannerTable, expressions: ExpressionTable) -> None:
        self._beats = [tuple(table.beats.get(mood, {}).values()) for mood in MOODS]
        onsets = np.array([*(expressions.feelings[feeling].onset for feeling in FEELINGS), _NEUTRAL_ONSET])
        self._rows = np.column_stack(
            (
                [table.habits[mood] for mood in MOODS],
                np.clip(_REFRESH_SHARE * onsets, *_REFRESH_SECONDS),
                [sum(beat.rate for beat in beats) for beats in self._beats],
            )
        )

    def of(self, feelings: Floats) -> Manner:
        levels = feelings.tolist()
        total = max(sum(levels), _WHOLLY_FELT)
        shares = [level / total for level in levels]
        shares.append(max(1 - sum(shares), 0))
        *habits, refresh_seconds, beat_rate = np.dot(shares, self._rows).tolist()
        return Manner(Habits(*habits), refresh_seconds, beat_rate, shares, [*levels, 1.0])

    def beats(self, manner: Manner) -> list[tuple[Beat, float, float]]:
        """Each with its rate in this mix, and the level of its feeling."""
        moods = zip(self._beats, manner.shares, manner.levels, strict=True)
        return [(beat, beat.rate * share, level) for beats, share, level in moods if share for beat in beats]


def load_manners() -> MannerTable:
    return read_table(MannerTable, asset("manners.toml"))
