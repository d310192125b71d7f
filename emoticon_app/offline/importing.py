"""Files to takes."""

from pathlib import Path

from emoticon_app.errors import EmoticonError
from emoticon_app.facs.recipe import Recipe
from emoticon_app.formats.channels_csv import read_channels_csv
from emoticon_app.takes.take import Take

IMPORT_SUFFIXES = (".csv", ".tsv", ".txt")


def import_take(path: Path, recipe: Recipe) -> Take:
    if path.suffix.lower() not in IMPORT_SUFFIXES:
        raise EmoticonError(f"{path}: cannot import this extension; use one of {', '.join(IMPORT_SUFFIXES)}")
    return Take((read_channels_csv(path),), recipe)
