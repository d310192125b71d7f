"""Many takes into one folder. One that fails does not stop the rest."""

import itertools
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path

from emoticon_app.errors import EmoticonError
from emoticon_app.files import blaming, protecting
from emoticon_app.formats.rigs.character import Character
from emoticon_app.offline.exporting.options import ExportOptions
from emoticon_app.offline.exporting.take import export_take, files_named_by
from emoticon_app.offline.frames import Progress
from emoticon_app.takes.take import Take

_CHARACTERS_KEPT_OPEN = 4


@dataclass(frozen=True, eq=False)
class Shot:
    name: str
    load: Callable[[], Take]  # so that a long list need not fit in memory
    path: Path
    options: ExportOptions


def paths_in(
    folder: Path, names: Sequence[str], suffix: str, taken: Callable[[Path], bool] = lambda _: False
) -> list[Path]:
    """A repeated name gets a number that no other has, also on a disk that ignores case."""

    def folded(name: str) -> str:
        return unicodedata.normalize("NFC", name).casefold()

    own, given, paths = set(map(folded, names)), set[str](), []
    for name in names:
        numbered = (each for number in itertools.count(2) if folded(each := f"{name}-{number}") not in own)
        unused = (each for each in itertools.chain([name], numbered) if folded(each) not in given)
        free = next(each for each in unused if not taken(folder / (each + suffix)))
        given.add(folded(free))
        paths.append(folder / (free + suffix))
    return paths


def export_shots(
    shots: Sequence[Shot], progress: Progress, opened: Callable[[str | None], Character]
) -> Iterator[tuple[Shot, str | None]]:
    """Each as it ends, with why it failed, if it did."""
    opened, in_use = lru_cache(_CHARACTERS_KEPT_OPEN)(opened), list[Path]()
    # One take's character or video may lie where another take's file would go.
    for shot in shots:
        progress(0)
        with suppress(EmoticonError):
            in_use += files_named_by(shot.load(), shot.options)

    def report(place: int, share: float) -> None:
        progress((place + share) / len(shots))

    for place, shot in enumerate(shots):
        failure = None
        report(place, 0)
        try:
            take = shot.load()
            with blaming(shot.path.parent):
                shot.path.parent.mkdir(parents=True, exist_ok=True)
            with protecting(in_use):
                export_take(take, shot.path, shot.options, partial(report, place), opened, shot.name)
        except EmoticonError as error:
            failure = " ".join(str(error).splitlines())
        except MemoryError:
            failure = "there is not enough memory; export a part of it, or at a lower frame rate"
        yield shot, failure
