"""The characters to choose from: the bundled ones and the user's latest, each with a portrait."""

import hashlib
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from PIL import Image
from psygnal import Signal

from emoticon_app.errors import EmoticonError
from emoticon_app.files import blaming, bundled, data_folder, plain_text, settings_folder, stamp_of
from emoticon_app.formats.rigs.character import open_character
from emoticon_app.formats.rigs.names import bundled_rigs, is_bundled
from emoticon_app.offline.portrait import portrait_of
from emoticon_app.saving import replacing
from emoticon_app.table_files import read_setting, write_table
from emoticon_app.tables import Versioned
from emoticon_app.workspace.base.jobs import Jobs
from emoticon_app.workspace.show.cast import Cast

log = logging.getLogger(__name__)

MOST_RECENT = 5


class RecentCharacters(Versioned):
    rigs: tuple[str, ...] = ()  # the latest first


class Candidate(NamedTuple):
    source: str
    name: str
    portrait: Image.Image | None  # None until it is drawn, or if it cannot be


class Roster:
    changed = Signal()

    def __init__(self, jobs: Jobs, cast: Cast) -> None:
        self._jobs, self._cast = jobs, cast
        self._on_stage: list[str] = []
        self._tried: set[Path] = set()
        cast.changed.connect(self._remember)

    def candidates(self) -> list[Candidate]:
        """A missing portrait is drawn in the background. A character whose file has gone is left out."""
        own = [rig for rig in _recent() if stamp_of(Path(rig))]
        found = [Candidate(rig, rig.capitalize(), _read(bundled(f"rigs/{rig}.webp"))) for rig in bundled_rigs()]
        found += [Candidate(rig, Path(rig).stem, _read(_portrait_path(rig))) for rig in own]
        for each in found[len(bundled_rigs()) :]:
            if not each.portrait and _portrait_path(each.source) not in self._tried:
                self._draw(each.source, own)
        return found

    def forget(self) -> None:
        _keep(())
        _prune([])
        self._tried.clear()
        self.changed.emit()

    def _remember(self) -> None:
        sources = [actor.character.source for actor in self._cast.starting]
        # TOML cannot hold a name that is not text.
        new = [
            each for each in sources if each not in self._on_stage and not is_bundled(each) and each == plain_text(each)
        ]
        self._on_stage = sources
        if new:
            with _as_housekeeping():
                _keep(tuple(dict.fromkeys((*new, *_recent())))[:MOST_RECENT])

    def _draw(self, source: str, kept: list[str]) -> None:
        path, actor = _portrait_path(source), self._cast.opened(source)
        self._tried.add(path)

        def draw(_: object) -> None:
            with _as_housekeeping(), blaming(path):
                picture = portrait_of(actor.character if actor else open_character(source))
                path.parent.mkdir(parents=True, exist_ok=True)
                _prune(kept)
                with replacing(path) as file:
                    picture.save(file, "WEBP", quality=90)

        self._jobs.start("", draw, lambda _: self.changed.emit())


@contextmanager
def _as_housekeeping() -> Iterator[None]:
    """Nobody asked for it, so its failure interrupts nobody."""
    try:
        yield
    except EmoticonError as error:
        log.info("The row of characters is incomplete: %s", error)


def _list_path() -> Path:
    return settings_folder() / "recent-characters.toml"


def _recent() -> tuple[str, ...]:
    known = read_setting(RecentCharacters, _list_path()) if _list_path().exists() else None
    return known.rigs[:MOST_RECENT] if known else ()


def _keep(rigs: tuple[str, ...]) -> None:
    write_table(RecentCharacters(rigs=rigs), _list_path())


def _portrait_path(source: str) -> Path:
    """A file that has changed gets a new one."""
    key = hashlib.sha256(ascii((source, stamp_of(Path(source)))).encode()).hexdigest()[:24]
    return data_folder() / "portraits" / f"{key}.portrait"


def _prune(kept: list[str]) -> None:
    for stale in set((data_folder() / "portraits").glob("*.portrait")) - set(map(_portrait_path, kept)):
        with blaming(stale):
            stale.unlink(missing_ok=True)


def _read(path: Path) -> Image.Image | None:
    with suppress(OSError), Image.open(path, formats=["WEBP"]) as picture:
        return picture.convert("RGB")
    return None
