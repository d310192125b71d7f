"""The entry point. Commands import what they need when they run, so that each starts quickly."""

import gc
import importlib
import logging
import os
import sys
from collections.abc import Sequence

from emoticon_app.cli.arguments import parse
from emoticon_app.errors import EmoticonError


def main(words: Sequence[str] | None = None) -> int:
    # Spinning BLAS workers compete with the engine and with a software rasteriser.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make many objects and no garbage; the default threshold spends a tenth of start-up looking for some.
    gc.set_threshold(100_000)
    logging.basicConfig(format="emoticon: warning: %(message)s", level=logging.WARNING)
    try:
        arguments = parse(sys.argv[1:] if words is None else words)
        importlib.import_module(f"emoticon_app.cli.{arguments.module}").run(arguments)
    except EmoticonError as error:
        print("emoticon:", *str(error).splitlines(), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        sys.stdout = None
        return 1
    return 0
