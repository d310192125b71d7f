"""The tables that recognise a rig's shapes by name."""

import itertools
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Annotated

from pydantic import AfterValidator, Field

from emoticon_app.facs.pose import among
from emoticon_app.files import bundled, settings_folder
from emoticon_app.rig.controls import CONTROLS
from emoticon_app.tables import Share, Table, Versioned, read_table

Gain = Annotated[float, Field(ge=0, le=10)]
# The more particular families come first, since the first of two equally good ways is taken.
_FAMILIES = ("character-creator", "metahuman", "arkit", "facs", "valid", "visemes", "whole-emotions")
_LONGEST_NAME = 200


def _compiles(rewrite: tuple[str, str]) -> tuple[str, str]:
    try:
        re.sub(*rewrite, "")
    except (re.error, IndexError) as error:
        raise ValueError(f"not a regular expression with its replacement ({error})") from error
    return rewrite


class Way(Table):
    """One way to make a control. In a name, `*` is the side (Left or L) and `~` the other side."""

    shapes: dict[Annotated[str, Field(pattern=r"^[^*~]*([*~][^*~]*){0,3}$")], Gain] = Field(default_factory=dict)
    also: dict[Annotated[str, Field(pattern=r"^[^*~]*([*~][^*~]*){0,3}$")], Gain] = Field(default_factory=dict)
    jaw: Annotated[float, Field(ge=-45, le=45)] = 0  # degrees for the jaw bone
    likeness: Share = 1.0


class ShapeTable(Versioned):
    rewrites: tuple[Annotated[tuple[str, str], AfterValidator(_compiles)], ...] = ()
    controls: dict[Annotated[str, among(CONTROLS)], tuple[Way, ...]] = Field(default_factory=dict)

    def plain(self, name: str) -> str:
        """`blendShape1.mouthSmile_L` and `AK_44_MouthSmileLeft` both become `mouthsmileleft`."""
        name = re.sub(r"\.(l|r|left|right)$", r"_\1", re.sub(r"\.\d{3}$", "", name[-_LONGEST_NAME:].lower()))
        name = name.rpartition(".")[2]
        for pattern, replacement in self._rewrites:
            name = pattern.sub(replacement, name)
        return plain_name(name)

    @cached_property
    def _rewrites(self) -> list[tuple[re.Pattern[str], str]]:
        return [(re.compile(pattern), replacement) for pattern, replacement in self.rewrites]


def plain_name(name: str) -> str:
    name = re.sub(r"[._ -]([lr])$", lambda side: "left" if side[1] == "l" else "right", name.lower())
    return re.sub(r"[\W_]", "", name)


def spellings(pattern: str, side: str) -> Iterator[str]:
    other = "right" if side == "left" else "left"
    pieces = [
        {"*": (side, side[0]), "~": (other, other[0])}.get(piece, (piece,))
        for piece in re.split(r"([*~])", re.sub(r"[^\w*~]|_", "", pattern.lower()))
    ]
    return map("".join, itertools.product(*pieces))


def load_shape_table() -> ShapeTable:
    """All families as one table, with the user's own first."""
    paths = [
        *sorted(settings_folder().glob("shapes/*.toml")),
        *(bundled(f"assets/shapes/{each}.toml") for each in _FAMILIES),
    ]
    tables = [read_table(ShapeTable, path) for path in paths]
    controls = {name: tuple(way for table in tables for way in table.controls.get(name, ())) for name in CONTROLS}
    return ShapeTable.model_construct(
        rewrites=tuple(each for table in tables for each in table.rewrites), controls=controls
    )
