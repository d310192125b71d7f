import csv

import numpy as np

from emoticon_app import Take
from emoticon_app.cli.main import main
from emoticon_app.formats.curves.livelink_csv import write_livelink


def read_capture(path):
    """Seconds from the start, and the 52 shapes by their labels."""
    with path.open(newline="") as file:
        labels, *rows = csv.reader(file)
    seconds = np.array([row[0].split(":") for row in rows], float) @ (3600, 60, 1, 1 / 60)
    return seconds - seconds[0], dict(zip(labels[2:54], np.array([row[2:54] for row in rows], float).T, strict=True))


def worst_error_in_and_out(source, folder):
    take, out = folder / "a.emotake", folder / "out.csv"
    assert main(["import", str(source), "-o", str(take)]) == 0
    assert main(["export", str(take), "-o", str(out), "--format", "livelink"]) == 0
    (seconds, before), (frames, after) = read_capture(source), read_capture(out)
    assert list(after) == list(before)
    return max(np.abs(np.interp(frames, seconds, before[label]) - after[label]).max() for label in before)


def test_a_real_capture_keeps_every_shape_and_stays_editable_as_units(shared, tmp_path):
    assert worst_error_in_and_out(shared / "data/captures/livelinkface-take.csv", tmp_path) < 0.02
    take = Take.open(tmp_path / "a.emotake")
    assert {"au12.left", "au43.right", "shape.cheekPuff"} <= set(take.channels)
    assert "shape.eyeBlinkLeft" not in take.channels


def test_a_capture_that_moves_every_shape_keeps_them_all(tmp_path):
    random, values = np.random.default_rng(0), np.zeros((292, 61), np.float32)
    values[:52, :52] = np.eye(52)
    values[52:172, :52] = random.random((120, 52))
    values[172:, :52] = random.random((120, 52)) < 0.5
    values[:, 52:55] = random.uniform(-0.3, 0.3, (292, 3))
    with (tmp_path / "in.csv").open("wb") as file:
        write_livelink(file, [values])
    assert worst_error_in_and_out(tmp_path / "in.csv", tmp_path) < 0.02


def test_a_smile_is_all_units_and_a_tongue_all_shape(tmp_path):
    (tmp_path / "a.csv").write_text(
        "Timecode,JawOpen,MouthSmileLeft,TongueOut\n00:00:00:00,0,0,0\n00:00:01:00,0,0.8,0.5"
    )
    take = Take.open(tmp_path / "a.csv")
    assert [name for name in take.channels if name.startswith("shape.")] == ["shape.tongueOut"]
    assert take.sample("au12.left", 1) > 0.7


def test_a_channels_csv_keeps_its_shape_channels(tmp_path):
    names, take = ('shape.Ear; wiggle, "é"', "shape.tongueOut", "partner.shape.Fcl_MTH_A"), Take()
    for name in names:
        take = take.key(name, {0: -0.5, 1: 1}, "linear")
    take.export(tmp_path / "a.csv")
    back, times = Take.open(tmp_path / "a.csv"), np.linspace(0, 1, 9)
    assert back.channels == names
    assert all(np.abs(back.sample(name, times) - take.sample(name, times)).max() < 1e-5 for name in names)
