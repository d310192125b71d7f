import pytest

from emoticon_app.errors import EmoticonError
from tests.support.importing import near, table


def smile(heading, times):
    """`joy` peaks in the middle row."""
    return table(f"{heading},joy", [(time, int(row == len(times) // 2)) for row, time in enumerate(times)])


def timecode(frame, base, start=0):
    seconds = start + frame // base
    return f"{seconds // 3600 % 24:02}:{seconds // 60 % 60:02}:{seconds % 60:02}:{frame % base:02}"


def live_link(timecodes, opened):
    rows = [(code, 61, int(row == opened)) for row, code in enumerate(timecodes)]
    return table("Timecode,BlendShapeCount,JawOpen", rows)


@pytest.mark.parametrize(
    ("heading", "times", "said"),
    [
        ("Time [ms]", (0, 1000, 2000), ""),
        ("timestamp_us", (0, 1_000_000, 2_000_000), ""),
        ("time", ("0ms", "1 s", "2000 ms"), ""),
        ("time", ("0:00", "0:01", "0:00:02.0"), ""),
        ("frame (24 fps)", (0, 24, 48), ""),
        ("Frame number", (0, 30, 60), "30 frames a second were assumed"),
        ("timestamp", [round(frame * 1000 / 30) for frame in range(61)], "milliseconds"),
        ("time", range(0, 2001, 40), "milliseconds"),
        ("timestamp", range(1_700_000_000_000, 1_700_000_002_001, 100), "first row"),
        ("time", [f"2025-03-01T10:00:0{second}Z" for second in range(3)], "first row"),
        ("time", [timecode(frame, 25) for frame in range(51)], "25 frames a second"),
        ("timecode", [timecode(frame, 24, 3600) for frame in range(0, 49, 2)], "first row"),
    ],
)
def test_two_seconds_in_each_form(imported, heading, times, said):
    take = imported(smile(heading, times))
    assert (take.seconds, *take.peak("joy")) == near(2, 1, 1)
    assert said in take.warning and bool(said) == bool(take.warning)


@pytest.mark.parametrize(
    ("heading", "times"),
    [
        ("time", (0, 30, 60)),
        ("time", range(0, 601, 30)),
        ("time", (0, 12, 45, 70, 130, 150, 220, 300, 330, 410, 600)),
        ("time (s)", range(0, 601, 40)),
    ],
)
def test_keys_far_apart_stay_seconds(imported, heading, times):
    take = imported(smile(heading, times))
    assert (take.seconds, take.warning) == (times[-1], "")


def test_a_doubt_is_named(imported):
    assert "`time (ms)`" in imported(smile("time", (0, 500, 1000))).warning
    sparse = imported(smile("time", ("00:00:00:00", "00:00:01:15", "00:00:02:00")))
    assert sparse.peak("joy") == (1.5, 1) and "30 frames a second were assumed" in sparse.warning
    with pytest.raises(EmoticonError, match=r"row 3, time: .*limit.*milliseconds"):
        imported(smile("time", (0, 90_000)))
    with pytest.raises(EmoticonError, match="decimal or thousands"):
        imported("time (ms);joy\n0;0\n1.000;1")


def test_a_row_of_units_and_a_total_are_no_keys(imported):
    take = imported("time,joy\nms,0-1\n0,0\n500,1\nTotal,1\n# by Ana")
    assert take.seconds == 0.5 and "2 rows of remarks or totals" in take.warning


@pytest.mark.parametrize(("base", "step"), [(24, 1), (25, 1), (30, 1), (50, 2), (60, 2), (60, 12), (15, 1)])
def test_live_link_on_any_base_and_past_midnight(imported, base, step):
    frames = range(base // 5, 3 * base, step)
    take = imported(live_link([timecode(frame, base, 86_399) for frame in frames], opened=-2 % len(frames)))
    assert take.peak("au27")[0] == near((frames[-2] - frames[0]) / base)


def test_a_row_counter_is_no_fraction_of_a_frame(imported):
    take = imported(live_link([f"{timecode(frame, 30)}.{frame:03}" for frame in range(1200)], opened=990))
    assert take.peak("au27") == (33, 1)


@pytest.mark.parametrize(("base", "wrap", "start"), [(24, 24, 0), (24, 25, 0), (24, 24, 0.99), (60, 60, 0)])
def test_a_long_take_whose_frames_were_rounded(imported, base, wrap, start):
    times = [start + frame * 1.001 / 24 for frame in range(1500)]
    codes = [f"00:{int(time) // 60:02}:{int(time) % 60:02}:{round(time % 1 * base) % wrap:02}.000" for time in times]
    take = imported(live_link(codes, opened=1400))
    assert (take.seconds, take.peak("au27")[0]) == pytest.approx((times[-1] - start, times[1400] - start), abs=0.04)


@pytest.mark.parametrize(
    ("heading", "last", "seconds"),
    [("23.976 fps", "00:01:00:00", 60.06), ("29.97 fps", "00:01:00;02", 60.06), ("30 fps", "00:01:00:00", 60)],
)
def test_a_timecode_at_an_ntsc_rate_counts_frames(imported, heading, last, seconds):
    take = imported(smile(f"timecode ({heading})", ("00:00:00:00", "00:00:01:00", last)))
    assert take.seconds == pytest.approx(seconds, abs=0.015)
