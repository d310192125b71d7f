"""This checkout beside the first release, in one run. Each does its own `to_frame`, `tick` and `speed`."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from tools.benchmark.engine import PACED_TICKS
from tools.benchmark.launch import CHECKOUT, start_up

RELEASE = "25c84dc"
# Its tick runs in a hot loop, over a `range`.
_PACED_TICK = f"""
import json, time
from tools.benchmark import engine

def paced(_):
    began = time.perf_counter()
    for number in range({PACED_TICKS}):
        time.sleep(max(began + number / 120 - time.perf_counter(), 0))
        yield number

engine.range = paced
print(json.dumps(engine.tick(None)))
"""


def _figures(checkout: Path, *words: str) -> dict[str, float]:
    printed = subprocess.run([sys.executable, *words], cwd=checkout, check=True, stdout=subprocess.PIPE).stdout
    return dict(json.loads(printed))


def release(rig: str | None) -> dict[str, float]:
    """On the default head."""
    benchmark = "-m", "tools.benchmark", "--json", "--only"
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", RELEASE], cwd=CHECKOUT, check=True, stdout=subprocess.PIPE).stdout
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        for checkout in (old := Path(folder), CHECKOUT):
            subprocess.run([sys.executable, "-m", "compileall", "-q", "emoticon_app"], cwd=checkout, check=True)
        before, now = (start_up(None, checkout) for checkout in (old, CHECKOUT))
        for part in ("to_frame", "speed"):
            before |= _figures(old, *benchmark, part)
            now |= _figures(CHECKOUT, *benchmark, part)
        before |= _figures(old, "-c", _PACED_TICK)
        now |= _figures(CHECKOUT, *benchmark, "tick")
    both = (("release", before), ("now", now))
    return {f"{key}_{when}": figures[key] for key in now for when, figures in both if key in figures}
