"""`emoticon`, with no command."""

import os
import sys
from argparse import Namespace
from contextlib import closing

from emoticon_app.errors import EmoticonError
from emoticon_app.facs.recipe import recipe_of
from emoticon_app.files import check_writable
from emoticon_app.formats.character import character_name
from emoticon_app.formats.take_file import read_take
from emoticon_app.live.owner import Owner
from emoticon_app.live.setup import Setup
from emoticon_app.live.shelf import Entry
from emoticon_app.offline.actor import open_actor


def run(arguments: Namespace) -> None:
    entry = arguments.take and Entry(arguments.take.stem, read_take(arguments.take), arguments.take, saved=True)
    if arguments.record:
        check_writable(arguments.record)
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise EmoticonError("there is no display for the window; `emoticon live` performs without one")
    with closing(Owner(Setup(recipe_of(character_name(arguments.rig))), fork=sys.platform == "linux")) as owner:
        actor = open_actor(arguments.rig)
        try:
            from emoticon_app.ui.application import run_window
        except ImportError as error:
            raise EmoticonError(f"Qt does not load ({error}); the README lists the system libraries") from error
        if entry:
            owner.add(entry)
        run_window(owner, actor, arguments.record, arguments.duration)
