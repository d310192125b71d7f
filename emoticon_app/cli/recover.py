"""`emoticon recover`"""

from argparse import Namespace

from emoticon_app.files import blaming, unused_name
from emoticon_app.formats.take_file import TAKE_SUFFIX
from emoticon_app.live.recovery import recovered_entries


def run(arguments: Namespace) -> None:
    for entry in recovered_entries():
        with blaming(arguments.output):
            arguments.output.mkdir(parents=True, exist_ok=True)
        path = unused_name(arguments.output / (entry.name + TAKE_SUFFIX))
        entry.save(path)
        print(path)
