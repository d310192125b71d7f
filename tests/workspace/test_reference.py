from fractions import Fraction

import numpy as np
import pytest
from PIL import Image

from emoticon_app.formats.media.video import write_video
from emoticon_app.formats.media.video_reader import VideoReader
from emoticon_app.workspace.commands.files import open_anything
from tests.support.videos import number_in, numbered_video


def settled(animator):
    """The number of the frame that is shown once nothing more is on its way."""
    player = animator.workspace.reference
    animator.workspace.poll()
    animator.until(lambda: not player._coming)
    return number_in(player.picture.pixels)


@pytest.mark.parametrize(("rate", "video_rate"), [(Fraction(25), 25), (Fraction(30000, 1001), Fraction(120000, 1001))])
def test_frame_steps_offset_and_trim_keep_the_exact_frame(animator, entry, tmp_path, rate, video_rate):
    times, frame, each = np.arange(400) / float(video_rate), float(120 / rate), video_rate / rate
    animator.editor.choose_rate(rate)
    animator.do("reference.load", numbered_video(tmp_path / "a.mkv", times, clock=1 / Fraction(video_rate)))
    animator.workspace.reference.set_offset(2)
    for number in (0, 2, 3, 4, 5, 6, 99, 98, 97):
        animator.seek(round(number * frame))
        assert settled(animator) == max(number - 2, 0) * each
    animator.editor.mark((round(7 * frame), 400))
    animator.do("trim")
    for number in range(6):
        animator.seek(round(number * frame))
        assert settled(animator) == (number + 5) * each


def test_a_slow_video_holds_nothing_up_and_then_catches_up(animator, entry, gate, monkeypatch, tmp_path):
    monkeypatch.setattr(VideoReader, "picture", gate.before(VideoReader.picture))
    animator.do("reference.load", numbered_video(tmp_path / "a.mp4", np.arange(90) / 30))
    for tick in (40, 80, 240):
        animator.seek(tick)
    assert animator.workspace.reference.picture is None
    gate.open()
    assert settled(animator) == 60


def test_a_missing_video_is_a_notice_and_keeps_its_offset_when_found(animator, workspace, entry, tmp_path):
    animator.do("reference.load", path := numbered_video(tmp_path / "a.mp4", np.arange(9) / 30))
    workspace.reference.set_offset(-3)
    animator.do("take.save", saved := tmp_path / "a.emotake")
    animator.do("take.close")
    workspace.reference._worker.submit(int).result()  # Windows moves no open file
    (tmp_path / "moved").mkdir()
    found = path.rename(tmp_path / "moved/a.mp4")
    animator.do("take.open", saved)
    assert "no such file" in animator.until(lambda: workspace.reference.trouble) and not animator.alarms
    assert "not a video" in animator.refusal("reference.load", saved)
    animator.do("reference.load", found)
    assert settled(animator) == 3 and found in workspace.files_in_use()
    animator.do("reference.remove")
    assert workspace.reference.picture is None
    animator.do("undo")
    assert settled(animator) == 3


def test_a_dropped_video_gives_its_picture_its_sound_or_both(animator, workspace, tmp_path):
    with (path := tmp_path / "a.mp4").open("wb") as file:
        sound = iter([np.zeros((4800, 2), np.int16)])
        write_video(file, "mp4", [Image.new("RGB", (32, 32))] * 3, (32, 32), Fraction(30), sound)
    for answer, given in {"Reference": (True, False), "Sound": (False, True), "Both": (True, True)}.items():
        animator.prompts.answers[:] = [answer]
        open_anything(workspace, path)
        animator.finish_jobs()
        (entry,) = animator.takes.entries
        assert (bool(entry.take.reference), bool(entry.take.sound)) == given
        animator.takes.discard(entry)
