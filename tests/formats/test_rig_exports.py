"""Exports of rigs with a trait that the bundled ones lack."""

from fractions import Fraction

import numpy as np
import pytest
from pxr import Usd, UsdShade

from emoticon_app.formats.rigs.character import open_character
from emoticon_app.formats.rigs.gltf.document import read_document
from emoticon_app.formats.rigs.gltf.pruning import with_only_shapes
from emoticon_app.formats.rigs.gltf.scene import world_matrices
from emoticon_app.formats.rigs.gltf.vrm import read_presets
from emoticon_app.formats.rigs.gltf.writer import self_contained
from emoticon_app.offline.exporting.formats import export
from emoticon_app.offline.exporting.job import ExportJob
from emoticon_app.offline.frames import Frames
from tests.support.disguises import saved
from tests.support.faces import rising_take


@pytest.fixture(scope="module")
def plain(shared):
    """Its nodes are spine, neck, head, two eyes, and then face, two balls, teeth and body."""
    return open_character(str(shared / "data/faults/rigs/plain.glb"))


def exported(character, recipe, path, **more):
    export(ExportJob(Frames(rising_take(recipe, "head.yaw", 9), Fraction(30)), lambda: character, path, **more))
    return path


def test_a_duet_opens_as_it_was_staged(shared, plain, recipe, tmp_path):
    partner = open_character(str(shared / "data/faults/rigs/mascot.vrm"))
    path = exported(plain, recipe, tmp_path / "a.glb", open_partner=lambda: partner)
    assert np.array_equal(open_character(str(path)).rig.turned, np.eye(3))


def test_the_partner_keeps_an_attribute_of_its_own(plain, recipe, tmp_path):
    writer = self_contained(plain.document)
    attributes = writer.json["meshes"][-1]["primitives"][0]["attributes"]
    attributes["_restPosition"] = attributes["POSITION"]
    partner = open_character(saved(writer, tmp_path / "a.glb"))
    path = exported(plain, recipe, tmp_path / "b.glb", open_partner=lambda: partner)
    attributes = read_document(path).json["meshes"][-1]["primitives"][0]["attributes"]
    assert attributes["_restPosition"] == attributes["POSITION"]


@pytest.mark.parametrize("version", [0, 1])
def test_a_vrms_expressions_keep_their_shapes_when_others_are_left_out(shared, version):
    whole = read_document(shared / f"data/faults/rigs/look-range-vrm{version}.vrm")
    before = {each.name: each.shapes for each in read_presets(whole)}
    kept = sorted({name for shapes in before.values() for name in shapes})[1::2]
    after = {each.name: each.shapes for each in read_presets(with_only_shapes(whole, kept))}
    assert kept and after == {
        preset: {name: weight for name, weight in shapes.items() if name in kept} for preset, shapes in before.items()
    }


@pytest.mark.parametrize("scale", [(-1, 1, 1), (-1, -1, 1), (-1, -1, -1)])
def test_a_mirrored_bone_is_keyed_as_it_rests(plain, recipe, tmp_path, scale):
    writer = self_contained(plain.document)
    writer.json["nodes"][4]["scale"] = scale
    character = open_character(saved(writer, tmp_path / "a.glb"))
    document = read_document(exported(character, recipe, tmp_path / "b.glb"))
    resting, (clip,) = world_matrices(document)[4], document.json["animations"]
    (channel,) = (each for each in clip["channels"] if each["target"] == {"node": 4, "path": "rotation"})
    document.json["nodes"][4]["rotation"] = document.array(clip["samplers"][channel["sampler"]]["output"])[0]
    assert world_matrices(document)[4] == pytest.approx(resting, abs=1e-5)


def test_too_few_default_weights_lose_no_shape(plain, tmp_path):
    writer = self_contained(plain.document)
    for mesh in (each for each in writer.json["meshes"] if "targets" in each["primitives"][0]):
        mesh["weights"] = [0]
    character = open_character(saved(writer, tmp_path / "a.glb"))
    assert character.rig.shape_names == plain.rig.shape_names
    assert with_only_shapes(character.document, plain.rig.shape_names[-1:])


def test_a_clear_shell_is_clear_in_usd(plain, recipe, tmp_path):
    writer = self_contained(plain.document)
    clear = {"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.25]}}
    writer.json["meshes"][0]["primitives"][0]["material"] = writer.add("materials", clear)
    path = exported(open_character(saved(writer, tmp_path / "a.glb")), recipe, tmp_path / "a.usdc")
    stage = Usd.Stage.Open(str(path))
    surface = UsdShade.Shader(stage.GetPrimAtPath("/Character/Materials/Material0/Surface"))
    assert surface.GetInput("opacity").Get() == 0.25
