import subprocess
import sys

CHANGE_OF_MIND = """
from emoticon_app.live.ipc.snapshot import SnapshotBoard
from emoticon_app.ui.stage.link import StageLink

stage = StageLink(SnapshotBoard(), lambda: bytes(100_000))
stage.open()
stage.close()
print(stage.is_open)
"""


def test_a_stage_that_is_closed_before_it_has_started_does_not_freeze_the_window():
    result = subprocess.run([sys.executable, "-c", CHANGE_OF_MIND], capture_output=True, text=True, timeout=30)
    assert result.stdout == "False\n", result.stderr
