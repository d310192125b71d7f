import csv
import json
import re
import wave
from dataclasses import replace

import av
import numpy as np
import pytest
from PIL import Image
from pxr import Usd, UsdValidation

from emoticon_app.channels.ticks import parse_rate
from emoticon_app.formats.media.audio import read_sound, samples_of, sound_of
from emoticon_app.offline.exporting.formats import export
from emoticon_app.offline.exporting.job import ExportJob
from emoticon_app.offline.frames import Frames
from emoticon_app.takes.take import Take, layer_of_curves
from tests.support.commands import in_blender, read_columns, validate_gltf
from tests.support.faces import rising_take
from tools.performances import fader_performance


@pytest.fixture
def write(head, tmp_path):
    def to(take, name, kind=None, rate="30", size=(64, 64), **frames):
        export(ExportJob(Frames(take, parse_rate(rate), **frames), lambda: head, tmp_path / name, size=size), kind)
        return tmp_path / name

    return to


@pytest.fixture(scope="module")
def clap(recipe):
    """The mouth opens, and a tone starts, at one second."""
    seconds = np.arange(96_000) / 48_000
    tone = (12_000 * np.sin(2 * np.pi * 440 * seconds) * (seconds >= 1)).astype(np.int16)
    return Take((layer_of_curves({"jaw": np.arange(241) >= 120}),), recipe, sound_of("tone", [tone[:, None]]))


@pytest.mark.parametrize("rate", ["24", "29.97", "60"])
def test_keys_are_few_within_their_error_and_the_same_in_maya_curves(recipe, write, rate):
    take = fader_performance(recipe, 60)
    dense, keyed = (
        read_columns(write(take, "a.csv", "weights", rate)),
        json.loads(write(take, "a.json", rate=rate).read_text()),
    )
    seconds = dense.pop("time")
    moving = {name: curve for name, curve in dense.items() if curve.any()}
    assert keyed["shapes"].keys() == moving.keys()
    for name, shape in keyed["shapes"].items():
        curve = np.interp(seconds, *np.array(shape["keys"]).T)
        assert np.abs(curve - moving[name]).max() <= shape["error"] <= 0.03 and curve.max() <= moving[name].max() + 1e-6
    assert 5 * sum(len(shape["keys"]) for shape in keyed["shapes"].values()) <= len(seconds) * len(moving)
    assert keyed["shapes"]["jawOpen"]["error"] < keyed["shapes"]["nostrilDilateLeft"]["error"]

    anim = write(take, "a.anim", rate=rate).read_text()
    unit = {"film": 24, "ntsc": 30, "ntscf": 60}[re.search(r"timeUnit (\w+);", anim)[1]]
    lines = re.search(r"anim jawOpen jawOpen face.*?keys {\n(.*?)\n  }", anim, re.DOTALL)[1].splitlines()
    assert (np.array([line.split()[:2] for line in lines], float) - (1, 0)) / (unit, 1) == pytest.approx(
        np.array(keyed["shapes"]["jawOpen"]["keys"]), abs=1e-5
    )


def test_maya_curves_start_at_the_frame_that_the_animator_numbered(recipe, write):
    take = replace(fader_performance(recipe, 1), first_frame=1001)
    anim = write(take, "a.anim", rate="24").read_text()
    assert "startTime 1001;" in anim and set(re.findall(r"keys {\n +(\d+) ", anim)) == {"1001"}


def test_glb_and_usd_give_blender_our_weights(recipe, shared, write):
    """The checker's scene runs at 60 frames a second, and Blender takes a USD's time codes for its own frames."""
    take = fader_performance(recipe, 4)
    ours, moved = read_columns(write(take, "a.csv", "weights", "60")), []
    for name in ("a.glb", "a.usdc", "a.usda", "a.usdz"):
        *_, seen = in_blender(shared, write(take, name, rate="60"), 0, 2.5)
        assert seen["weights"] == pytest.approx(
            {shape: curve[150] for shape, curve in ours.items() if shape != "time"}, abs=1e-3
        )
        moved.append(seen["moved"])
    assert min(moved) > 0.003 and np.ptp(moved) < 1e-4
    validate_gltf(shared, write(take, "a.glb"))
    context = UsdValidation.ValidationContext(UsdValidation.ValidationRegistry().GetOrLoadAllValidators())
    problems = context.Validate(Usd.Stage.Open(str(write(take, "a.usdc"))))
    assert not [each.GetMessage() for each in problems if "Skel" in each.GetIdentifier()]


def test_live_link_csv_is_as_the_app_writes_it_with_its_sound_beside_it(clap, shared, write):
    path = write(clap, "Scene_1_Ada.csv", "livelink", "24", span=(108, 144))
    real, (header, *rows) = (
        (shared / "data/captures/livelinkface-take.csv").read_text().splitlines()[0],
        path.read_bytes().decode().splitlines(),
    )
    assert header == real and b"\r" not in path.read_bytes()
    assert [row[:15] for row in (rows[0], rows[59], rows[60])] == [
        "00:00:00:00.000",
        "00:00:00:59.000",
        "00:00:01:00.000",
    ]
    assert all(re.fullmatch(r"[\d:.]{15},61(,-?\d\.\d{10}){61}", row) for row in rows)
    with wave.open(str(path.with_suffix(".wav"))) as sound:
        assert np.argmax(np.frombuffer(sound.readframes(99_999), np.int16)[::2] > 500) / 48_000 == pytest.approx(
            0.1, abs=0.001
        )


def test_openface_columns(recipe, write):
    with write(rising_take(recipe), "a.csv", "openface").open() as file:
        first, *_, last = csv.DictReader(file, skipinitialspace=True)
    assert (first["frame"], first["AU12_r"], last["timestamp"], last["AU12_r"], last["AU12_c"]) == (
        "1",
        "0.00",
        "2.000",
        "5.00",
        "1.00",
    )
    assert (sum(name.endswith("_r") for name in last), sum(name.endswith("_c") for name in last)) == (17, 18)


@pytest.mark.parametrize(("name", "rate"), [("a.mp4", "29.97"), ("a.mov", "25")])
def test_video_has_its_sound_in_sync(opengl, clap, write, name, rate):
    path = write(clap, name, rate=rate)
    with av.open(path) as movie:
        assert movie.streams.video[0].average_rate == parse_rate(rate)
        frames = [(frame.time, frame.to_ndarray(format="rgba").astype(int)) for frame in movie.decode(video=0)]
    opened = max(range(1, len(frames)), key=lambda at: np.abs(frames[at][1] - frames[at - 1][1]).sum())
    heard = np.argmax(np.concatenate(list(samples_of(read_sound(path))))[:, 0] > 6000) / 48_000
    assert frames[opened][0] == pytest.approx(1, abs=0.02) and heard == pytest.approx(1, abs=0.005)
    assert frames[0][1][0, 0, 3] == (0 if name == "a.mov" else 255)


def test_numbered_frames_and_a_cancel_that_leaves_nothing(opengl, clap, write, tmp_path):
    def cancel(share):
        raise KeyboardInterrupt

    for name in ("a.png", "a.mp4", "a.glb"):
        with pytest.raises(KeyboardInterrupt):
            write(clap, name, progress=cancel)
    assert not list(tmp_path.iterdir())
    write(clap, "a.png", span=(0, 8))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.0001.png", "a.0002.png", "a.0003.png"]
    assert Image.open(tmp_path / "a.0001.png").mode == "RGBA"
