import json
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.interpolate import BPoly

from emoticon_app import Take
from emoticon_app.errors import EmoticonError
from emoticon_app.files import bundled
from emoticon_app.formats.native.take_file import read_take
from emoticon_app.offline.exporting.formats import export
from emoticon_app.offline.exporting.job import ExportJob
from emoticon_app.offline.frames import Frames
from emoticon_app.rig.structure.skeleton import JOINTS
from emoticon_app.takes.fitting import bezier_keys
from emoticon_app.takes.take import Marker

SAMPLES = Path(__file__).parents[1] / "samples"


def played(keys, times):
    at, value, arriving, leaving = np.transpose(keys)
    if len(at) == 1:
        return np.full(len(times), value[0])
    third = np.diff(at) / 3
    return BPoly([value[:-1], value[:-1] + third * leaving[:-1], value[1:] - third * arriving[1:], value[1:]], at)(
        times
    )


def exported(take, head, path, **frames):
    export(job := ExportJob(Frames(take, Fraction(30), **frames), lambda: head, path, curves="bezier"))
    return job, json.loads(path.read_bytes())


@given(st.lists(st.tuples(st.sampled_from([0, 0, 0.004, 0.3, 0.5, 1]), st.integers(1, 40)), min_size=1, max_size=12))
def test_any_curve_is_met_and_never_overshot(moves):
    levels, ends = np.array(moves).T
    curve = np.interp(np.arange(ends.sum()), ends.cumsum() - 1, levels).astype(np.float32)
    (keys,) = bezier_keys(curve[:, None], 0.01)
    assert np.abs(played(keys, np.arange(len(curve))) - curve).max() <= 0.01 + 1e-9
    between = played(keys, np.linspace(0, len(curve) - 1, 8 * len(curve)))
    assert between.min() >= -1e-9 and between.max() <= float(curve.max()) + 1e-9


def test_a_blink_has_keys_at_its_start_peak_and_end_and_rests_stay_flat():
    curve = np.pad(np.sin(np.linspace(0, np.pi, 11)[1:-1]) ** 2, (20, 5000))
    assert bezier_keys(curve[:, None], 0.02)[0][:, :2].tolist() == [[0, 0], [19, 0], [24, 1], [29, 0], [5028, 0]]


@pytest.mark.parametrize("source", ["demo", "capture"])
def test_a_real_take_has_few_keys_within_their_error(source, head, tmp_path, request):
    path = bundled("assets/demo.emotake")
    if source == "capture":
        capture = request.getfixturevalue("shared") / "data/captures/livelinkface-take.csv"
        Take.open(capture).save(path := tmp_path / "capture.emotake")
    job, content = exported(read_take(path), head, tmp_path / "a.json")
    seconds, weights, angles = job.motion()
    turns = [f"{joint}.{turn}" for joint in JOINTS for turn in ("yaw", "pitch", "roll")]
    curves = dict(zip(job.shape_names + turns, [*weights.T, *np.degrees(angles).reshape(-1, 15).T], strict=True))
    for name, curve in curves.items():
        keyed = (content["shapes"] | content["degrees"]).get(name, {"keys": [[0] * 4], "error": 0.03})
        assert np.abs(played(keyed["keys"], seconds) - curve).max() <= keyed["error"], name
    assert np.mean([len(each["keys"]) for each in content["shapes"].values()]) < len(seconds) / 10
    assert content.keys() == json.loads((SAMPLES / "v2/curves.json").read_bytes()).keys()


def test_sound_and_markers_follow_the_range_and_replace_no_other_file(head, tmp_path):
    take = replace(read_take(SAMPLES / "v1/take.emotake"), markers=(Marker(10, "before"), Marker(90, "é")))
    (tmp_path / "a.wav").write_text("mine")
    for _ in range(2):
        _, content = exported(take, head, tmp_path / "a.json", span=(30, 120))
    assert (content["sound"], content["markers"]) == ("a-2.wav", [{"time": 0.5, "text": "é"}])
    assert (tmp_path / "a.wav").read_text() == "mine" and len(list(tmp_path.glob("*.wav"))) == 2


def test_its_keys_are_not_imported_as_frames():
    with pytest.raises(EmoticonError, match="keys for the Blender add-on"):
        Take.open(SAMPLES / "v2/curves.json")


def test_only_json_has_the_choice_and_it_is_linear_unless_asked(tmp_path):
    take = Take().key("joy", {0: 0, 1: 1})
    take.export(tmp_path / "a.json")
    content = json.loads((tmp_path / "a.json").read_bytes())
    assert (content["version"], content["interpolation"], len(content)) == (1, "linear", 6)
    with pytest.raises(EmoticonError, match=r"only a \.json"):
        take.export(tmp_path / "a.glb", curves="bezier")
