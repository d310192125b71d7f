import json
import subprocess
import sys

import pytest

from emoticon_app.channels.table import check_channel, spelled
from emoticon_app.errors import EmoticonError
from tests.support.commands import read_columns

# Plays, records, replays and exports; with an argument, on a table that is shuffled and has one more row.
PERFORMANCE = """
import json, random, sys
from pathlib import Path

from emoticon_app.channels import table

played = [row.name for row in table.TABLE if not (row.generated_by or row.switch)]
if sys.argv[1:]:
    source = Path(table.__file__).read_text(encoding="utf-8")
    rows = "[*TABLE, Channel('ears', 'Ears', 'Ears', -1)]"
    shuffle = f"TABLE = tuple(__import__('random').Random(0).sample({rows}, len(TABLE) + 1))\\nSHAPE_CHANNEL ="
    exec(source.replace("SHAPE_CHANNEL =", shuffle), vars(table))

from emoticon_app import Face, Take
from emoticon_app.channels.events import Action, SetDesk
from emoticon_app.facs.recipe import default_recipe
from emoticon_app.formats.native.journal import read_journal
from emoticon_app.formats.native.take_file import write_take
from emoticon_app.live.engine.core import Engine
from emoticon_app.live.recovery.journals import JournalWriter
from emoticon_app.live.setup import Setup, pools_for
from emoticon_app.live.show import Show
from emoticon_app.partner.rules import load_rules
from emoticon_app.partner.settings import Partner
from emoticon_app.takes import chunks, take

chance, recipe, show = random.Random(1), default_recipe(), Show(partner=Partner())
setup = Setup(recipe, show, load_rules()["comfort"], pools_for(show, recipe), {"idle": 1, "variety": 1}, seed=1)
with JournalWriter(lambda _: None) as journals:
    engine = Engine(setup, journals, lambda _: None)
    engine.tick([Action("record"), SetDesk("sadness", 1), *(SetDesk(name, -0.5) for name in sys.argv[1:])])
    for tick in range(240):
        name = chance.choice([*played, "mute.fear", "look"])
        engine.tick([SetDesk(chance.choice(["", "partner."]) + name, 0.2 + chance.random() / 2)])
    engine.stop()
write_take(take.Take((chunks.joined(read_journal(next(Path().rglob("*.journal")))[1]),), recipe), Path("a.emotake"))
for kind in ("channels", "weights", "livelink", "openface"):
    Take.open("a.emotake").export(f"{kind}.csv", format=kind)
Take.open("a.emotake").export("partner.csv", format="weights", who="partner")
Take.open("a.emotake").export("a.json")
faces = [Face(seed=1).set({name: chance.random() for name in chance.sample(played, 30)}) for _ in range(2)]
print(json.dumps([face.weights() for face in faces]))
"""


def test_nothing_depends_on_the_order_of_the_table_and_a_new_channel_is_one_row(tmp_path, monkeypatch):
    monkeypatch.setenv("EMOTICON_HOME", ".")
    runs = []
    for folder, words in ((usual := tmp_path / "usual", []), (shuffled := tmp_path / "shuffled", ["ears"])):
        folder.mkdir()
        runs.append(subprocess.Popen([sys.executable, "-c", PERFORMANCE, *words], cwd=folder, stdout=subprocess.PIPE))
    before, after = (json.loads(run.communicate()[0]) for run in runs)
    assert before == after
    for name in ("weights.csv", "livelink.csv", "openface.csv", "partner.csv", "a.json"):
        assert (usual / name).read_bytes() == (shuffled / name).read_bytes(), name
    before, after = (read_columns(folder / "channels.csv") for folder in (usual, shuffled))
    assert after.pop("ears")[-1] == -0.5 and list(before) != list(after) and before.keys() == after.keys()
    assert all((before[name] == after[name]).all() for name in before)


def test_names_are_spelled_one_way():
    given = ["JOY", "Partner.AU12.Left", "SHAPE.JAWOPEN", "shape.Ear", "shape.", "shape.a\nb", "shape." + "x" * 101]
    assert [*map(spelled, given)] == ["joy", "partner.au12.left", "shape.jawOpen", "shape.Ear", None, None, None]
    with pytest.raises(EmoticonError, match="joy"):
        check_channel("joyy")
