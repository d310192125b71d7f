"""MediaPipe itself, on real clips and on videos of a bundled head."""

import http.server
import threading
from contextlib import closing
from functools import partial

import numpy as np
import psutil
import pytest
from PIL import Image

from emoticon_app.cli.main import main
from emoticon_app.errors import EmoticonError
from emoticon_app.formats.media.video_reader import VideoReader
from emoticon_app.formats.native.take_file import read_take
from emoticon_app.offline.video_face import take_of_video
from emoticon_app.takes.mix import mix
from emoticon_app.vision import model
from emoticon_app.workspace.base.user import CancelledError
from tests.support.commands import children_of, finish, have_ended, live, succeed_here, wait_for
from tests.support.tracking import shapes_of, udp
from tools import phones
from tools.footage import RATE, portraits, write_video
from tools.real_lips import Ruler, clips_in


@pytest.fixture(scope="module")
def lopsided(opengl, head):
    return portraits(head, [{"au12.left": 1, "au43.left": 1, "head.yaw": 0.4, "head.roll": -0.5, "head.pitch": 0.4}])[0]


def is_lopsided(shapes, degrees=1.0):
    sides = all(shapes[f"{name}Left"] > shapes[f"{name}Right"] + 0.1 for name in ("mouthSmile", "eyeBlink"))
    return sides and shapes["yaw"] * degrees > 8 and shapes["pitch"] * degrees > 3 and shapes["roll"] * degrees < -4


def test_real_clips_keep_their_sound_and_their_lips(face_model, shared, scanned, tmp_path):
    ruler, scores = Ruler(scanned), []
    for clip in [*clips_in(shared / "data/video")][:1]:
        succeed_here("import", clip.video, "--face", "-o", tmp_path / "a.emotake")
        take = read_take(tmp_path / "a.emotake")
        assert (take.reference.path, take.length, take.rate) == (clip.video.resolve(), 360, 25) and abs(
            take.sound.length - 358
        ) < 3
        scores.append(ruler.score(take.layers[0], clip))
    assert min(scores) > 0.85


def test_a_video_keeps_its_sides_bridges_a_short_gap_and_rests_in_a_long_one(
    face_model, lopsided, recipe, tmp_path, caplog
):
    blank = Image.new("RGB", lopsided.size)
    path = write_video(
        tmp_path / "a.mp4", [lopsided] * 4 + [blank] * 3 + [lopsided] * 3 + [blank] * 30 + [lopsided] * 3
    )
    take = take_of_video(path, recipe, lambda _: None)
    shapes = shapes_of(mix(take.audible, np.arange(take.length))[:, 0], recipe)
    shapes["roll"] *= -1
    for frame in (0, 5, 42):
        assert is_lopsided({name: curve[frame * 120 // RATE] for name, curve in shapes.items()}, np.degrees(1))
    assert shapes["yaw"][120] == 0 and np.abs(np.diff(shapes["yaw"])).max() < 0.01
    assert "no face in 33 of 43 frames: 0.16 to 0.28 s (bridged), 0.40 to 1.60 s (at rest)" in caplog.text
    assert [marker.tick for marker in take.markers] == [19, 48] and take.sound is None


def test_a_video_without_a_face_or_a_wrong_model_is_one_line(face_model, tmp_path, capsys, monkeypatch):
    path = write_video(tmp_path / "a.mp4", [Image.new("RGB", (360, 288))] * 3)
    words = ["import", str(path), "--face", "-o", str(tmp_path / "a.emotake")]
    for named, cause in (
        (None, "none of its 3 frames shows a face"),
        (path, "not the Face Landmarker"),
        ("", "not here yet"),
    ):
        if named is not None:
            monkeypatch.setenv("EMOTICON_FACE_MODEL", str(named))
        assert main(words) == 1 and cause in (said := capsys.readouterr().err) and "Traceback" not in said
    assert not (tmp_path / "a.emotake").exists()


def test_a_cancelled_video_leaves_no_process(face_model, shared, recipe):
    def cancel(share):
        if share > 0.02:
            raise CancelledError

    before = psutil.Process().children()
    with pytest.raises(CancelledError):
        take_of_video(shared / "data/video/bbaf2n.mpg", recipe, cancel)
    assert psutil.Process().children() == before


def test_a_webcam_keeps_its_sides_comes_back_after_a_crash_and_stores_nothing(face_model, lopsided, tmp_path, home):
    path = write_video(tmp_path / "camera.mp4", [lopsided] * 10)
    with udp() as receiver, live("--camera", path, "--livelink", receiver.getsockname()[1]) as process:

        def streamed():
            return phones.values_in(receiver.recv(999))

        wait_for(lambda: is_lopsided(streamed()))
        (tracker,) = (each for each in children_of(process) if "emoticon_app.vision.landmarker" in each.cmdline())
        assert not tracker.net_connections() and "mediapipe" not in str(psutil.Process(process.pid).memory_maps())
        tracker.kill()
        wait_for(lambda: not any(streamed().values()))
        wait_for(lambda: is_lopsided(streamed()))
        children = children_of(process)
        finish(process)
    wait_for(lambda: have_ended(children))
    assert not [each for each in home.rglob("*") if each.is_file() and each.suffix != ".log"]


def test_the_model_is_kept_only_if_its_hash_is_right(face_model, shared, monkeypatch):
    monkeypatch.delenv("EMOTICON_FACE_MODEL")
    handler = partial(http.server.SimpleHTTPRequestHandler, directory=shared / "data/video")
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        (thread := threading.Thread(target=server.serve_forever, args=(0.01,))).start()
        try:
            for name, cause in (("missing", "did not download"), ("bbaf2n.mpg", "not the face model")):
                monkeypatch.setattr(model, "MODEL_ADDRESS", f"http://127.0.0.1:{server.server_port}/{name}")
                with pytest.raises(EmoticonError, match=cause):
                    model.download_model()
                assert model.find_model() is None
            monkeypatch.setattr(model, "MODEL_ADDRESS", f"http://127.0.0.1:{server.server_port}/face_landmarker.task")
            model.download_model()
        finally:
            server.shutdown()
            thread.join()
    model.find_model().write_bytes(b"damaged")
    assert model.find_model() is None


def test_frames_of_an_awkward_width_are_read_at_their_own_size(shared):
    with closing(VideoReader(shared / "data/video/bbaf2n.mpg")) as video:
        pictures = [*video.pictures(960, 30)]
    assert [round(each.seconds * 25) for each in pictures] == [*range(75)] and pictures[0].pixels.shape == (288, 360, 4)
