"""`emoticon recover`"""

from argparse import Namespace

from emoticon_app.files import blaming
from emoticon_app.formats.native.take_file import TAKE_SUFFIX
from emoticon_app.saving import unused_name
from emoticon_app.workspace.takes.recovery import recovered_takes


def run(arguments: Namespace) -> None:
    for entry in recovered_takes():
        with blaming(arguments.output):
            arguments.output.mkdir(parents=True, exist_ok=True)
        path = unused_name(arguments.output / (entry.name + TAKE_SUFFIX))
        entry.save(path)
        print(path)
