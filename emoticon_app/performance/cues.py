"""A cue: what happens at one GO."""

import os
from typing import Annotated, Any, Literal, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, ValidationInfo, field_validator

from emoticon_app.channels.durations import TYPED_TIME
from emoticon_app.channels.fields import ChannelValues
from emoticon_app.channels.layout import Layout, columns_of
from emoticon_app.channels.names import HEAD, VISEMES, Floats
from emoticon_app.tables import Table

MOST_CUES = 2000
LEFT_TO_THE_HAND = ("jaw", *HEAD, *VISEMES)
_HANDS_COLUMNS = columns_of(LEFT_TO_THE_HAND)
Line = Annotated[str, Field(max_length=200)]
Seconds = Annotated[float, Field(ge=0, le=600), TYPED_TIME]
FileName = Annotated[str, Field(pattern=r"^[^\x00-\x1f]+$", max_length=1000)]
STARTING_CHARACTER = "start"


class Need(NamedTuple):
    """Something that must be ready before a cue is fired."""

    kind: str  # the cue's field
    source: str


def new_cue_id() -> str:
    return os.urandom(4).hex()


class Cue(Table):
    name: Line
    number: Annotated[str, Field(pattern=r"^[\w.-]{0,12}$")] = ""  # a label that stays with it, not a position
    notes: Annotated[str, Field(max_length=2000)] = ""
    mix: ChannelValues = Field(default_factory=dict)
    # What goes to rest unless `mix` names it: every `cued` channel, those but the jaw and the head, or nothing.
    sets: Literal["all", "face", "named"] = "all"
    fade: Seconds | None = None  # None: each emotion's own pace
    wait: Seconds = 0  # before it starts
    follow: Literal["start", "end"] | None = None  # the next cue needs no GO, and comes as this one starts or ends
    # None leaves each as it is.
    shot: Line | None = None
    light: Line | None = None
    backdrop: Line | None = None
    blackout: bool | None = None
    id: Annotated[str, Field(pattern=r"^[0-9a-z]{1,32}$")] = Field(default_factory=new_cue_id)
    gesture: Line | None = None
    take: FileName | None = None
    sound: FileName | None = None
    volume: Annotated[float, Field(ge=0, le=2)] = 1.0
    stops: bool = False  # fades out the takes and sounds of earlier cues
    character: FileName | None = None  # a rig for the lead's place, or `STARTING_CHARACTER`

    @field_validator("number", mode="before")
    @classmethod
    def _as_label(cls, number: Any) -> Any:
        return str(number).strip().replace(",", ".") if type(number) in (str, int, float) else number

    @field_validator("fade", "gesture", mode="before")
    @classmethod
    def _or_none(cls, word: Any, info: ValidationInfo) -> Any:
        if not isinstance(word, str):
            return word
        word = word.strip().lower()
        return None if not word or (info.field_name, word) == ("fade", "natural") else word

    @property
    def needs(self) -> list[Need]:
        guest = self.character != STARTING_CHARACTER and self.character
        sources = (("take", self.take), ("sound", self.sound), ("character", guest))
        return [Need(kind, source) for kind, source in sources if source]

    def as_a_look(self) -> Self:
        """With what stays, and without what plays once."""
        return self.model_copy(update={"gesture": None, "take": None, "sound": None, "stops": False})

    def places(self, layout: Layout) -> NDArray[np.bool_]:
        """Those that it sets."""
        places = layout.cued & (self.sets != "named")
        places[:, _HANDS_COLUMNS] &= self.sets == "all"
        for channel in filter(layout.__contains__, self.mix):
            places[layout[channel]] = True
        return places


def mix_of(row: Floats, layout: Layout) -> dict[str, float]:
    moved = layout.posed & (np.abs(row - layout.rest) > 0.005)
    return {name: round(value, 3) for name, value in zip(layout.named(moved), row[moved].tolist(), strict=True)}
