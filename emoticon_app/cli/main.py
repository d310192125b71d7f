"""The entry point. Commands import what they need when they run, so that each starts quickly."""

import gc
import importlib
import io
import logging
import os
import signal
import sys
import threading
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from emoticon_app.cli.arguments import parse
from emoticon_app.errors import EmoticonError
from emoticon_app.files import check_not_input, protecting

_OUTPUTS = ("output", "record", "plot")
_INPUTS = ("take", "takes", "file", "sound", "text", "show", "rig", "partner", "react", "ratings", "camera")
# These go on to save files that they have read, such as the show.
_INTERACTIVE = ("window", "live")


def main(words: Sequence[str] | None = None) -> int:
    prepare_process()
    logging.basicConfig(format="emoticon: warning: %(message)s", level=logging.WARNING)
    try:
        with _ending_cleanly():
            run(parse(sys.argv[1:] if words is None else words))
            sys.stdout.flush()
    except EmoticonError as error:
        print("emoticon:", *str(error).splitlines(), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            print(f"emoticon: {error.filename or 'standard output'}: {error.strerror or error}", file=sys.stderr)
        if not error.filename:
            sys.stdout = None  # or Python would try to flush it again as it exits
        return 1
    return 0


def prepare_process() -> None:
    # Spinning BLAS workers compete with the engine and with a software rasteriser.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make many objects and no garbage; the default threshold spends a tenth of start-up looking for some.
    gc.set_threshold(100_000)
    for name in ("stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:  # a program without a console
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if getattr(sys, "frozen", False):
        import multiprocessing

        multiprocessing.freeze_support()


def run(arguments: Namespace) -> None:
    command = importlib.import_module(f"emoticon_app.cli.{arguments.module}")
    gc.freeze()  # what imports made is for good, and looking through it takes a tenth of a second each time
    with protecting(_paths(arguments, _INPUTS)):
        for output in _paths(arguments, _OUTPUTS):
            check_not_input(output)
        if arguments.module not in _INTERACTIVE:
            command.run(arguments)
    if arguments.module in _INTERACTIVE:
        command.run(arguments)


def _paths(arguments: Namespace, names: Sequence[str]) -> list[Path]:
    """Of the options that name a file which is there."""
    values = [getattr(arguments, name, None) for name in names]
    named = [each for value in values if value for each in (value if isinstance(value, list) else [value])]
    return [Path(each) for each in named if os.path.isfile(each)]  # noqa: PTH113 (a text may be no path at all)


@contextmanager
def _ending_cleanly() -> Iterator[None]:
    """A request to terminate unwinds as Ctrl-C does, so that no half-written file stays."""
    on_main_thread = threading.current_thread() is threading.main_thread()
    requests = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if on_main_thread and hasattr(signal, name)]
    heeded = [request for request in requests if signal.getsignal(request) == signal.SIG_DFL]
    for request in heeded:
        signal.signal(request, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        for request in heeded:
            signal.signal(request, signal.SIG_DFL)
