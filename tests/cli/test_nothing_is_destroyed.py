"""Only a file that the user names as the output is ever replaced."""

import os
import signal
import stat
import subprocess
import sys
import wave
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from emoticon_app import EmoticonError, Take
from emoticon_app.cli.main import main
from emoticon_app.files import bundled
from emoticon_app.formats.curves.keyframes import in_xyz_order
from emoticon_app.formats.native.journal import Opening, chunk_record, opening_record, read_journal
from emoticon_app.formats.native.take_schema import StoredRecipe
from emoticon_app.live.show import working_path, working_show
from emoticon_app.rig.structure.skeleton import rotation
from emoticon_app.saving import Delivery
from emoticon_app.takes.chunks import chunk_of_channels
from tests.support.commands import EMOTICON, wait_for

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, modes and signals")
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's file names and devices")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (work := tmp_path / "work").mkdir()
    monkeypatch.chdir(work)
    Path("c.csv").write_text("time,joy\n0,0\n1,1\n")
    Path("words.txt").write_text("hello")
    Path("a.emoshow").write_text('rig = "head.glb"')
    Path("head.glb").write_bytes(bundled("rigs/mei.glb").read_bytes())
    with wave.open("line.wav", "wb") as sound:
        sound.setparams((1, 2, 16000, 0, "NONE", ""))
        sound.writeframes((np.sin(np.arange(16000)) * 9000).astype(np.int16).tobytes())
    Take.open("c.csv").save("t.emotake")
    return work


