"""A gesture as its file has it, and the folders that hold such files."""

import re
import unicodedata
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from emoticon_app.channels.fields import ChannelName
from emoticon_app.channels.names import PARTNER
from emoticon_app.channels.table import channel_of
from emoticon_app.channels.targets import GESTURE_NAME
from emoticon_app.emotion.circumplex import Feeling
from emoticon_app.errors import EmoticonError, suggestion
from emoticon_app.files import bundled, settings_folder
from emoticon_app.table_files import read_setting
from emoticon_app.tables import Share, Table, Versioned, read_table

# In the order of the pads.
BUNDLED = (
    "nod", "shake", "laugh", "sigh", "sob", "gasp", "wink", "eye-roll", "double-take", "yawn", "shrug", "brow-flash",
)  # fmt: skip
# The letters that no command has, with Shift or without.
SHORTCUTS = tuple(shift + letter for shift in ("Shift+", "") for letter in "QWEYDHJZBN")
LONGEST_SECONDS, MOST_KEYS = 60, 20_000
_SHORTEST_SECONDS = 0.1

Seconds = Annotated[float, Field(ge=0, le=LONGEST_SECONDS)]
Factor = Annotated[float, Field(ge=0, le=4)]


def _in_order(keys: list[tuple[float, float]]) -> list[tuple[float, float]]:
    if late := [after for (before, _), (after, _) in pairwise(keys) if after - before < 1e-3]:
        raise ValueError(f"the key at {late[0]:g} s does not come after the one before it")
    return keys


def _shortcut(key: str) -> str:
    if (spelled := key.replace(" ", "").title()) not in ("", *SHORTCUTS):
        raise ValueError(f"{key!r} is not free; use one of {' '.join(SHORTCUTS[10:])}, with Shift+ or without")
    return spelled


Curves = dict[ChannelName, Annotated[list[tuple[Seconds, float]], Field(min_length=1), AfterValidator(_in_order)]]


class Colour(Table):
    """What one feeling, at full strength, does to the gesture."""

    pace: Annotated[float, Field(ge=0.5, le=2)] = 1.0
    scale: dict[ChannelName, Factor] = Field(default_factory=dict)


class GestureTable(Versioned):
    title: Annotated[str, Field(max_length=60)] = ""
    shortcut: Annotated[str, AfterValidator(_shortcut)] = ""
    hold: tuple[Seconds, Seconds] | None = None  # the part that repeats while it is held
    eye_contact: Share = 0.0  # the eyes hold their line against this share of the head's turn
    mirrors: bool = False  # half of the firings go the other way
    variation: Annotated[float, Field(ge=0, le=2)] = 1.0
    keys: Annotated[Curves, Field(min_length=1)]
    tints: Curves = Field(default_factory=dict)  # they play only as far as a colour scales them
    colours: dict[Feeling, Colour] = Field(default_factory=dict)

    @property
    def seconds(self) -> float:
        return max(keys[-1][0] for keys in (self.keys | self.tints).values())

    @model_validator(mode="after")
    def _playable(self) -> Self:
        for part, curves in (("keys", self.keys), ("tints", self.tints)):
            for channel, keys in curves.items():
                if fault := _fault(channel, keys) or (curves is self.tints and channel in self.keys and "has keys too"):
                    raise ValueError(f"{part}.{channel}: it {fault}")
        curves = self.keys | self.tints
        for feeling, colour in self.colours.items():
            if unknown := [channel for channel in colour.scale if channel not in curves]:
                raise ValueError(f"colours.{feeling}.scale.{unknown[0]}: it is in neither keys nor tints")
        if self.seconds < _SHORTEST_SECONDS or sum(map(len, curves.values())) > MOST_KEYS:
            raise ValueError(f"keys: a gesture lasts at least {_SHORTEST_SECONDS} s, and has {MOST_KEYS} keys at most")
        if self.hold and not self.hold[0] + _SHORTEST_SECONDS <= self.hold[1] < self.seconds:
            raise ValueError(f"hold: it needs {_SHORTEST_SECONDS} s or more, and must end before the last key")
        return self


def _fault(channel: str, keys: list[tuple[float, float]]) -> str:
    row = channel_of(channel)
    if channel.startswith(PARTNER) or not row.overdubbed:
        return "is not a channel that a gesture can play"
    outside = [value for _, value in keys if not row.lowest <= value <= 1]
    return f"has {outside[0]:g}, outside its range of {row.lowest:g} to 1" if outside else ""


def name_for(title: str) -> str:
    """As in OSC, bindings and its file's name."""
    name = re.sub(r"[^\w]+", "-", unicodedata.normalize("NFC", title).lower()).strip("-")
    if not GESTURE_NAME.fullmatch(name):
        raise EmoticonError("a gesture's name has from 1 to 40 letters or digits")
    return name


def own_path(name: str) -> Path:
    return own_paths().get(name) or settings_folder() / "gestures" / f"{name}.toml"


def own_paths() -> dict[str, Path]:
    files = sorted(settings_folder().glob("gestures/*.[tT][oO][mM][lL]"))
    return {name_for(path.stem[:40]): path for path in files if re.match(r"\w", path.stem)}


def _bundled(name: str) -> GestureTable:
    return read_table(GestureTable, bundled(f"assets/gestures/{name}.toml"))


def load_gesture(name: str) -> GestureTable:
    """A user's file takes the place of the bundled one of its name."""
    if path := (own := own_paths()).get(name):
        return read_table(GestureTable, path)
    if name not in BUNDLED:
        raise EmoticonError(f"no gesture is called {name!r}{suggestion(name, (*BUNDLED, *own))}")
    return _bundled(name)


def load_gestures() -> dict[str, GestureTable]:
    """A broken file is reported and left out, since it must not keep a show from starting."""
    theirs = {name: read_setting(GestureTable, path) for name, path in own_paths().items()}
    return {name: _bundled(name) for name in BUNDLED} | {name: table for name, table in theirs.items() if table}
