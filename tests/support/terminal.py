"""Presses Ctrl-C or Ctrl-Break as a terminal does: for a command and all of its children."""

import ctypes
import os
import signal
import subprocess
import sys

WINDOWS = sys.platform == "win32"
OWN_TERMINAL = {"creationflags": subprocess.CREATE_NO_WINDOW} if WINDOWS else {"process_group": 0}

# Only a process that is attached to a console can press its keys.
_PRESS = """
import ctypes, signal, sys
for each in (signal.SIGINT, signal.SIGBREAK):
    signal.signal(each, signal.SIG_IGN)
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
sys.exit(not (kernel.AttachConsole(int(sys.argv[1])) and kernel.GenerateConsoleCtrlEvent(int(sys.argv[2]), 0)))
"""

if WINDOWS:
    # A runner may have started us deaf to Ctrl-C, which children inherit.
    ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)


def press(process, key):
    """The process must have been started with `OWN_TERMINAL`."""
    if WINDOWS:
        event = ("Ctrl-C", "Ctrl-Break").index(key)
        command = [sys.executable, "-c", _PRESS, str(process.pid), str(event)]
        subprocess.run(command, capture_output=True, timeout=60, check=True)
    else:
        os.killpg(process.pid, {"Ctrl-C": signal.SIGINT}[key])
