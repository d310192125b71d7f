import av
import mido
import numpy as np
import pytest

from emoticon_app.errors import EmoticonError
from emoticon_app.formats.media.audio import audio_frame, read_sound
from emoticon_app.offline.importing import ImportOptions, import_take
from emoticon_app.takes.mix import sample


def value(take, channel, seconds):
    return float(sample(take.audible, seconds * 120, [channel])[0, 0])


@pytest.mark.parametrize(
    ("messages", "name", "profile"),
    [
        ([mido.Message("control_change", control=2, value=127, time=960)], "", None),
        ([mido.Message("control_change", control=27, value=127, time=960)], "", "MIDImix"),
        ([mido.Message("control_change", control=50, value=127, time=960)], "APC mini", None),
        (
            [mido.Message("note_on", note=64, velocity=127, time=960), mido.Message("note_off", note=64, time=960)],
            "",
            None,
        ),
    ],
)
def test_a_midi_file_plays_through_a_profile(recipe, tmp_path, messages, name, profile):
    mido.MidiFile(tracks=[mido.MidiTrack([mido.MetaMessage("track_name", name=name), *messages])]).save(
        tmp_path / "a.mid"
    )
    take = import_take(tmp_path / "a.mid", recipe, ImportOptions(profile=profile))
    assert take.channels == ("fear",) and (value(take, "fear", 0.95), value(take, "fear", 1.8)) == (0, 1)


def test_real_captures_become_action_units(recipe, shared):
    phone = import_take(shared / "data/captures/livelinkface-take.csv", recipe)
    assert phone.length / 120 == pytest.approx(10, abs=0.1) and value(phone, "au43.left", 0) == pytest.approx(
        0.18243, abs=1e-5
    )
    camera = import_take(shared / "data/captures/openface.csv", recipe)
    assert camera.length / 120 == pytest.approx(3.3, abs=0.05) and {"au12", "blink", "head.yaw"} <= set(camera.channels)
    assert 0.1 < max(camera.layers[0].samples(name).max() for name in camera.channels if name.startswith("au")) <= 1


def test_idle_and_variety_in_a_file_are_generated_and_a_file_without_them_stays_still(recipe, tmp_path):
    (tmp_path / "a.csv").write_text("time,joy,idle,variety\n0,1,1,0.5\n9,1,1,0.5")
    assert {"life.blink", "variant.joy.1"} <= set(import_take(tmp_path / "a.csv", recipe).channels)
    (tmp_path / "a.csv").write_text("time,joy\n0,1\n9,1")
    assert import_take(tmp_path / "a.csv", recipe).channels == ("joy",)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tsv", "0.00\tX\n0.50\tD\n1.00\tA\n1.20\tX\n"),
        ("a.txt", "Cues\r\n\r\n0,00;x\r\n0,5;d\r\n1;a\r\n1,2;x\r\n"),
        ("a.json", '{"mouthCues": [{"start": 0.5, "end": 1, "value": "D"}, {"start": 1, "end": 1.2, "value": "A"}]}'),
        (
            "a.xml",
            '<mouthCues><mouthCue start="0.50" end="1.00">D</mouthCue><mouthCue start="1.00" end="1.20">A</mouthCue>',
        ),
    ],
)
def test_rhubarb_cues(recipe, tmp_path, name, text):
    (tmp_path / name).write_text(text)
    take = import_take(tmp_path / name, recipe)
    assert [
        value(take, *each) for each in (("viseme.aa", 0.2), ("viseme.aa", 0.75), ("viseme.pp", 1.1))
    ] == pytest.approx([0, 1, 1])


@pytest.mark.parametrize(
    ("name", "codec"), [("a.wav", "pcm_s24le"), ("a.flac", "flac"), ("a.mp3", "mp3"), ("a.mp4", "aac")]
)
def test_sound_in_the_usual_formats(tmp_path, name, codec):
    with av.open(tmp_path / name, "w") as container:
        stream = container.add_stream(codec, 44_100, layout="mono")
        container.mux([*stream.encode(audio_frame(np.full((96_000, 1), 99, np.int16), 0)), *stream.encode()])
    assert read_sound(tmp_path / name).length / 120 == pytest.approx(2, abs=0.06)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.wav", "RIFF", "not a sound"),
        ("a.mid", "MThd", "not a MIDI file"),
        ("a.json", "[]", "not a Rhubarb"),
        ("a.tsv", "1\tA\n0.5\tB", "row 2, time: time runs backwards"),
        ("a.tsv", "0\tA\n0.5\tZ", "cue 2"),
        ("a.csv", "frame,timestamp,AU12_r\n1,0,1\n2,0.1,nan", "row 3, au12_r"),
        ("a.csv", "Timecode,JawOpen\n00:00:02:00,0\n00:00:01:00,1", "row 3, time: time runs backwards"),
    ],
)
def test_bad_files_name_their_cause(recipe, tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    with pytest.raises(EmoticonError, match=f"{name}: .*{cause}"):
        import_take(tmp_path / name, recipe)
