import numpy as np
import pytest
from PIL import Image

from emoticon_app import Take
from emoticon_app.formats.media import lettering
from emoticon_app.formats.media.burn_in import BurnIn
from emoticon_app.formats.media.lettering import runs_of

SIZE = 240, 136


def marked(name, frame, size=SIZE):
    return np.array(BurnIn(name, size, frame).on(Image.new("RGBA", size), frame))


@pytest.mark.parametrize(("start", "first"), [(0, 0), (0.5, 12)])
def test_frames_show_the_takes_name_and_the_rulers_numbers(opengl, tmp_path, start, first):
    Take().key("joy", {0: 1, 1: 1}).choose(fps=24).save(tmp_path / "sh010.emotake")
    take, span = Take.open(tmp_path / "sh010.emotake"), {"start": start, "end": start + 1 / 24, "size": SIZE}
    take.export(tmp_path / "a.png", burn_in=True, **span)
    for place in (0, 1):
        frame, expected = np.array(Image.open(tmp_path / f"a.000{place + 1}.png")), marked("sh010", first + place)
        plates = expected[..., 3] > 0
        assert np.array_equal(frame[plates], expected[plates]) and frame[SIZE[1] // 2, SIZE[0] // 2, 3] == 255
    assert not np.array_equal(marked("sh010", first), marked("sh010", first + 1))


def test_a_long_name_keeps_its_end_and_leaves_the_number_alone():
    one, other = (marked("scene_" * 30 + version, 7) for version in ("v1", "v2"))
    assert not np.array_equal(one, other) and np.array_equal(one[:, -40:], marked("a", 7)[:, -40:])


@pytest.mark.parametrize("name", ["笑顔 テイク", "مرحبا 2", "नमस्ते", "a\n\0\udcff😀", ""])
@pytest.mark.parametrize("size", [SIZE, (2, 2)])
def test_any_name_fits_any_picture(name, size):
    assert marked(name, 0, size).shape == (size[1], size[0], 4)


def test_letters_come_from_the_computers_fonts_or_else_as_numbers(monkeypatch, tmp_path, caplog):
    if not any(lettering._installed(20)):
        pytest.skip("this computer has no fonts")
    assert [run for run, _ in runs_of("Привет 3", 20)] == ["Привет 3"]
    (tmp_path / "sans.ttf").write_text("not a font")
    monkeypatch.setattr(lettering, "_FOLDERS", [str(tmp_path)])
    assert "".join(run for run, _ in runs_of("笑 3", 20)) == "[7B11] 3" and "no font" in caplog.text
