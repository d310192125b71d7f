import base64
import json
import struct

import av
import numpy as np
import pytest

from emoticon_app.cli.main import main
from emoticon_app.errors import EmoticonError
from emoticon_app.formats.media.audio import audio_frame, read_sound, write_wave
from emoticon_app.formats.native.ratings_csv import read_ratings

# At 96 ticks a beat: a fader goes up at 0.5 s and, in running status, down at 1.5 s.
FADER = b"\x60\xb0\x00\x7f\x81\x40\x00\x00"
END = b"\x00\xff\x2f\x00"


def midi(*tracks, surplus=0, division=96):
    chunks = (b"MTrk" + struct.pack(">I", len(track + END) + surplus) + track + END for track in tracks)
    return b"MThd" + struct.pack(">IHHH", 6, 1, len(tracks), division) + b"".join(chunks)


@pytest.mark.parametrize(
    "content",
    [
        midi(b"\x00\xff\x59\x02\x08\x00" + FADER),
        midi(b"\x00\xff\x59\x02\x00\xff", b"\x00\xf0\x02\x01\xf7" + FADER),
        midi(b"", FADER, surplus=3),
        midi(b"", FADER, surplus=-2),
        midi(b"\x00\xff\x51\x03\x0f\x42\x40", FADER, division=192),
        midi(FADER, division=0xE808),
        b"RIFF\x00\x00\x00\x00RMIDdata\x00\x00\x00\x00" + midi(FADER) + b"LIST",
    ],
    ids=["8 sharps", "mode 255", "too long", "too short", "tempo", "SMPTE", "RIFF"],
)
def test_odd_midi_files_play_the_same(imported, content):
    take, usual = imported(content, "a.mid"), imported(midi(FADER), "a.mid")
    assert (take.at("joy", 0.45), take.at("joy", 1.4)) == (0, 1)
    assert np.array_equal(take.curves["joy"], usual.curves["joy"])


def test_a_midi_file_that_is_cut_says_so(imported):
    with pytest.raises(EmoticonError, match="cut short"):
        imported(midi(FADER)[:-6], "a.mid")


@pytest.mark.parametrize(("name", "past"), [("a.mp3", 2), ("a.mp3", 0), ("a.flac", 900)])
def test_sound_that_is_cut_short_keeps_its_start(tmp_path, caplog, name, past):
    path, noise = tmp_path / name, np.random.default_rng(0).integers(-9000, 9000, (96_000, 1), np.int16)
    with av.open(path, "w") as container:
        stream = container.add_stream(path.suffix[1:], 48_000, layout="mono")
        container.mux([*stream.encode(audio_frame(noise, 0)), *stream.encode()])
    assert read_sound(path).length == pytest.approx(240, abs=6) and not caplog.text
    with av.open(path) as container:
        cut = next(each.pos for each in container.demux() if each.pts * each.time_base > 1.5)
    path.write_bytes(path.read_bytes()[: cut + past])
    assert read_sound(path).length / 120 == pytest.approx(1.5, abs=0.12) and "cut short" in caplog.text


@pytest.mark.parametrize("field", [20, 34], ids=["format", "bits"])
def test_a_wave_with_a_zero_in_its_header_is_refused(tmp_path, field):
    with (path := tmp_path / "a.wav").open("w+b") as file:
        write_wave(file, [np.zeros((999, 2), np.int16)])
        file.seek(field)
        file.write(bytes(2))
    with pytest.raises(EmoticonError, match=r"a\.wav: damaged"):
        read_sound(path)


@pytest.fixture
def export_with(tmp_path):
    def export(output, *words, name="jawOpen", **more):
        points = np.array([[0, 0, 0], [0.2, 0, 0], [0, 0.2, 0]], "<f4").tobytes()
        rig = {
            "nodes": [{"mesh": 0}],
            "meshes": [
                {
                    "primitives": [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 0}]}],
                    "extras": {"targetNames": [name]},
                }
            ],
            "accessors": [{"componentType": 5126, "count": 3, "type": "VEC3", "bufferView": 0}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}],
            "buffers": [{"uri": "data:;base64," + base64.b64encode(points).decode()}],
        }
        (tmp_path / "a.gltf").write_text(json.dumps(rig | {key: rig.get(key, []) + more[key] for key in more}))
        (tmp_path / "a.csv").write_text("time,joy\n0,1")
        source, take, rig, output = (str(tmp_path / each) for each in ("a.csv", "a.emotake", "a.gltf", output))
        assert main(["import", source, "-o", take]) == 0
        return main(["export", take, "--rig", rig, "-o", output, *words])

    return export


@pytest.mark.parametrize("more", [{"bufferViews": [{"buffer": 1, "byteLength": 4}]}, {"images": [{"uri": 5}]}])
def test_a_rig_with_a_broken_part_that_only_an_export_reads(export_with, tmp_path, capsys, more):
    assert export_with("a.glb", **more) != 0
    assert "a.gltf: " in capsys.readouterr().err and not (tmp_path / "a.glb").exists()


def test_half_an_emoji_in_a_name_is_replaced(export_with, tmp_path):
    assert export_with("out.csv", "--format", "weights", name="jawOpen\ud83d") == 0
    assert "jawOpen\N{REPLACEMENT CHARACTER}" in (tmp_path / "out.csv").read_text(encoding="utf-8")


def test_labels_of_ratings_are_never_garbled(tmp_path):
    (path := tmp_path / "a.csv").write_text("au1,label\n0,gêné\n1,ge\u0302ne\u0301", encoding="utf-8")
    assert read_ratings(path).labels == ("gêné", "gêné")
    path.write_text("au1,label\n0,gêné", encoding="latin-1")
    with pytest.raises(EmoticonError, match=r"row 2: .*UTF-8"):
        read_ratings(path)
