"""A pose of the library, as its file has it."""

import re
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field

from emoticon_app.channels.fields import ChannelName
from emoticon_app.channels.names import GAZE, HEAD, PARTNER
from emoticon_app.channels.regions import REGIONS, is_posable, is_unit
from emoticon_app.channels.table import channel_of
from emoticon_app.facs.pose import among
from emoticon_app.files import settings_folder
from emoticon_app.saving import unused_name
from emoticon_app.tables import Versioned

WHOLE, FACE = "whole pose", "face"
PARTS = (WHOLE, FACE, *REGIONS)
LONGEST_NAME = 80


def _posable(values: dict[str, float]) -> dict[str, float]:
    for name, value in values.items():
        if name.startswith(PARTNER) or not is_posable(name):
            raise ValueError(f"{name} is no part of a pose")
        if not (floor := channel_of(name).floor) <= value <= 1:
            raise ValueError(f"{name} is {value:g}, outside its range of {floor:g} to 1")
    return values


class StoredPose(Versioned):
    """A region's values are what its units do; the others' are channels. Whatever it does not name is at 0."""

    name: Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]
    part: Annotated[str, among(PARTS)] = WHOLE
    values: Annotated[dict[ChannelName, float], AfterValidator(_posable)] = Field(default_factory=dict)

    def value_of(self, channel: str) -> float:
        """In a region, a unit's plain name stands for both sides."""
        whole = self.part in REGIONS and is_unit(channel)
        return self.values.get(channel, self.values.get(channel.partition(".")[0], 0) if whole else 0)


def is_in(part: str, channel: str) -> bool:
    if part in REGIONS:
        return channel in REGIONS[part]
    return channel_of(channel).posed and (part == WHOLE or channel not in (*GAZE, *HEAD))


def pose_paths() -> list[Path]:
    return sorted(settings_folder().glob("poses/*.[tT][oO][mM][lL]"))


def new_path(name: str) -> Path:
    """The name itself is inside. The prefix keeps clear of the names that Windows reserves."""
    stem = "-".join(["pose", *re.findall(r"\w+", name.lower())])[:45]
    return unused_name(settings_folder() / "poses" / f"{stem}.toml")
