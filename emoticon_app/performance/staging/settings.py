"""What a show keeps of its staging. Cues and controls name a shot or a backdrop by its id, and people by its name."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, NamedTuple, Self, TypeVar

from pydantic import Field, StringConstraints, model_validator

from emoticon_app.channels.events import StagePart
from emoticon_app.performance.cues import Seconds
from emoticon_app.performance.staging.moods import MOODS, USUAL_MOOD
from emoticon_app.tables import Table

MOST_SHOTS, MOST_BACKDROPS = 200, 32
USUAL_SHOT, USUAL_BACKDROP = "portrait", "plain"
MOST_PAN, ZOOMS = 8.0, (0.1, 6.0)
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40)]
HexColour = Annotated[str, Field(pattern=r"^#[0-9A-Fa-f]{6}$")]
Pan = Annotated[float, Field(ge=-MOST_PAN, le=MOST_PAN)]


def word_for(name: str) -> str:
    """As an address spells it."""
    return re.sub(r"\W+", "-", name.lower()).strip("-")


class Framing(NamedTuple):
    """From the character's own portrait, so that a shot fits any character."""

    yaw: float = 0.0  # degrees
    pitch: float = 0.0
    zoom: float = 1.0
    x: float = 0.0  # in heights of the portrait
    y: float = 0.0


class Named(Table):
    name: Name
    id: Annotated[str, Field(pattern=r"^[\w-]{1,40}$")]

    @model_validator(mode="before")
    @classmethod
    def _with_id(cls, content: Any) -> Any:
        """One that is typed into the file needs none."""
        return {"id": word_for(str(content.get("name")))} | content if isinstance(content, dict) else content


class Shot(Named):
    yaw: Annotated[float, Field(ge=-180, le=180)] = 0
    pitch: Annotated[float, Field(ge=-75, le=75)] = 0
    zoom: Annotated[float, Field(ge=ZOOMS[0], le=ZOOMS[1])] = 1
    x: Pan = 0
    y: Pan = 0
    move: Seconds | None = None  # how long the camera takes to get here. 0 cuts, and None takes the stage's fade

    @property
    def framing(self) -> Framing:
        return Framing(self.yaw, self.pitch, self.zoom, self.x, self.y)


class Backdrop(Named):
    colour: HexColour = "#000000"  # also what shows if its picture does not open
    image: str | None = None


class Look(Table):
    shot: Name = USUAL_SHOT
    light: Name = USUAL_MOOD
    backdrop: Name = USUAL_BACKDROP
    blackout: bool = False


PAINTED = ("grey", "dusk", "stars", "curtain", "city")
N = TypeVar("N", bound=Named)


class Staging(Table):
    fade: Seconds = 1.0  # of a change that has no time of its own
    opening: Look = Field(default_factory=Look)
    shots: Annotated[tuple[Shot, ...], Field(max_length=MOST_SHOTS)] = ()
    backdrops: Annotated[tuple[Backdrop, ...], Field(max_length=MOST_BACKDROPS)] = ()

    @model_validator(mode="after")
    def _distinct(self) -> Self:
        for kind, ids in (("shot", [each.id for each in self.shots]), ("backdrop", [e.id for e in self.backdrops])):
            if twice := next((each for each in ids if ids.count(each) > 1), None):
                raise ValueError(f"two {kind}s have the id {twice!r}; give each a name and an id of its own")
        return self

    @cached_property
    def all_shots(self) -> dict[str, Shot]:
        return _by_id([Shot(name="Portrait", id=USUAL_SHOT), *self.shots])

    @cached_property
    def all_backdrops(self) -> dict[str, Backdrop]:
        bundled = [Backdrop(name=each.capitalize(), id=each) for each in (USUAL_BACKDROP, *PAINTED)]
        return _by_id([*bundled, Backdrop(name="Green", id="green", colour="#00b140"), *self.backdrops])

    @cached_property
    def _names(self) -> dict[str, dict[str, str]]:
        return {
            "shot": {key: each.name for key, each in self.all_shots.items()},
            "light": {mood: mood.capitalize() for mood in MOODS},
            "backdrop": {key: each.name for key, each in self.all_backdrops.items()},
        }

    def names(self, part: StagePart) -> Mapping[str, str]:
        """By id."""
        return self._names[part]

    def find(self, part: StagePart, id_or_name: str) -> str | None:
        """Its id."""
        names, word = self.names(part), word_for(id_or_name)
        if id_or_name in names:
            return id_or_name
        named = (key for key, name in reversed(list(names.items())) if word and word_for(name) == word)
        return next(named, word if word in names else None)


def _by_id(things: Sequence[N]) -> dict[str, N]:
    return {each.id: each for each in things}
