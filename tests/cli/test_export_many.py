import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from emoticon_app import Take
from emoticon_app.cli.main import main
from emoticon_app.files import bundled
from emoticon_app.formats.native.take_file import read_take, write_take
from emoticon_app.offline.exporting.batch import paths_in
from emoticon_app.takes.take import Reference
from tests.support.commands import read_columns


@pytest.fixture(autouse=True)
def _takes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("b").mkdir()
    for name, joy, fps in (("shot", 0.2, 24), ("b/Shot", 0.4, 60), ("shot-2", 0.6, 25)):
        Take().key("joy", {0: 0, 1: joy}).choose(fps=fps).save(f"{name}.emotake")


def test_each_take_gets_its_own_file_at_its_own_rate_and_a_bad_one_stops_nothing(capsys):
    Path("bad.emotake").write_text("not a take")
    takes = ["shot.emotake", "bad.emotake", "b/Shot.emotake", "gone.emotake", "shot-2.emotake", "b/../shot.emotake"]
    assert main(["export", *takes, "-o", "new/out", "--format", "csv"]) == 1
    said = capsys.readouterr()
    made = {Path(line).name: read_columns(Path(line))["joy"] for line in said.out.splitlines()}
    assert {name: (len(joy), joy[-1]) for name, joy in made.items()} == {
        "shot.csv": (25, 0.2),
        "Shot-3.csv": (61, 0.4),
        "shot-2.csv": (26, 0.6),
    }
    bad, gone, total = said.err.splitlines()[-3:]
    assert "bad.emotake: damaged" in bad and "gone.emotake: No such file" in gone and "2 of 5 takes failed" in total


def test_one_take_or_a_pattern_goes_into_a_folder():
    assert main(["export", "shot.emotake", "-o", "v1.2/", "--format", "openface"]) == 0
    assert main(["export", "sh*.emotake", "-o", "all", "--format", ".csv"]) == 0
    assert sorted(each.as_posix() for each in Path().glob("*/*.csv")) == [
        "all/shot-2.csv",
        "all/shot.csv",
        "v1.2/shot.csv",
    ]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("-o out", "-o FOLDER --format"),
        ("-o out.glb --format glb", "-o FOLDER --format"),
        ("-o out --format obj", "no format 'obj'"),
        ("-o out --format glb --rig nobody", "nobody: no such file"),
        ("-o out --format glb --burn-in", "burned into"),
        ("-o out --format usdz --animation-only", "only .glb and .gltf"),
        ("-o out --format fbx", "EMOTICON_BLENDER names nowhere"),
    ],
)
def test_what_is_wrong_for_every_take_is_said_once(words, cause, capsys, monkeypatch):
    monkeypatch.setenv("EMOTICON_BLENDER", "nowhere")
    assert main(["export", "shot.emotake", "shot-2.emotake", *words.split()]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line and not [*Path().glob("out*")]


def test_a_batch_never_replaces_the_character_of_a_later_take(capsys):
    rig = Path(shutil.copy(bundled("rigs/ada.glb"), "b/shot.glb"))
    Take.open("shot-2.emotake").choose(rig=rig).save("shot-2.emotake")
    assert main(["export", "shot.emotake", "shot-2.emotake", "-o", "b", "--format", "glb"]) == 1
    assert "would replace" in capsys.readouterr().err and Path("b/shot-2.glb").exists()
    assert rig.read_bytes() == bundled("rigs/ada.glb").read_bytes()


@pytest.mark.parametrize("words", ["shot-2.emotake -o shot.mp4", "shot.emotake shot-2.emotake -o . --format mp4"])
def test_no_export_replaces_a_takes_reference_video(words, capsys):
    videos = [Path(name).resolve() for name in ("shot.mp4", "shot-2.mp4")]
    for video, path in zip(videos, map(Path, ("shot-2.emotake", "shot.emotake")), strict=True):
        video.write_bytes(b"footage")
        write_take(replace(read_take(path), reference=Reference(video)), path)
    assert main(["export", *words.split(), "--size", "16x16", "--end", "0"]) == 1
    assert "would replace" in capsys.readouterr().err and {each.read_bytes() for each in videos} == {b"footage"}


def test_names_that_a_disk_takes_for_one_are_kept_apart():
    names = ["\u00e9", "e\u0301", "a.v2", "A.v2"]
    assert [each.name for each in paths_in(Path(), names, ".x")] == ["\u00e9.x", "e\u0301-2.x", "a.v2.x", "A.v2-2.x"]
