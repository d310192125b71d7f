import io
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from emoticon_app.channels.ticks import parse_rate
from emoticon_app.formats.curves.spreadsheet import write_rows
from emoticon_app.formats.rigs.character import open_character
from emoticon_app.offline.exporting.formats import export
from emoticon_app.offline.exporting.job import ExportJob
from emoticon_app.offline.exporting.options import ExportOptions
from emoticon_app.offline.exporting.take import export_take
from emoticon_app.offline.frames import Frames
from emoticon_app.offline.importing import import_take
from emoticon_app.takes.take import Take, layer_of_curves
from tests.support.commands import in_blender, read_columns, validate_gltf
from tests.support.faces import rising_take
from tests.support.takes import values_of


@pytest.mark.parametrize(
    ("rate", "exact"), [("24", 24), ("29.97", 30000 / 1001), ("23,976", 24000 / 1001), ("25/2", 12.5)]
)
def test_frames_fall_on_the_rate_and_cover_the_take(recipe, tmp_path, rate, exact):
    export(ExportJob(Frames(rising_take(recipe), parse_rate(rate)), None, tmp_path / "a.csv"))
    seconds, joy = read_columns(tmp_path / "a.csv").values()
    assert seconds == pytest.approx(np.arange(len(seconds)) / exact, abs=1e-6)
    assert seconds[-2] < 2 <= seconds[-1] and joy == pytest.approx(np.minimum(seconds / 2, 1), abs=1e-5)


def test_channels_survive_export_and_import(recipe, tmp_path):
    take = rising_take(recipe, "au12.left", 3000)
    export(ExportJob(Frames(take, Fraction(120)), None, tmp_path / "a.csv"))
    back = import_take(tmp_path / "a.csv", recipe)
    assert back.channels == take.channels
    assert values_of(back.layers[0]) == pytest.approx(values_of(take.layers[0]), abs=1e-5)


def test_a_users_rig_comes_back_animated_and_self_contained(recipe, shared, scanned, tmp_path):
    loose_files = open_character(str(shared / "data/rigs/MorphStressTest/MorphStressTest.gltf"))
    for name, character in (("scanned.glb", scanned), ("loose.glb", loose_files)):
        export(ExportJob(Frames(rising_take(recipe), Fraction(30)), lambda rig=character: rig, tmp_path / name))
    validate_gltf(shared, tmp_path / "scanned.glb", tmp_path / "loose.glb")
    _, end = in_blender(shared, tmp_path / "scanned.glb", 0, 2)
    assert end["weights"]["mouthSmile_L"] == pytest.approx(1) and end["moved"] > 0.005


def test_shape_names_stay_text_in_a_csv():
    write_rows(file := io.BytesIO(), ["=1+1", 'a,"b"', "笑い"], [])
    assert file.getvalue().decode() == '\'=1+1,"a,""b""",笑い\n'


def test_an_export_says_what_a_solo_leaves_out(recipe, tmp_path, caplog):
    layers = [layer_of_curves({name: np.ones(9)}, name) for name in ("joy", "fear", "anger")]
    take = Take((replace(layers[0], soloed=True), layers[1], replace(layers[2], muted=True)), recipe)
    export_take(take, tmp_path / "a.csv", ExportOptions(format="channels"))
    assert caplog.messages == ["a layer is soloed, so this export leaves out: fear"]
