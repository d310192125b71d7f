"""Which tests are marked `portable`."""

import ctypes
import sys
from pathlib import Path

WINE = sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version")
LISTED = [
    line
    for line in (Path(__file__).parents[1] / "portable.txt").read_text(encoding="utf-8").splitlines()
    if line and not line.startswith("#")
]
_LINUX_FIXTURES = {"shared", "scanned", "jack", "espeak"}


def is_portable(item):
    matching = [line for line in LISTED if item.nodeid.startswith("tests/" + line.removeprefix("!"))]
    return bool(matching) and not matching[-1].startswith("!") and not _LINUX_FIXTURES & _fixtures_of(item)


def _fixtures_of(item):
    """A parameter may name a fixture too."""
    parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
    return {*item.fixturenames, *(each for each in parameters if isinstance(each, str))}
