"""Points libraries at their own files, where packaging has moved them."""

import ctypes.util
import os
import sys
from contextlib import suppress
from pathlib import Path

SPARE_FOLDER = "spare"
# Each needs those before it.
SPARE_LIBRARIES = ("libjack.so.0", "libportaudio.so.2")


def find_bundled_libraries() -> None:
    if not (inside := getattr(sys, "_MEIPASS", None)):
        return
    # USD looks for its file formats beside its library, which it now loads through a link.
    os.environ["PXR_PLUGINPATH_NAME"] = str(Path(inside, "pxr", "pluginfo"))
    if sys.platform == "linux":
        _offer_spare_portaudio(Path(inside, SPARE_FOLDER))


def _offer_spare_portaudio(folder: Path) -> None:
    """The system's own come first, because only those are sure to fit its sound server."""
    find = ctypes.util.find_library

    def find_or_spare(name: str) -> str | None:
        if (found := find(name)) or name != "portaudio":
            return found
        jack, portaudio = SPARE_LIBRARIES
        for each in (jack, str(folder / jack)):
            with suppress(OSError):
                ctypes.CDLL(each)
                break
        return str(folder / portaudio)

    ctypes.util.find_library = find_or_spare
