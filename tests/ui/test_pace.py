from dataclasses import replace

import numpy as np
import pytest

from emoticon_app.channels.layout import STANDARD
from emoticon_app.live.ipc.snapshot import Snapshot
from emoticon_app.performance.staging.state import StageState
from emoticon_app.ui.shell.pace import Pace, is_played


def showing(values):
    return Snapshot(STANDARD.row(values))


def breathing(now):
    return showing({"life.blink": now % 1})


def refreshes(snapshot_at, *, dear=True, hidden=False):
    """The times of those in the third second, on a clock of our own."""
    pace, now, times = Pace(frames_are_dear=dear), 0.0, []
    while now < 3:
        if pace.is_due(now, snapshot := snapshot_at(now), hidden=hidden):
            pace.refreshed(now, snapshot, changed=True)
            times.append(now)
        now += pace.wait(now) + 0.0004
    return np.array([each for each in times if each >= 2])


@pytest.mark.parametrize(
    ("snapshot_at", "options", "count"),
    [
        (breathing, {}, 25),
        (breathing, {"dear": False}, 62),
        (lambda now: showing({"joy": now % 1}), {}, 62),
        (breathing, {"hidden": True}, 5),
    ],
)
def test_refreshes_a_second(snapshot_at, options, count):
    times = refreshes(snapshot_at, **options)
    assert len(times) == pytest.approx(count, abs=1) and np.ptp(np.diff(times)) < 0.002


@pytest.mark.parametrize("moment", [2.5, 2.51, 2.52, 2.53])
def test_a_fader_does_not_wait_for_the_next_idle_frame(moment):
    times = refreshes(lambda now: showing({"joy": 1}) if now >= moment else breathing(now))
    assert times[times >= moment][0] - moment < 0.017


def test_all_but_idle_life_counts_as_playing():
    rest = Snapshot()
    assert not is_played(rest, breathing(0.5))
    changes = {"position": 1, "staging": StageState(darkness=0.5), "desk": STANDARD.row({"joy": 1})}
    assert all(is_played(rest, replace(rest, **{name: value})) for name, value in changes.items())
