"""`emoticon import`"""

from argparse import Namespace

from emoticon_app.errors import EmoticonError
from emoticon_app.facs.recipe import recipe_of
from emoticon_app.formats.character import character_name
from emoticon_app.formats.take_file import write_take
from emoticon_app.offline.importing import import_take


def run(arguments: Namespace) -> None:
    if arguments.output.resolve() == arguments.file.resolve():
        raise EmoticonError(f"{arguments.output}: the take would replace the file that it is made from")
    write_take(import_take(arguments.file, recipe_of(character_name(arguments.rig))), arguments.output)
