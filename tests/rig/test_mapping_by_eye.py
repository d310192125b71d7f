import numpy as np
import pytest

from emoticon_app.rig.halves import halves
from emoticon_app.rig.mapping import OwnMapping, map_shapes
from emoticon_app.rig.rebinding import binding_of, confirmed, main_control, rebound
from emoticon_app.rig.report import coverage, open_guesses, shortcomings, wanted_controls

SMILES = {"mouthSmileLeft": "left", "mouthSmileRight": "right"}
FROWNS = {"mouthFrownLeft": "left", "mouthFrownRight": "right"}


@pytest.fixture
def without(head):
    """The bundled head's mapping, had some of its shapes been given names that say nothing."""

    def mapping(*parts, own=None):
        names = head.mapping.names
        names = [f"Key {at}" if any(part in name for part in parts) else name for at, name in enumerate(names)]
        return map_shapes(names, head.table, own=own)

    return mapping


@pytest.mark.parametrize(
    ("lost", "reason"),
    [
        (["mouthSmile"], "joy cannot smile"),
        (["eyeBlink"], "it cannot blink"),
        (["jawOpen", "viseme"], "its mouth cannot open"),
        ([""], "recognised, so its face stays still"),
    ],
)
def test_each_shortcoming_is_named_alone(head, recipe, without, lost, reason):
    (found,) = shortcomings(head.rig, without(*lost), recipe.table)
    assert reason in found


def test_a_rig_that_lacks_a_small_unit_is_asked_about_it_but_not_warned_of(head, recipe, without):
    assert not shortcomings(head.rig, mapping := without("cheekSquint"), recipe.table)
    assert wanted_controls(mapping) == ["au6"] and not wanted_controls(head.mapping)
    assert wanted_controls(without(""))[:3] == ["au12", "au43", "au27"]


def test_halves_are_paired_by_geometry(head):
    found = halves(head.rig, head.mapping)
    for name in head.rig.shape_names:
        if name.endswith("Left") and name not in ("jawLeft", "mouthLeft") and "_" not in name:
            assert found[name] == {name: "left", name.replace("Left", "Right"): "right"}
    assert found["jawOpen"] == {"jawOpen": ""}


def test_a_true_shape_takes_over_from_its_substitute(head, without):
    before, names = without("cheekSquint"), head.mapping.names
    chosen = {before.names[names.index(f"cheekSquint{side}")]: side.lower() for side in ("Left", "Right")}
    after = without("cheekSquint", own=rebound("au6", chosen, (), before, OwnMapping()))
    assert np.allclose(after.gains, head.mapping.gains, atol=1e-3) and not wanted_controls(after)


def test_one_half_leaves_the_other_to_be_asked_for(head, without):
    before = without("mouthSmile")
    own = rebound("au12", {before.names[head.mapping.names.index("mouthSmileLeft")]: "left"}, (), before, OwnMapping())
    assert "au12" in wanted_controls(without("mouthSmile", own=own))


def test_a_wrong_guess_loses_all_that_it_drove(head):
    guesses = [*SMILES, *FROWNS, "jawOpen"]
    own = rebound("au12", FROWNS, guesses, head.mapping, OwnMapping())
    mapping = head.mapped(own).mapping
    assert not any(binding_of(name, mapping, own).gains for name in SMILES)
    assert binding_of("mouthFrownLeft", mapping, own).gains == {"au12.left": 1}
    assert open_guesses(mapping, guesses, own) == ["jawOpen"] and main_control("jawOpen", mapping) == "au27"
    assert "au15" in wanted_controls(mapping)


def test_keeping_guesses_changes_neither_the_face_nor_the_report(recipe, without):
    before = without("cheekSquint")
    after = without("cheekSquint", own=confirmed(["eyeSquintLeft", "eyeSquintRight"], before, OwnMapping()))
    assert np.allclose(after.gains, before.gains, atol=1e-3)
    assert coverage(after, recipe.table) == coverage(before, recipe.table) and wanted_controls(after) == ["au6"]
