import json
import logging

import pytest

from emoticon_app import Face, Take
from emoticon_app.cli.main import main
from tests.support.commands import finish, live

DEMO = "assets/demo.emotake"


@pytest.fixture
def faceless(shared):
    return str(shared / "data/rigs/SimpleMorph/SimpleMorph.gltf")


def test_whatever_opens_a_poor_rig_warns_once_and_a_good_rig_gets_no_word(faceless, shared, tmp_path, caplog):
    output = str(tmp_path / "weights.csv")
    ways = [
        lambda rig: main(["pose", "joy=1", "--rig", rig]),
        lambda rig: main(["rig", rig, "--json"]),
        lambda rig: main(["export", DEMO, "-o", output, "--format", "weights", "--end", "0.1", "--rig", rig]),
        lambda rig: Take.open(DEMO).export(output, rig=rig, format="weights", end=0.1),
        Face,
    ]
    for opens in ways:
        opens(str(shared / "data/faults/rigs/plain.glb"))
        assert not caplog.records
        opens(faceless)
        (record,) = caplog.records
        assert record.levelno == logging.WARNING and "\n" not in record.message
        assert record.message.startswith("SimpleMorph.gltf: ") and "Panels > Rig" in record.message
        caplog.clear()


def test_live_is_ready_first_and_then_warns(faceless):
    with live("--rig", faceless) as process:
        assert "warning: SimpleMorph.gltf: " in process.stderr.readline()
        finish(process)


def test_rig_lists_bones_and_guesses(shared, capsys):
    def report(*words):
        assert main(["rig", *map(str, words)]) == 0
        return capsys.readouterr().out

    found = json.loads(report(suffixed := shared / "data/faults/rigs/bones-with-suffix.glb", "--json"))
    assert found["bones"]["head"] == "Head_jnt" and found["guessed"] == {}
    assert "Head_jnt" in report(suffixed)
    lines = report(shared / "data/faults/rigs/names-numbered.glb").splitlines()
    assert ["Key", "4", "jawOpen"] in map(str.split, lines)
