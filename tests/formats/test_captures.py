import json

import numpy as np
import pytest

from emoticon_app import Take
from emoticon_app.errors import EmoticonError
from tests.support.importing import near, table

NAMES = ["eyeBlinkLeft", "jawOpen", "tongueOut"]
WEIGHTS = [[0, 0, 0], [1, 0, 0], [0, 0.8, 0.5], [0, 0, 0]]
TIMES = [0, 0.5, 1, 1.5]
FRAMES = [dict(zip(NAMES, row, strict=True)) for row in WEIGHTS]


def assert_the_shapes(take):
    assert (take.seconds, *take.peak("au43.left"), *take.peak("au27")) == near(1.5, 0.5, 1, 1, 0.8)
    assert take.peak("shape.tongueOut") == near(1, 0.5) and "shape.jawOpen" not in take.curves


@pytest.mark.parametrize(
    ("header", "top"),
    [
        ("timeCode,blendShapes.EyeBlinkLeft,blendShapes.JawOpen,blendShapes.TongueOut", 1),
        ("time,eyeBlink_L,jaw_open,TONGUEOUT", 1),
        ("Time (s),A14_Eye_Blink_Left,AK_25_JawOpen,bstongueout", 1),
        ("t,Left Eye Blink (%),Jaw Open (%),Tongue Out (%)", 100),
    ],
)
def test_arkit_names_in_a_table(imported, header, top):
    take = imported(table(header, np.column_stack([TIMES, np.multiply(WEIGHTS, top)])))
    assert_the_shapes(take)
    assert ("percentages" in take.warning) == (top == 100)


@pytest.mark.parametrize(
    "content",
    [
        {"exportFps": 2, "facsNames": NAMES, "weightMat": WEIGHTS, "joints": ["jaw"], "rotations": [[[0, 0, 0, 1]]]},
        [{"time": time, "blendshapes": frame | {"headRoll": 0}} for time, frame in zip(TIMES, FRAMES, strict=True)],
        {"meta": {"fps": 2}, "frames": FRAMES},
        {"names": NAMES, "frames": [{"t": time, "weights": row} for time, row in zip(TIMES, WEIGHTS, strict=True)]},
        [
            {"timestampMs": time * 1000, "categories": [{"categoryName": k, "score": v} for k, v in frame.items()]}
            for time, frame in zip(TIMES, FRAMES, strict=True)
        ],
        {"time": TIMES, "curves": {name: [frame[name] for frame in FRAMES] for name in NAMES}},
        {f"{time:.1f}": frame for time, frame in zip(TIMES, FRAMES, strict=True)},
    ],
)
def test_arkit_names_in_json(imported, content):
    take = imported(json.dumps(content), "a.json")
    assert_the_shapes(take)
    assert not take.warning


def test_only_live_link_swaps_the_sides_of_the_jaw(imported):
    assert "shape.jawLeft" in imported("timeCode,JawOpen,JawLeft\n0,0,1").curves
    assert "shape.jawRight" in imported("Timecode,JawOpen,JawLeft\n00:00:00:00,0,1").curves


def test_channels_beside_shapes_and_many_strangers_in_one_line(imported):
    take = imported(table("time,joy,jawOpen,headYaw," + ",".join("abcdefghij"), [(0, 0.5, 1, 20)]))
    assert (take.at("joy", 0), take.at("au27", 0), take.at("head.yaw", 0)) == near(0.5, 1, 0.5)
    assert "'a'" in take.warning and "4 more" in take.warning and "degrees" in take.warning


def test_live_link_rolls_the_other_way(imported, tmp_path):
    Take().key("head.roll", {0: 0.5, 1: 0.5}).export(tmp_path / "out.csv", format="livelink")
    text = (tmp_path / "out.csv").read_text()
    labels, first = (line.split(",") for line in text.splitlines()[:2])
    assert float(first[labels.index("HeadRoll")]) == near(-np.radians(10))
    assert imported(text).at("head.roll", 0) == near(0.5)


def test_openface_counts_what_it_leaves_out(imported):
    rows = [(n + 1, face, n / 10, 0.7 if n in (3, 4, 5) else 0.98, 4 * face, 2.5) for n in range(11) for face in (0, 1)]
    take = imported(table("frame,face_id,timestamp,confidence,AU04_r,AU12_r", rows))
    assert (take.seconds, take.peak("au4")[1], take.peak("au12")[1]) == (1, 0, 0.5)
    assert "11 rows of another face" in take.warning and "3 rows with a confidence" in take.warning


