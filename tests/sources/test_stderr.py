import subprocess
import sys

MEANWHILE = """
import os, sys
from emoticon_app.sources.stderr import quietly

with quietly():
    os.write(2, b"a library's noise")
    print("ready", file=sys.stderr)
"""


def test_silencing_a_library_loses_none_of_our_own_lines():
    assert subprocess.run([sys.executable, "-c", MEANWHILE], capture_output=True, text=True).stderr == "ready\n"
