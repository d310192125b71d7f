"""`emoticon`, with no command."""

import gc
import os
import sys
from argparse import Namespace
from contextlib import closing
from functools import partial

from emoticon_app.cli.performance import show_of
from emoticon_app.errors import EmoticonError
from emoticon_app.live.guests import present
from emoticon_app.live.log import start_log
from emoticon_app.live.setup import Setup, called_for_by
from emoticon_app.live.show import SHOW_SUFFIX
from emoticon_app.offline.actor import open_actor
from emoticon_app.offline.rig_warning import warn_about
from emoticon_app.workspace.commands.table import accept_remote_commands
from emoticon_app.workspace.takes.open_take import OpenTake
from emoticon_app.workspace.workspace import Workspace

_FIRST_IDLE = 0.5


def run(arguments: Namespace) -> None:
    if arguments.take and arguments.take.suffix.lower() == SHOW_SUFFIX:
        arguments.show, arguments.take = arguments.take, None
    entry = arguments.take and OpenTake.read(arguments.take)
    show = show_of(arguments, asks_first=True, accented=True)
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise EmoticonError("there is no display for the window; `emoticon live` performs without one")
    start_log()
    start = {"idle": _FIRST_IDLE} | ({"partner.idle": _FIRST_IDLE} if show.partner else {})
    setup = Setup(**called_for_by(show), start=start, seed=arguments.seed)
    with closing(Workspace(setup, arguments.show, fork=sys.platform == "linux")) as workspace:
        workspace.cast.use([open_actor(present(rig)) for rig in show.rigs])
        for character in workspace.cast.characters:
            warn_about(character)
        accept_remote_commands(workspace)
        # A rig on the command line comes before the take's own.
        opening = partial(workspace.takes.add if arguments.rig else workspace.bring_in, entry) if entry else None
        try:
            from emoticon_app.ui.shell.application import run_window
        except ImportError as error:
            remedy = "the README lists the system libraries" if sys.platform == "linux" else "install EmotiCon again"
            raise EmoticonError(f"Qt does not load ({error}); {remedy}") from error
        gc.freeze()
        run_window(workspace, opening, arguments.record, arguments.duration, show_mode=arguments.show_mode)
