"""Finds the shapes that a table's pattern means: as the table spells them, or failing that by their words."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from emoticon_app.channels.names import SIDES
from emoticon_app.rig.naming.shape_names import LONGEST_NAME, ShapeTable, plain_name, spellings
from emoticon_app.rig.naming.shape_words import as_set

_BREAK = re.compile(r"[._ :|/-]+")
_AFTER_A_MESH = re.compile(r"[.:|/]|__")
_MOST_PREFIXES, _MOST_MESHES = 8, 64
_REGIONS = {"brow", "eye", "nose", "cheek", "mouth", "jaw", "viseme"}
_DOTTED = re.compile(rf"(?<![a-zA-Z])(?i:{'|'.join(sorted(_REGIONS))})(\.([A-Z]+|[A-Z]?[a-z]+))+$")
# `Tail_Happy` is no feeling, but `Teeth_jawOpen` goes with the jaw.
_OTHER_PARTS = {"ear", "ears", "tail", "hair", "tongue", "teeth", "tooth", "pupil", "iris", "hand", "wing", "wings"}
_QUALIFIERS = {"no", "not", "anti", "half", "fix", "corrective", "neg", "hide", "in", "out"}
# `Option_A` is no vowel, unless its prefix is on this many known names.
_SHORT, _ENOUGH_SIBLINGS = 3, 4


@dataclass(frozen=True)
class _Reading:
    key: str
    prefix: str
    doubtful: bool


class NameIndex:
    def __init__(
        self,
        names: Sequence[str],
        table: ShapeTable,
        skipped: Collection[int],
        trusted: int,
        alike: Callable[[int, int], bool] | None,
    ) -> None:
        """Only the first `trusted` names count as exact. `alike` tells whether two shapes move the same place."""
        self._names, self._table, self._trusted, self._alike = names, table, trusted, alike
        self._exact: dict[str, list[int]] = {}
        self._near: dict[str, list[int]] = {}
        read = {place: _read(name, table) for place, name in enumerate(names) if place not in skipped}
        plains = {place: plain for place, (plain, _) in read.items()}
        # Of two names for one thing, the one that needed no rewriting comes first.
        for place in sorted(plains, key=lambda each: plains[each] != plain_name(_own_part(names[each]))):
            (self._exact if place < trusted else self._near).setdefault(plains[place], []).append(place)
        readings = {place: each for place, (_, each) in read.items()}
        siblings = Counter(prefix for each in readings.values() for prefix in {reading.prefix for reading in each})
        for place, each in readings.items():
            for reading in each:
                if not reading.doubtful or siblings[reading.prefix] >= _ENOUGH_SIBLINGS:
                    self._near.setdefault(reading.key, []).append(place)
        keys = (re.sub(r"(?<=\)).*", "", key) for key in (*self._exact, *self._near))
        self.possible = {pattern for key in keys for pattern in table.known.get(key, ())}  # no other can be found

    def has_exactly(self, pattern: str) -> bool:
        return all(any(each in self._exact for each in spellings(pattern, side)) for side in SIDES)

    def find(self, pattern: str, *, any_sides: bool = True) -> list[list[int]]:
        """The shapes for each side. With `any_sides`, one shape may stand for two halves, and two halves for one."""
        words = self._table.words.of_pattern(pattern)
        sides = SIDES[::-1] if "~" in pattern else SIDES if "*" in pattern else ("", "")
        found = [
            self._found(spellings(pattern, side), words and words + at) for side, at in zip(SIDES, sides, strict=True)
        ]
        if any(found) or not (words and any_sides):
            return found
        others = [self._found((), words + side) for side in (("", "") if sides[0] else SIDES)]
        return others if all(others) else found

    def _found(self, spelt: Sequence[str], words: str) -> list[int]:
        places = [place for each in spelt for place in self._exact.get(each, ())]
        places += [place for each in spelt for place in self._near.get(each, ())]
        if not places and words not in self._near:
            return []
        chosen: list[int] = []
        for place in [*dict.fromkeys(places or self._near[words])][:_MOST_MESHES]:
            if all(self._goes_with(place, other) for other in chosen):
                chosen.append(place)
        return chosen

    def _goes_with(self, place: int, chosen: int) -> bool:
        """Whether it does the same job somewhere else, as on the teeth or lashes, and not a second time."""
        if chosen < self._trusted <= place:
            return False
        if self._alike:
            return not self._alike(place, chosen)
        return plain_name(_own_part(self._names[place])) == plain_name(_own_part(self._names[chosen]))


# Opening a rig maps it twice, and each edit of its mapping once more.
@lru_cache(2048)
def _read(name: str, table: ShapeTable) -> tuple[str, list[_Reading]]:
    """Its plain name; and its longest ends that are a known set of words, and a known spelling."""
    name = _undotted(name)
    plain, by_words, spelt = table.plain(name), None, None
    for prefix, rest in _endings(name[-LONGEST_NAME:], table):
        doubtful = bool(prefix) and len(rest) <= _SHORT
        if not by_words and (key := _known_words(rest, table)):
            by_words = _Reading(key, prefix, doubtful)
        if prefix and not spelt and plain not in table.known and (key := table.plain(rest)) in table.known:
            spelt = _Reading(key, prefix, doubtful)
    return plain, [each for each in (by_words, spelt) if each]


def _known_words(name: str, table: ShapeTable) -> str:
    words = table.words.of(name)
    sides = [word for word in words if word in SIDES]
    sets = as_set(words), as_set(word for word in words if not word.isdigit())
    return next((each + "".join(sides) for each in sets if each in table.known and len(sides) < 2), "")


def _endings(name: str, table: ShapeTable) -> Iterator[tuple[str, str]]:
    """The name, and then what is left without each prefix that says nothing about the face."""
    yield "", name
    words = table.words
    meshes = [each.end() for each in _AFTER_A_MESH.finditer(name)]
    for gap in [*_BREAK.finditer(name)][:_MOST_PREFIXES]:
        prefix, rest = name[: gap.end()], name[gap.end() :]
        dropped = set(words.of(prefix[max((end for end in meshes if end <= gap.end()), default=0) :]))
        if dropped & _QUALIFIERS or any(map(words.is_meaningful, dropped)):
            continue
        if not dropped & _OTHER_PARTS or _REGIONS & set(words.of(rest)):
            yield prefix, rest


def _undotted(name: str) -> str:
    """The dots of `cheek.squint.L` part words; they do not follow a mesh's name."""
    return name.replace(".", "_") if name.count(".") > 1 and _DOTTED.search(name[-LONGEST_NAME:]) else name


def _own_part(name: str) -> str:
    """Without its mesh's name, or the number that Blender gives a second of the same name."""
    return re.sub(r"\.(l|r|left|right)$", r"_\1", re.sub(r"\.\d{3}$", "", name.lower())).rpartition(".")[2]
