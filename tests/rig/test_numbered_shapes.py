"""A mascot in separate objects, each with its own `Key 1`."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from assets.blender_addon.names import match_shapes
from emoticon_app.formats.rigs.character import open_character
from emoticon_app.formats.rigs.gltf.builder import Builder, sparse
from emoticon_app.formats.rigs.gltf.document import read_document
from emoticon_app.formats.rigs.gltf.reader import read_rig
from emoticon_app.offline.exporting.formats import export
from emoticon_app.offline.exporting.job import ExportJob
from emoticon_app.offline.frames import Frames
from emoticon_app.performance.evaluate import pose_of
from emoticon_app.rig.mapping import OwnMapping, ShapeBinding
from emoticon_app.rig.retarget import retarget
from emoticon_app.takes.take import Take, layer_of_curves
from tests.rig.test_cartoons import DOWN, TRIANGLES, egg
from tests.support.disguises import saved

SMILE, OPEN, BLINK, ANGRY, SAD = "Mouth: Key 1", "Mouth: Key 2", "Eyes: Key 1", "Brows: Key 1", "Brows: Key 2"


def pair(x, y, z, radii):
    return np.concatenate([egg((sign * x, y, z), radii) for sign in (1, -1)])


# Each object's points, and how far each of its keys lifts them.
PARTS = {
    "Skull": (egg(0, (0.2, 0.18, 0.17)), []),
    "Mouth": (
        egg((0, -0.08, 0.15), (0.06, 0.007, 0.02)),
        [lambda x, _: 8 * x**2, lambda _, y: 6 * (y + 0.08).clip(None, 0), lambda x, _: -6 * x**2],
    ),
    "Eyes": (pair(0.07, 0.04, 0.15, (0.035, 0.04, 0.02)), [lambda _, y: 0.95 * (0.032 - y)]),
    "Brows": (
        pair(0.07, 0.1, 0.135, (0.04, 0.008, 0.012)),
        [lambda x, _: 0.35 * (abs(x) - 0.11), lambda x, _: 0.35 * (0.1 - abs(x))],
    ),
}


def built(path, parts):
    builder = Builder()
    for name, (points, lifts) in parts.items():
        triangles = np.concatenate([TRIANGLES + start for start in range(0, len(points), len(DOWN))])
        shapes = {
            f"Key {number}": sparse(np.outer(lift(*points.T[:2]), (0, 1, 0))) for number, lift in enumerate(lifts, 1)
        }
        faces = {builder.add_material("", [1, 1, 1, 1]): triangles}
        mesh = builder.add_mesh("", {"POSITION": points.astype(np.float32)}, faces, shapes)
        builder.add_root({"name": name, "mesh": mesh})
    return saved(builder, path)


@pytest.fixture(scope="module")
def mascot(tmp_path_factory):
    return open_character(built(tmp_path_factory.mktemp("mascot") / "a.glb", PARTS))


def weights(character, recipe, values):
    return dict(zip(character.mapping.names, retarget(pose_of(values, recipe), character.mapping), strict=True))


def test_each_objects_keys_are_its_own_and_are_guessed(mascot, recipe):
    assert mascot.rig.shape_names == (SMILE, OPEN, "Mouth: Key 3", BLINK, ANGRY, SAD)
    for unit, shape in {"au12": SMILE, "au27": OPEN, "au43": BLINK, "au4": ANGRY, "au1": SAD}.items():
        assert [name for name, weight in weights(mascot, recipe, {unit: 1}).items() if weight > 0.5] == [shape]


@pytest.mark.parametrize("kind", ["keys that leave one still", "side by side"])
def test_meshes_that_were_keyed_as_one_stay_one(tmp_path, kind):
    (mouth, lifts), (eyes, blink) = PARTS["Mouth"], PARTS["Eyes"]
    if kind == "side by side":
        parts = {"Lips": (mouth, lifts[:2]), "Teeth": (mouth - (0, 0, 0.005), lifts[:2])}
    else:
        parts = {"Lips": (mouth, [lambda x, _: 0 * x, lifts[0]]), "Teeth": (eyes - (0, 0.3, 0), [*blink, lifts[0]])}
    built(path := tmp_path / "a.glb", parts)
    assert read_rig(read_document(path)).shape_names == ("Key 1", "Key 2")
    built(path, parts | {"Eyes": PARTS["Eyes"]})
    assert read_rig(read_document(path)).shape_names == ("Lips+Teeth: Key 1", "Lips+Teeth: Key 2", BLINK)


def test_a_mapping_or_a_channel_with_the_plain_name_reaches_every_object(tmp_path, recipe):
    (tmp_path / "a.glb.mapping.toml").write_text('version = 1\n[shapes."Key 2"]\ngains = { au9 = 0.5 }\n')
    character = open_character(built(tmp_path / "a.glb", PARTS))
    moved = weights(character, recipe, {"au9": 1})
    assert moved[OPEN] == moved[SAD] == 0.5
    assert character.mapping.shape_channels.gains(("shape.Key 1",)).tolist() == [[1, 0, 0, 1, 1, 0]]


@pytest.mark.parametrize("most", [None, 2])
def test_an_export_keys_the_right_object_under_the_files_own_names(mascot, recipe, tmp_path, most):
    take = Take((layer_of_curves({"au43": np.ones(30)}),), recipe)
    export(ExportJob(Frames(take, Fraction(30)), lambda: mascot, path := tmp_path / "shot.glb", most))
    document = read_document(path)
    nodes, (clip,) = document.json["nodes"], document.json["animations"]
    keyed = {
        nodes[each["target"]["node"]]["name"]: document.array(clip["samplers"][each["sampler"]]["output"]).max()
        for each in clip["channels"]
        if each["target"]["path"] == "weights"
    }
    assert [name for name, weight in keyed.items() if weight > 0.5] == ["Eyes"]
    assert document.json["meshes"][2]["extras"]["targetNames"] == ["Key 1"]
    assert BLINK in read_rig(document).shape_names


def test_the_addon_gives_each_object_its_own(mascot):
    wanted, keys = [*mascot.rig.shape_names, "Lips+Teeth: Key 2"], ["Key 1", "Key 2"]
    assert match_shapes(wanted, keys, ["Brows"]) == {"Key 1": (ANGRY,), "Key 2": (SAD,)}
    assert match_shapes(wanted, keys, ["Teeth"]) == {"Key 2": ("Lips+Teeth: Key 2",)}
    assert not match_shapes(wanted, keys, ["Tail"])


def test_a_sad_brow_is_not_undone_by_the_angry_one(mascot, recipe):
    both = weights(mascot, recipe, {"au1": 1, "au4": 0.9})
    assert (both[SAD], both[ANGRY]) == (1, 0)
    assert weights(mascot, recipe, {"au1": 0.2, "au4": 1})[ANGRY] == pytest.approx(0.8)
    assert mascot.mapped(OwnMapping(shapes={OPEN: ShapeBinding(gains={"au1": 1})})).mapping.brows_cancel
    assert not replace(mascot, guessed={}).mapped(OwnMapping()).mapping.brows_cancel