def everything():
    return {str(path): path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def succeed(line):
    assert main(line.split()) == 0


@pytest.mark.parametrize(
    "line",
    [
        "export t.emotake --rig head.glb -o ../work/./head.glb --max-shapes 3",
        "export t.emotake --partner head.glb -o head.glb",
        "export own.emotake -o head.glb",
        "import c.csv -o c.csv",
        "import c.csv --sound line.wav -o line.wav",
        "import line.wav --text words.txt -o words.txt",
        "live --show a.emoshow --record a.emoshow --duration 1",
        "live --show a.emoshow --record head.glb --duration 1",
        "partner t.emotake -o t.emotake",
    ],
)
def test_an_output_that_is_an_input_is_refused(line, capsys):
    Take.open("t.emotake").choose(rig="head.glb").save("own.emotake")
    before = everything()
    assert main(line.split()) == 1 and everything() == before
    assert "would replace a file that it is made from" in capsys.readouterr().err


@posix
@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_an_input_is_known_through_a_link(link):
    link("head.glb", "other.glb")
    before = everything()
    assert main(["export", "t.emotake", "--rig", "head.glb", "-o", "other.glb"]) == 1 and everything() == before


def test_python_keeps_what_a_take_was_made_from():
    before, take = everything(), Take.open("c.csv").key("fear", {0: 1})
    for write in (take.save, take.export, lambda _: take.export("head.glb", rig="head.glb")):
        with pytest.raises(EmoticonError, match="made from"):
            write("c.csv")
    assert everything() == before
    Take.open("t.emotake").key("fear", {0: 1}).save("t.emotake")
    assert "fear" in Take.open("t.emotake").channels


def test_a_side_file_takes_a_name_that_is_free_or_holds_the_same_bytes(caplog):
    dialogue = Path("line.wav").read_bytes()
    succeed("import c.csv --sound line.wav -o s.emotake")
    for output in ("line.csv", "line.csv", "free.csv"):
        succeed(f"export s.emotake -o {output} --format livelink --end 0.5")
    assert sorted(map(str, Path().glob("*.wav"))) == ["free.wav", "line-2.wav", "line.wav"]
    assert Path("line.wav").read_bytes() == dialogue and "written as line-2.wav" in caplog.text


def test_one_usd_export_changes_no_file_of_another():
    from pxr import Usd, UsdUtils

    succeed("export t.emotake --rig mei -o 笑顔.usdc --end 0.1")
    first = everything()
    succeed("export t.emotake --rig kofi -o 悲哀.usdc --end 0.1")
    assert first.items() <= everything().items()
    paths = [str(Path(name).absolute()) for name in ("笑顔.usdc", "悲哀.usdc")]
    (_, meis, missing), (_, kofis, lacking) = map(UsdUtils.ComputeAllDependencies, paths)
    assert meis and kofis and set(meis) != set(kofis) and not (missing or lacking)
    stage = Usd.Stage.Open(paths[0])
    wraps = {each.GetAttribute("inputs:wrapS").Get() for each in stage.Traverse() if each.GetName() == "Colour"}
    assert wraps == {"repeat"} and stage.GetPrimAtPath("/Character/Face").GetAttribute("doubleSided").Get()


def test_stale_frames_stay_and_are_counted(opengl, caplog):
    succeed("export t.emotake -o f[1].png --size 16x16 --fps 5")
    assert not caplog.text
    succeed("export t.emotake -o f[1].png --size 16x16 --fps 5 --end 0.2")
    assert len(list(Path().glob("f*.png"))) == 6 and "4 older frames" in caplog.text


@posix
def test_a_replaced_file_keeps_its_link_and_its_mode():
    Path("real.csv").write_text("old")
    Path("real.csv").chmod(0o600)
    Path("link.csv").symlink_to("real.csv")
    succeed("export t.emotake -o link.csv")
    assert Path("link.csv").is_symlink() and Path("real.csv").read_text().startswith("time,joy")
    assert stat.S_IMODE(Path("real.csv").stat().st_mode) == 0o600


@posix
def test_a_pipe_is_written_to_and_stays_a_pipe():
    os.mkfifo("pipe.csv")
    with subprocess.Popen(["cat", "pipe.csv"], stdout=subprocess.PIPE) as reader:
        succeed("export t.emotake -o pipe.csv")
        assert reader.stdout.read().startswith(b"time,joy") and Path("pipe.csv").is_fifo()


def test_a_failed_output_delivers_none_of_its_files():
    before = everything()
    with pytest.raises(EmoticonError, match="No space"), Delivery() as delivery, delivery.named(Path("c.csv")):
        delivery.beside(Path("c.csv"), "textures/a.png", lambda file: file.write(b"picture"))
        raise OSError(28, "No space left on device")
    assert everything() == before


@posix
@pytest.mark.parametrize("name", ["long.mp4", "long.png"])
def test_a_terminated_export_leaves_the_folder_as_it_was(opengl, name):
    Take().key("joy", {0: 0, 300: 1}).save("long.emotake")
    before = everything()
    with subprocess.Popen([*EMOTICON, "export", "long.emotake", "-o", name, "--size", "64x64"]) as export:
        wait_for(lambda: any(path.stat().st_size for path in Path().glob(".emoticon-*/*")), seconds=60)
        export.terminate()
    assert export.returncode == 128 + signal.SIGTERM and everything() == before


def test_a_damaged_working_show_is_set_aside_with_a_warning(home, caplog):
    home.mkdir(exist_ok=True)
    working_path().write_text('cues = [{ name = "Cal')
    assert working_show().cues == () and "working.emoshow: not valid TOML" in caplog.text
    assert (home / "damaged.emoshow").read_text() == 'cues = [{ name = "Cal'


@linux
def test_names_that_are_not_text(recipe):
    name = os.fsdecode(b"sc\xe8ne")
    for old in ("c.csv", "line.wav"):
        Path(old).rename(name + Path(old).suffix)
    succeed(f"import {name}.csv --sound {name}.wav -o {name}.emotake")
    for suffix in ("usda", "glb", "json"):
        succeed(f"export {name}.emotake -o {name}.{suffix} --end 0.1")
    opening = opening_record(Opening(recipe=StoredRecipe.of(recipe), over=Path(name)))
    Path("a.journal").write_bytes(opening + chunk_record(chunk_of_channels(["joy"], np.ones((1, 1), np.float32))))
    assert read_journal(Path("a.journal"))[0].over == Path(name)


@linux
def test_a_full_disk_under_standard_output_gives_one_line():
    with Path("/dev/full").open("w") as full:
        result = subprocess.run([*EMOTICON, "pose", "joy=1", "--json"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (result.returncode, result.stderr) == (1, "emoticon: standard output: No space left on device\n")


def test_mayas_angles_make_the_same_turn_in_its_own_order():
    angles = np.random.default_rng(0).uniform(-0.7, 0.7, (50, 3)).astype(np.float32)
    yaw, pitch, roll = in_xyz_order(angles).T
    in_maya = Rotation.from_euler("xyz", np.column_stack([-pitch, yaw, -roll])).as_matrix()
    assert in_maya == pytest.approx(rotation(*angles.T), abs=1e-5)


def test_recording_over_a_take_keeps_the_earlier_one(caplog):
    earlier = Path("t.emotake").read_bytes()
    succeed("live --record t.emotake --duration 0.3")
    assert Path("t-2.emotake").read_bytes() == earlier != Path("t.emotake").read_bytes()
    assert "kept as t-2.emotake" in caplog.text


def test_a_sheet_in_german_that_starts_late_says_so(caplog):
    Path("de.csv").write_text("Zeit (s);Joy\n41,7;0\n42,7;0,5\nSumme;0,5\n")
    assert Take.open("de.csv").sample("joy", [42.7]) == pytest.approx(0.5, abs=0.01)
    assert "first row is at 41.7 seconds" in caplog.text
