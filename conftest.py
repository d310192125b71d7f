"""What must be set before anything is imported."""

import os
import sys

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the app does
# Every engine and command is a new Python, which would otherwise compile the whole app again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
