"""Runs the app for someone who has no terminal: whatever ends it goes to the log and to a message box."""

import logging
import os
from collections.abc import Sequence

from emoticon_app.cli.arguments import parse
from emoticon_app.cli.main import run
from emoticon_app.errors import EmoticonError
from emoticon_app.live.log import join_log, log_path, start_log
from emoticon_app.packaged.system_box import has_screen, show_system_box

log = logging.getLogger(__name__)


class _LastWords(logging.Handler):
    """A critical record means that Qt is about to abort the process."""

    def emit(self, record: logging.LogRecord) -> None:
        show_system_box(_message(record.getMessage()))
        os._exit(1)


def main(words: Sequence[str]) -> int:
    logging.basicConfig(format="emoticon: %(message)s")
    start_log()
    join_log()  # for crashes in C, and failed threads
    logging.getLogger().addHandler(_LastWords(logging.CRITICAL))
    try:
        run(parse(words))
    except KeyboardInterrupt:
        return 130
    except EmoticonError as error:
        log.error("%s", error)
        _tell(str(error))
        return 1
    except Exception as error:
        log.exception("EmotiCon failed")
        _tell(f"Something went wrong ({type(error).__name__}: {error}).")
        return 1
    return 0


def _message(cause: str) -> str:
    return f"EmotiCon cannot go on.\n\n{cause}\n\nThe log is {log_path()}"


def _tell(cause: str) -> None:
    if not has_screen():
        return
    try:
        from emoticon_app.ui.shell.application import show_failure

        show_failure(_message(cause))
    except Exception:  # Qt may be the very thing that is broken
        show_system_box(_message(cause))
