"""One file of each stored format's each version. They are never rewritten: a new version adds a folder."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from emoticon_app.facs.pose import named_units
from emoticon_app.facs.recipe import default_recipe
from emoticon_app.formats.audio import samples_of
from emoticon_app.formats.journal import read_journal
from emoticon_app.formats.partner_model import read_model
from emoticon_app.formats.ratings_csv import read_ratings
from emoticon_app.formats.take_file import read_take
from emoticon_app.inputs.profiles import load_profiles
from emoticon_app.live.show import read_show
from emoticon_app.partner.network import NetworkReaction
from emoticon_app.partner.rules import load_rules
from emoticon_app.performance.evaluate import evaluate
from emoticon_app.rig.mapping import OwnMapping
from emoticon_app.rig.shape_names import load_shape_table
from emoticon_app.tables import read_table
from emoticon_app.takes.mix import mix

V1 = Path(__file__).parent / "samples/v1"


def test_a_take_opens_whole_and_makes_the_same_face():
    take = read_take(V1 / "take.emotake")
    face = named_units(evaluate(mix(take.audible, 60)[0], take.recipe).units)
    assert face == pytest.approx({"au6": 0.4594, "au12": 0.7083, "au25": 0.6593, "au26": 0.1414}, abs=2e-4)
    base, patch = take.layers
    assert (base.keys["joy"].tolist(), patch.start, patch.replaces) == ([[0, 0], [120, 1]], 30, {"partner.fear"})
    assert (take.markers[0].text, take.starred, next(samples_of(take.sound, channels=1))[99, 0]) == ("é", True, 500)


def test_a_journal_a_model_and_ratings():
    opening, (stretch,) = read_journal(V1 / "recording.journal")
    assert (opening.start, opening.replaces, stretch.values.sum()) == (5, {"joy"}, 3)
    reaction = NetworkReaction(read_model(V1 / "model.emopartner"))
    assert [reaction.advance(np.ones(8, np.float32)) for _ in range(120)][-1] == pytest.approx(0.18519, abs=1e-4)
    assert read_ratings(V1 / "ratings.csv").points.shape == (58, 5)


def test_a_show_and_a_mapping():
    show = read_show(V1 / "show.emoshow")
    assert (show.rigs, show.cues[0].fade, show.outputs.livelink) == (["mei", "kofi"], 2, "127.0.0.1")
    assert show.controls.of("Box").bindings[0].value_at(0) == 1
    assert read_table(OwnMapping, V1 / "rig.glb.mapping.toml").shapes["Grin"].gains == {"au12.left": 2}


def test_a_settings_folder(home):
    bundled_ways = len(load_shape_table().controls["au12"])
    shutil.copytree(V1, home)
    assert default_recipe().table.feelings["joy"].mild["au12"] == 0.55 and load_rules()["oppose"]["anger"] == {
        "fear": 1
    }
    assert len(load_profiles()["mine"].bindings) == 67 and len(load_shape_table().controls["au12"]) == bundled_ways + 1
