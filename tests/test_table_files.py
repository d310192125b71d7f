import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emoticon_app.live.show import read_show, write_show
from emoticon_app.performance.cues import Cue

RECEIVED = """# Act 2
version = 1
[outputs]
livelink = "127.0.0.1"  # the desk at the back

[[cues]]
name = "Calm #1"  # wait for the door
mix = { trust = 0.5 }

[[cues]]
name = "Storm"
# not too long
fade = 2
"""
INLINE = '# Act 2\ncues = [{ name = "Calm #1" }, { name = "Storm" }]  # not too long\n# wait for the door\n'


@pytest.mark.parametrize("text", [RECEIVED, RECEIVED.replace("\n", "\r\n"), INLINE])
@settings(max_examples=12)
@given(edits=st.lists(st.sampled_from(["add", "turn", "rename", "stage"]), min_size=1, max_size=3))
def test_edits_keep_a_files_comments(tmp_path_factory, text, edits):
    (path := tmp_path_factory.mktemp("show") / "a.emoshow").write_bytes(text.encode())
    for edit in edits:
        cues = (show := read_show(path)).cues
        show = {
            "add": show.changed(cues=(*cues, Cue(name='new "one"', mix={"au12.left": 1}))),
            "turn": show.changed(cues=cues[::-1]),
            "rename": show.changed(cues=(cues[0].changed(name="# no comment"), *cues[1:])),
            "stage": show.changed(stage={"colour": "#00ff00"}),
        }[edit]
        write_show(show, path)
        assert read_show(path) == show
    assert all(each in path.read_text() for each in ("# Act 2", "# wait for the door", "# not too long"))
    assert list(path.parent.iterdir()) == [path]


def test_a_comment_that_goes_with_its_cue_is_kept_in_a_copy(tmp_path, caplog):
    (path := tmp_path / "a.emoshow").write_text(RECEIVED)
    write_show((show := read_show(path)).changed(cues=show.cues[:1]), path)
    assert "# Act 2" in path.read_text() and len(read_show(path).cues) == 1
    assert (tmp_path / "a-2.emoshow").read_text() == RECEIVED and "a-2.emoshow" in caplog.text


def test_a_file_keeps_its_line_endings(tmp_path):
    (path := tmp_path / "a.toml").write_bytes(b"# Mine\r\nversion = 2\r\n")
    write_show(read_show(path).changed(cues=(Cue(name="Calm"),)), path)
    assert b"# Mine" in (text := path.read_bytes()) and text.count(b"\n") == text.count(b"\r\n") > 2
