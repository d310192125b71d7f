import os
import subprocess
import sys
from pathlib import Path

import pytest

from emoticon_app.render.headless import Studio
from emoticon_app.render.quality import QUALITIES

ASKING = """
import os, sys
from emoticon_app.live.engine.priority import go_first
go_first()
if sys.platform == "win32":
    from ctypes import windll, wintypes
    assert windll.kernel32.GetPriorityClass(wintypes.HANDLE(windll.kernel32.GetCurrentProcess())) == 0x8000
elif (got := os.getpriority(os.PRIO_PROCESS, 0)) > -5:
    try:
        os.setpriority(os.PRIO_PROCESS, 0, -5)
    except PermissionError:
        sys.exit()
    sys.exit(f"it was allowed to go first, and stayed at {got}")
"""


def test_the_engine_goes_first_wherever_it_may_and_starts_wherever_it_may_not():
    subprocess.run([sys.executable, "-c", ASKING], check=True)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux gives each thread a niceness")
def test_a_live_software_rasteriser_steps_back_and_its_caller_does_not(opengl, head):
    before = os.getpriority(os.PRIO_PROCESS, 0)
    with Studio([head.rig], (8, 8), QUALITIES["low"], live=True) as studio:
        threads = [each for each in Path("/proc/self/task").iterdir() if "llvmpipe" in (each / "comm").read_text()]
        assert threads or "llvmpipe" not in studio.context.info["GL_RENDERER"]
        assert all(os.getpriority(os.PRIO_PROCESS, int(each.name)) >= 5 for each in threads)
    assert os.getpriority(os.PRIO_PROCESS, 0) == before
