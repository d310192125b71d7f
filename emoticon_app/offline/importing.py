"""Files to takes."""

from dataclasses import dataclass
from pathlib import Path

from emoticon_app.channels.names import Floats
from emoticon_app.errors import EmoticonError
from emoticon_app.facs.recipe import Recipe
from emoticon_app.files import blaming
from emoticon_app.formats.audio import SOUND_SUFFIXES, read_sound
from emoticon_app.formats.channels_csv import is_channels, read_channels
from emoticon_app.formats.livelink_csv import is_livelink, read_livelink
from emoticon_app.formats.openface import is_openface, read_openface
from emoticon_app.formats.spreadsheet import table_rows
from emoticon_app.offline.frames import Progress
from emoticon_app.takes.take import Take, layer_of_curves

_TABLE_SUFFIXES, MIDI_SUFFIXES = (".csv", ".tsv", ".txt"), (".mid", ".midi")
IMPORT_SUFFIXES = (*_TABLE_SUFFIXES, *MIDI_SUFFIXES, *SOUND_SUFFIXES)
_TABLES = ((is_livelink, read_livelink), (is_openface, read_openface), (is_channels, read_channels))


@dataclass(frozen=True)
class ImportOptions:
    profile: str | None = None
    progress: Progress = lambda _: None


def import_take(path: Path, recipe: Recipe, options: ImportOptions | None = None) -> Take:
    options, suffix = options or ImportOptions(), path.suffix.lower()
    if suffix in SOUND_SUFFIXES:
        return Take((), recipe, read_sound(path, options.progress))
    with blaming(path):
        if suffix in MIDI_SUFFIXES:
            from emoticon_app.offline.midi_file import play_midi_file  # mido is slow to import

            curves = play_midi_file(path, options.profile, recipe, options.progress)
        elif suffix in _TABLE_SUFFIXES:
            curves = _read_table(path)
        else:
            raise EmoticonError(f"cannot import this extension; use one of {', '.join(IMPORT_SUFFIXES)}")
    return Take((layer_of_curves(curves, path.stem),), recipe)


def _read_table(path: Path) -> dict[str, Floats]:
    rows = table_rows(path, lambda cells: any(recognises(cells) for recognises, _ in _TABLES))
    _, header = next(rows, (0, []))
    for recognises, read in _TABLES:
        if recognises(header):
            return read(header, rows)
    raise EmoticonError("no header row with `time` and a channel such as `joy`; is it a CSV saved as UTF-8?")
