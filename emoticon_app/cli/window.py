"""`emoticon`, with no command."""

import os
import sys
from argparse import Namespace
from contextlib import closing

from emoticon_app.cli.performance import show_of
from emoticon_app.errors import EmoticonError
from emoticon_app.formats.take_file import read_take
from emoticon_app.live.entry import Entry
from emoticon_app.live.log import start_log
from emoticon_app.live.owner import Owner
from emoticon_app.live.setup import Setup, called_for_by
from emoticon_app.live.show import SHOW_SUFFIX
from emoticon_app.offline.actor import open_actor

_FIRST_IDLE = 0.5


def run(arguments: Namespace) -> None:
    if arguments.take and arguments.take.suffix.lower() == SHOW_SUFFIX:
        arguments.show, arguments.take = arguments.take, None
    entry = arguments.take and Entry(arguments.take.stem, read_take(arguments.take), arguments.take, saved=True)
    show = show_of(arguments)
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise EmoticonError("there is no display for the window; `emoticon live` performs without one")
    start_log()
    start = {"idle": _FIRST_IDLE} | ({"partner.idle": _FIRST_IDLE} if show.partner else {})
    setup = Setup(**called_for_by(show), start=start, seed=arguments.seed)
    with closing(Owner(setup, arguments.show, fork=sys.platform == "linux")) as owner:
        actors = [open_actor(rig) for rig in show.rigs]
        try:
            from emoticon_app.ui.application import run_window
        except ImportError as error:
            raise EmoticonError(f"Qt does not load ({error}); the README lists the system libraries") from error
        if entry:
            owner.add(entry)
        run_window(owner, actors, arguments.record, arguments.duration)
