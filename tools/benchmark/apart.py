"""Runs a statement in a fresh process, so that its time and its memory are its own."""

import re
import subprocess
import sys

# getrusage would also count what the parent held when it forked.
_PROGRAM = """
import pathlib, time
{imports}
began = time.perf_counter()
{statement}
print(time.perf_counter() - began, *(path.read_text() for path in pathlib.Path("/proc/self").glob("status")))
"""


def run_apart(imports: str, statement: str) -> tuple[float, float]:
    """The statement's seconds, and the process's peak megabytes, which only Linux tells."""
    command = [sys.executable, "-c", _PROGRAM.format(imports=imports, statement=statement)]
    printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    peak = re.search(r"VmHWM:\s*(\d+)", printed)
    return float(printed.split()[0]), int(peak[1]) / 1000 if peak else float("nan")
