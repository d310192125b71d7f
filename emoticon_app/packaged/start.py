"""The entry point of both programs in the folder, and of every process that they start."""

import os
import sys
from pathlib import Path

from emoticon_app.cli import main as command_line
from emoticon_app.packaged import windowed
from emoticon_app.packaged.libraries import find_bundled_libraries

WINDOWED, CONSOLE = "EmotiCon", "emoticon-cli"


def main() -> int:
    _fill_descriptors()
    find_bundled_libraries()
    command_line.prepare_process()  # an engine or a stage never returns from here
    words = sys.argv[1:]
    # Spelled out, since importing `fbx.CONVERT_FBX` would load numpy before any failure could be reported.
    if words[:1] == ["--convert-fbx"]:
        from emoticon_app.formats.rigs import fbx_child

        fbx_child.main(words[1:])
    return command_line.main(words) if Path(sys.executable).stem.lower() == CONSOLE else windowed.main(words)


def _fill_descriptors() -> None:
    """Without a console, Windows leaves descriptors 0 to 2 invalid, and the device code duplicates the last."""
    for number in range(3):
        try:
            os.fstat(number)
        except OSError:
            if (nowhere := os.open(os.devnull, os.O_RDWR)) != number:
                os.dup2(nowhere, number)
                os.close(nowhere)


if __name__ == "__main__":
    sys.exit(main())
