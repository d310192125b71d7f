import shutil

import pytest

from emoticon_app.errors import EmoticonError
from emoticon_app.live.show import Show, read_show, working_path, working_show, write_show


def test_a_shows_folder_can_travel(tmp_path):
    (folder := tmp_path / "here").mkdir()
    write_show(
        Show(rig=str(folder / "rigs/a.glb"), partner={"rig": "mei"}, cues=[{"name": 'a "b"', "mix": {"joy": 1}}]),
        folder / "a.emoshow",
    )
    show = read_show(shutil.move(folder, tmp_path / "there") / "a.emoshow")
    assert (show.rigs, show.cues[0].name) == ([str(tmp_path / "there/rigs/a.glb"), "mei"], 'a "b"')


def test_what_is_kept_between_starts_never_opens_the_network_or_the_microphone():
    write_show(Show(outputs={"osc_in": 9000}, voice={"on": True}, cues=[{"name": "a"}]), working_path())
    show = working_show()
    assert (show.outputs.osc_in, show.voice.on, len(show.cues)) == (None, False, 1)


def test_a_mistake_names_its_key(tmp_path):
    (tmp_path / "a.emoshow").write_text('[[cues]]\nname = "a"\nmix = { joi = 1 }')
    with pytest.raises(EmoticonError, match=r"a.emoshow: cues.0.mix.joi: .*did you mean joy"):
        read_show(tmp_path / "a.emoshow")
