"""A show from someone else opens no network and no microphone until the user allows it."""

import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from emoticon_app.cli.arguments import parse
from emoticon_app.cli.performance import show_of
from emoticon_app.errors import EmoticonError
from emoticon_app.files import settings_folder
from emoticon_app.formats.native.take_file import read_take, write_take
from emoticon_app.live.show import connections, read_show
from emoticon_app.offline.exporting.options import ExportOptions
from emoticon_app.workspace.show.trust import trust
from tests.support.faces import rising_take
from tests.support.network import address_of, receiver
from tests.support.workspace import CANCEL


@pytest.fixture
def udp():
    with receiver() as listening:
        yield listening


@pytest.fixture
def received(tmp_path, udp):
    (path := tmp_path / "got.emoshow").write_text(f'# Act 2\n[outputs]\nlivelink = "{address_of(udp)}"\n')
    return path


@pytest.mark.parametrize("answer", ["Leave them off", CANCEL])
def test_refused_connections_stay_off_and_stay_in_the_file(animator, workspace, received, udp, answer):
    animator.do("show.open", received, answer)
    assert address_of(udp) in animator.prompts.asked[-1]
    animator.move_fader("joy", 1)
    animator.do("cue.add")
    udp.settimeout(0.2)
    with pytest.raises(TimeoutError):
        udp.recv(999)
    stored = read_show(received)
    assert (stored.outputs.livelink, len(stored.cues)) == (address_of(udp), 1) and "# Act 2" in received.read_text()
    animator.do("show.open", received, "Allow")
    udp.settimeout(10)
    assert udp.recv(999)


def test_an_allowed_show_is_asked_about_again_only_if_its_addresses_change(animator, workspace, received):
    animator.do("show.open", received, "Allow")
    animator.do("show.open", received)
    received.write_text(received.read_text() + "[voice]\non = true\n")
    animator.do("show.open", received, "Leave them off")
    assert "the microphone" in animator.prompts.asked[-1] and not connections(workspace.show.now)


def test_a_show_that_was_saved_here_is_never_asked_about(animator, workspace, udp, tmp_path):
    animator.do("show.save-as", tmp_path / "mine.emoshow")
    workspace.show.change("Outputs", outputs={"vmc": address_of(udp)})
    animator.do("show.open", tmp_path / "mine.emoshow")
    assert workspace.show.now.outputs.vmc == address_of(udp)


def test_the_window_starts_with_only_what_its_command_line_asks_for(open_workspace, received, udp):
    arguments = parse(["--show", str(received), "--vmc", address_of(udp)])
    assert set(connections(show_of(arguments))) == {"livelink", "vmc"}
    animator = open_workspace(received, show=show_of(arguments, asks_first=True))
    assert set(connections(animator.workspace.show.now)) == {"vmc"}
    animator.prompts.answers.append("Allow")
    animator.workspace.show.offer_connections()
    assert set(connections(animator.workspace.show.now)) == {"livelink", "vmc"}


def test_the_window_starts_though_its_shows_address_is_wrong(tmp_path):
    (path := tmp_path / "a.emoshow").write_text('[outputs]\nvmc = "127.0.0.1:port"\n')
    trust(read_show(path), path)
    arguments = parse(["--show", str(path)])
    assert show_of(arguments, asks_first=True).outputs.vmc == "127.0.0.1:port"
    with pytest.raises(EmoticonError, match="not HOST"):
        show_of(arguments)


def test_a_take_that_arrives_while_a_show_opens_leaves_it_opening(animator, workspace, recipe, tmp_path):
    (path := tmp_path / "a.emoshow").write_text('rig = "tansy"\n')
    animator.start("show.open", path)
    animator.add(replace(rising_take(recipe), rig="ada"))
    animator.finish_jobs()
    assert (workspace.show.path, workspace.cast.characters[0].name) == (path, "tansy")


def test_recording_to_a_file_keeps_the_take_that_it_held(animator, workspace, recipe, tmp_path):
    write_take(rising_take(recipe), path := tmp_path / "old.emotake")
    before, workspace.record_to = path.read_bytes(), path
    animator.record("fear", 1)
    assert read_take(path).channels == ("fear",) and (tmp_path / "old-2.emotake").read_bytes() == before


def test_an_export_never_replaces_a_file_that_is_open(animator, entry, tmp_path):
    animator.do("take.save", path := tmp_path / "odd.csv")
    assert "would replace" in animator.refusal("export", ExportOptions(format="channels"), path)
    assert read_take(path).channels == ("joy",)


def test_the_first_version_of_the_list_is_kept_and_added_to(animator, received):
    sample = Path(__file__).parents[1] / "samples/v2/trusted-shows.toml"
    settings_folder().mkdir(parents=True, exist_ok=True)
    (stored := settings_folder() / sample.name).write_bytes(sample.read_bytes())
    animator.do("show.open", received, "Allow")
    assert tomllib.loads(stored.read_text())["shows"][:-1] == tomllib.loads(sample.read_text())["shows"]
