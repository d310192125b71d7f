"""`emoticon import`"""

from argparse import Namespace
from pathlib import Path

from emoticon_app.cli.progress import progress_bar
from emoticon_app.errors import EmoticonError
from emoticon_app.facs.recipe import recipe_of
from emoticon_app.files import blaming, check_size, check_writable
from emoticon_app.formats.character import character_name
from emoticon_app.formats.take_file import write_take
from emoticon_app.offline.importing import ImportOptions, import_take
from emoticon_app.tables import MOST_TABLE_BYTES


def run(arguments: Namespace) -> None:
    if arguments.output.resolve() == arguments.file.resolve():
        raise EmoticonError(f"{arguments.output}: the take would replace the file that it is made from")
    check_writable(arguments.output)
    text, character = arguments.text, character_name(arguments.rig)
    if text and text.lower().endswith(".txt"):
        with blaming(path := Path(text)):
            check_size(path, MOST_TABLE_BYTES)
            text = path.read_text(encoding="utf-8-sig")
    with progress_bar("Importing") as progress:
        english = arguments.language.startswith("en")
        options = ImportOptions(
            character, arguments.profile, text, english, True, arguments.sound, arguments.seed, progress
        )
        take = import_take(arguments.file, recipe_of(character), options)
    write_take(take, arguments.output)
