"""`emoticon import`"""

from argparse import Namespace
from pathlib import Path

from emoticon_app.cli.progress import progress_bar
from emoticon_app.cli.tracker import offer_model
from emoticon_app.facs.recipe import recipe_of
from emoticon_app.files import blaming, check_size
from emoticon_app.formats.native.take_file import write_take
from emoticon_app.formats.rigs.character import character_name
from emoticon_app.offline.importing import ImportOptions, import_take
from emoticon_app.saving import check_writable
from emoticon_app.tables import MOST_TABLE_BYTES


def run(arguments: Namespace) -> None:
    check_writable(arguments.output)
    text, character = arguments.text, character_name(arguments.rig)
    if text and text.lower().endswith(".txt"):
        with blaming(path := Path(text)):
            check_size(path, MOST_TABLE_BYTES)
            text = path.read_text(encoding="utf-8-sig")
    if arguments.face and arguments.file.is_file():
        offer_model()
    with progress_bar("Importing") as progress:
        options = ImportOptions(
            character,
            arguments.profile,
            text,
            arguments.language,
            sound=arguments.sound,
            seed=arguments.seed,
            progress=progress,
            accents=arguments.accents,
            face=arguments.face,
        )
        take = import_take(arguments.file, recipe_of(character), options)
    write_take(take, arguments.output)