def test_openface_blinks_fully_and_looks_level(imported):
    rows = [(n / 10, 0.1, 0.28 + 0.2 * (n == 5), 2.6 if n == 8 else 0.1) for n in range(11)]
    take = imported(table("timestamp,pose_Rx,gaze_angle_y,AU45_r", rows))
    assert (take.at("blink", 0.8), take.at("blink", 0), take.at("gaze.y", 0)) == near(1, 0.04, 0)
    assert take.at("gaze.y", 0.5) < -0.5


def test_our_own_openface_export_comes_back_as_it_went(imported, tmp_path):
    take = Take().key("au43", {0: 0.16, 1: 0.16}).key("gaze.y", {0: -0.3, 1: -0.3})
    take.export(tmp_path / "out.csv", format="openface")
    back = imported((tmp_path / "out.csv").read_text())
    assert (back.at("blink", 0), back.at("gaze.y", 0)) == near(0.16, -0.3) and not back.warning


@pytest.mark.parametrize(
    ("text", "smile"),
    [
        ("timestamp,AU12_r\n0,0.8", 0.8),
        ("timestamp,AU12_r,AU12_c\n0,0.802,1", 0.8),
        ("timestamp,AU12_r,AU12_c\n0,0.80,1", 0.16),
    ],
)
def test_openface_units_are_divided_once(imported, text, smile):
    take = imported(text)
    assert take.at("au12", 0) == near(smile) and "divided by 5" in take.warning


def test_py_feat_follows_one_face_and_does_not_smile_twice(imported):
    rows = [(100, 0, 0, 0), (400, 1, 0, 0), (401, 0.2, 0, 30), (101, 0.9, 1, 30), ("", "", "", 45), (99, 0, 0, 60)]
    take = imported(table("FaceRectX,AU12,happiness,frame", rows))
    assert list(take.curves) == ["au12"] and (take.seconds, *take.peak("au12")) == near(2, 1, 0.9)
    assert all(each in take.warning for each in ("30 frames a second", "2 rows of another", "1 row without a face"))


def test_newer_py_feat_gives_its_shapes_at_the_rate_of_its_clock(imported):
    rows = [(1, 0.9, 1, -0.4, 0.7 * (frame == 25), "", frame, f"00:0{frame // 25}") for frame in range(51)]
    take = imported(table("FaceScore,AU12,Happy,valence,mouthSmileLeft,Identity,frame,approx_time", rows))
    assert (take.seconds, *take.peak("au12.left")) == near(2, 1, 0.7) and {"joy", "au12"}.isdisjoint(take.curves)


@pytest.mark.parametrize(
    "note", ["A", "nan", '"two\nlines, even"', '"so" she said', '5" nail', "\0", "9" * 50_000 + "x"], ids=range(7)
)
def test_other_cells_change_nothing(imported, note):
    take = imported(table("time,joy,take", [(0, 0, note), (1, 1, note), (2, 0, note)]))
    assert list(take.curves) == ["joy"] and (take.seconds, *take.peak("joy")) == (2, 1, 1)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", 'time,joy,note\n0,0,\n1,1,"open\n2,0,', "row 3: a quote"),
        ("a.csv", 'time,joy,note\n0,0,\n1,1,"open\n2,0,"shut"\n3,0,', "row 3: a quote"),
        ("a.csv", 'time,joy,note\n0,0,same\n1,1,"\n2,0,"\n3,0,', "row 3: a quote"),
        ("a.csv", "time,glee,take\n0,0,A\n1,1,A", "no header row"),
        ("a.csv", "time,joy\n0,1".encode("utf-16"), "UTF-8"),
        ("a.csv", "time,shape.é\n0,1".encode("latin-1"), "UTF-8"),
        ("a.csv", "time,jawOpen,JawOpen\n0,1,1", "both mean jawOpen"),
        ("a.csv", table("time,jawOpen", [(n, 0.5) for n in range(9)] + [(9, 50)]), "jawOpen reaches 50"),
        ("a.tsv", "\tX\n1\tA", "row 1"),
        ("a.json", '{"facsNames": ["jawOpen", "x"], "weightMat": [[0, 0], [0]]}', "weights"),
        ("a.json", '[{"time": 0, "jawOpen": "wide"}]', "row 1, jawOpen"),
        ("a.json", '{"mouthCues": [{"start": 1e999, "end": null, "value": "A"}]}', "cue 1"),
        ("a.json", "[" * 5000, "not valid JSON"),
    ],
    ids=range(13),
)
def test_refusals_name_their_cause(imported, name, content, cause):
    with pytest.raises(EmoticonError, match=f"{name}: .*{cause}"):
        imported(content, name)
