"""The tables that recognise a rig's shapes by name."""

import itertools
import re
import unicodedata
from functools import cached_property, lru_cache
from typing import Annotated

from pydantic import AfterValidator, Field

from emoticon_app.facs.pose import among
from emoticon_app.files import bundled, settings_folder
from emoticon_app.rig.naming.controls import CONTROLS
from emoticon_app.rig.naming.shape_words import Words
from emoticon_app.tables import Share, Table, Versioned, read_table

Gain = Annotated[float, Field(ge=0, le=10)]
# The more particular families come first, since the first of two equally good ways is taken.
_FAMILIES = (
    *("character-creator", "metahuman", "arkit", "facs", "valid", "mb-lab", "daz", "mixamo", "makehuman", "trackers"),
    *("vroid", "visemes", "whole-emotions", "mmd", "plain-words", "stand-ins"),
)
LONGEST_NAME = 200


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
    controls: dict[Annotated[str, among(CONTROLS)], Gain] = Field(default_factory=dict)  # instead of shapes
    both_eyes: bool = False  # the side is where the eyes look, not which of them does
    jaw: Annotated[float, Field(ge=-45, le=45)] = 0  # degrees for the jaw bone
    likeness: Share = 1.0


class ShapeTable(Versioned):
    rewrites: tuple[Annotated[tuple[str, str], AfterValidator(_compiles)], ...] = ()
    controls: dict[Annotated[str, among(CONTROLS)], tuple[Way, ...]] = Field(default_factory=dict)
    synonyms: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    fillers: tuple[str, ...] = ()

    def __hash__(self) -> int:
        """By what is quick to hash, so that a table can key a cache."""
        return hash((len(self.rewrites), self.fillers))

    def plain(self, name: str) -> str:
        """`blendShape1.mouthSmile_L` and `AK_44_MouthSmileLeft` both become `mouthsmileleft`."""
        name = re.sub(r"\.(l|r|left|right)$", r"_\1", re.sub(r"\.\d{3}$", "", _folded(name[-LONGEST_NAME:])))
        name = name.rpartition(".")[2]
        for pattern, replacement in self._rewrites:
            name = pattern.sub(replacement, name)
        return plain_name(name)

    @cached_property
    def words(self) -> Words:
        return Words(self.synonyms, self.fillers)

    @cached_property
    def known(self) -> dict[str, set[str]]:
        """Every plain name and every set of words that some way asks for, with the patterns that ask."""
        known: dict[str, set[str]] = {}
        for pattern in {each for ways in self.controls.values() for way in ways for each in way.shapes | way.also}:
            for key in (*spellings(pattern, "left"), *spellings(pattern, "right"), self.words.of_pattern(pattern)):
                known.setdefault(key, set()).add(pattern)
        known.pop("", None)
        return known

    @cached_property
    def _rewrites(self) -> list[tuple[re.Pattern[str], str]]:
        return [(re.compile(pattern), replacement) for pattern, replacement in self.rewrites]


def plain_name(name: str) -> str:
    name = re.sub(r"[._ -]([lr])$", lambda side: "left" if side[1] == "l" else "right", name.lower())
    return re.sub(r"[\W_]", "", name)


def _folded(name: str) -> str:
    """In lower case, with full-width and half-width letters at their ordinary width."""
    return unicodedata.normalize("NFKC", name).lower()


@lru_cache(4096)
def spellings(pattern: str, side: str) -> tuple[str, ...]:
    other = "right" if side == "left" else "left"
    pieces = [
        {"*": (side, side[0]), "~": (other, other[0])}.get(piece, (piece,))
        for piece in re.split(r"([*~])", re.sub(r"[^\w*~]|_", "", _folded(pattern)))
    ]
    return tuple(map("".join, itertools.product(*pieces)))


def load_shape_table() -> ShapeTable:
    """All families as one table, with the user's own first."""
    paths = [
        *sorted(settings_folder().glob("shapes/*.toml")),
        *(bundled(f"assets/shapes/{each}.toml") for each in _FAMILIES),
    ]
    return _merged(tuple(read_table(ShapeTable, path) for path in paths))


@lru_cache(2)
def _merged(tables: tuple[ShapeTable, ...]) -> ShapeTable:
    controls = {name: tuple(way for table in tables for way in table.controls.get(name, ())) for name in CONTROLS}
    synonyms: dict[str, tuple[str, ...]] = {}
    for word, others in (each for table in tables for each in table.synonyms.items()):
        synonyms[word] = synonyms.get(word, ()) + others
    return ShapeTable.model_construct(
        rewrites=tuple(each for table in tables for each in table.rewrites),
        controls=controls,
        synonyms=synonyms,
        fillers=tuple(each for table in tables for each in table.fillers),
    )
