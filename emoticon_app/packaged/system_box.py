"""A message box that needs no Qt."""

import ctypes
import os
import subprocess
import sys
import textwrap
from contextlib import suppress

_TITLE, _ERROR_ICON_IN_FRONT = "EmotiCon", 0x10010


def has_screen() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def show_system_box(text: str) -> None:
    """Waits for OK. Does nothing where the system has no way to show one."""
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, text, _TITLE, _ERROR_ICON_IN_FRONT)
    else:
        # The system's programs must not load the libraries that are packaged with ours.
        environment = os.environ | {"LD_LIBRARY_PATH": os.environ.get("LD_LIBRARY_PATH_ORIG", "")}
        for command in _commands(text):
            with suppress(OSError):
                subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, capture_output=True)
                return


def _commands(text: str) -> list[list[str]]:
    script = f'on run argv\ndisplay alert "{_TITLE}" message (item 1 of argv) as critical\nend run'
    wrapped = "\n".join(textwrap.fill(line, 90) for line in text.splitlines())
    on_linux = [
        ["zenity", "--error", "--no-markup", "--title", _TITLE, "--text", text],
        ["kdialog", "--title", _TITLE, "--error", text],
        ["xmessage", "-title", _TITLE, "-center", "-default", "okay", wrapped],
    ]
    return [["/usr/bin/osascript", "-e", script, text]] if sys.platform == "darwin" else on_linux
