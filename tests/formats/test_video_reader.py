import json
import shutil
import zipfile
from contextlib import closing
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from emoticon_app.errors import EmoticonError
from emoticon_app.formats.media.video_reader import VideoReader
from emoticon_app.formats.native.stored_reference import StoredReference
from emoticon_app.formats.native.take_file import read_take, write_take
from emoticon_app.takes.take import Reference, Take
from tests.support.videos import number_in, numbered_video

BOX = (160, 160)
UNEVEN = np.cumsum([0, *np.random.default_rng(0).choice([0.008, 0.033, 0.05, 0.4], 149)])


@pytest.mark.parametrize(
    ("name", "codec", "rate"),
    [
        ("a.mp4", "libx264", Fraction(24000, 1001)),
        ("a.mov", "libx264", 240),
        ("a.mkv", "libx264", Fraction(30000, 1001)),
        ("a.avi", "mpeg4", 25),
        ("a.avi", "libx264", 25),
        ("a.mpg", "mpeg2video", 25),
        ("a.mp4", "libx264", None),
    ],
)
def test_each_frame_is_shown_from_its_own_time_until_the_next_in_any_order(tmp_path, name, codec, rate):
    times = np.arange(150) / float(rate) if rate else UNEVEN
    clock = 1 / Fraction(rate or 1000)
    with closing(VideoReader(numbered_video(tmp_path / name, times, codec, clock=clock))) as reader:
        for number in (*range(149, -1, -1), *range(30), *np.random.default_rng(1).permutation(150)[:40]):
            assert number_in(reader.picture(times[number], BOX).pixels) == number
            assert number_in(reader.picture(times[number] - 0.002, BOX).pixels) == max(number - 1, 0)
        assert [number_in(reader.picture(seconds, BOX).pixels) for seconds in (-5, 9999, 0)] == [0, 149, 0]


def test_a_phone_video_stands_upright(tmp_path):
    with closing(VideoReader(numbered_video(tmp_path / "a.mp4", np.arange(9) / 30, upright=True))) as reader:
        pixels = reader.picture(5 / 30, (100, 320)).pixels
    assert pixels.shape == (250, 100, 4) and pixels[125, 10, 2] > 200 and number_in(np.rot90(pixels)) == 5


def test_a_real_clip_is_the_same_forwards_and_backwards(shared):
    with closing(VideoReader(shared / "data/video/bbaf2n.mpg")) as reader:
        forwards = [reader.picture(number / 25, BOX) for number in range(75)]
        assert [each.seconds for each in forwards] == pytest.approx(np.arange(75) / 25)
        for number in (0, 70, 13, 74, 2, 40):
            assert (reader.picture(number / 25, BOX).pixels == forwards[number].pixels).all()


@pytest.mark.parametrize("text", ["ffconcat version 1.0\nfile a.mp4\n", "#EXTM3U\n#EXTINF:1,\na.mp4\n", ""])
def test_a_list_of_videos_is_not_followed(tmp_path, monkeypatch, text):
    monkeypatch.chdir(tmp_path)
    numbered_video(tmp_path / "a.mp4", [0, 1])
    (path := tmp_path / "list.mp4").write_text(text)
    with pytest.raises(EmoticonError, match=r"list\.mp4: damaged, or not a video"):
        VideoReader(path)


@pytest.mark.parametrize("name", ["file:a.mp4", "concat:a.mp4", "."])
def test_a_name_is_never_a_protocol(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    numbered_video(tmp_path / "a.mp4", [0, 1])
    with pytest.raises(EmoticonError, match="no such file"):
        VideoReader(Path(name))


def test_a_share_that_a_take_names_is_looked_for_beside_the_take(tmp_path):
    assert StoredReference(path="//a/b/c.mp4", start=0).restored(tmp_path).path == tmp_path.resolve() / "c.mp4"


def test_a_project_travels_with_its_video(tmp_path, recipe):
    (shots := tmp_path.resolve() / "film/shots").mkdir(parents=True)
    write_take(Take((), recipe, reference=Reference(shots.parent / "filmed/é.mp4", -12)), shots / "a.emotake")
    with zipfile.ZipFile(shots / "a.emotake") as archive:
        assert json.loads(archive.read("take.json"))["reference"]["path"] == "../filmed/é.mp4"
    shutil.move(shots.parent, moved := tmp_path.resolve() / "moved")
    assert read_take(moved / "shots/a.emotake").reference == Reference(moved / "filmed/é.mp4", -12)
