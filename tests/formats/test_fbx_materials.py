import io

import numpy as np
import pytest
from PIL import Image

from emoticon_app.formats.rigs.character import open_character
from emoticon_app.formats.rigs.fbx import read_fbx
from emoticon_app.formats.rigs.gltf.materials import Materials
from tests.support.swatches import png

PICTURES = {
    "skin.png": [[(200, 100, 50)]],
    "skin_nrm.png": [[(128, 128, 255)]],
    "lamp.png": [[(0, 255, 0)]],
    "strands.png": [[0, 128, 255]],
}
# Shading model, properties, and the texture on each property.
MATERIALS = {
    "bare": ("unknown", {}, {}),
    "custom": ("unknown", {}, {"Maya|Slot1": "skin_nrm.png", "Maya|Slot2": "skin.png"}),
    "pupil": ("phong", {"DiffuseColor": "0,0,0", "TransparentColor": "1,1,1", "TransparencyFactor": "1"}, {}),
    "tear": ("phong", {"TransparentColor": "0.75,0.75,0.75", "TransparencyFactor": "1"}, {}),
    "hair": ("phong", {}, {"DiffuseColor": "skin.png", "TransparentColor": "strands.png"}),
    "mapped": ("phong", {}, {"NormalMap": "skin_nrm.png", "EmissiveColor": "lamp.png"}),
    "lost": ("phong", {"EmissiveColor": "1,1,1"}, {"EmissiveColor": "absent.png", "Bump": "strands.png"}),
}


def fbx_text():
    objects, links = [], []
    for number, name in enumerate(PICTURES | {"absent.png": None}, 100):
        objects.append(f'Texture: {number}, "Texture::{name}", "" {{\nRelativeFilename: "{name}"\n}}')
    for number, (name, (model, values, textures)) in enumerate(MATERIALS.items(), 1):
        stated = "".join(
            f'P: "{key}", "{"Color" if "," in value else "Number"}", "", "A",{value}\n' for key, value in values.items()
        )
        objects.append(
            f'Material: {number}, "Material::{name}", "" {{\nShadingModel: "{model}"\nProperties70: {{\n{stated}}}\n}}'
        )
        links += [f'C: "OP",{100 + [*PICTURES, file].index(file)},{number}, "{key}"' for key, file in textures.items()]
    head = ["; FBX 7.4.0 project file", "FBXHeaderExtension: {", "FBXVersion: 7400", "}"]
    return "\n".join([*head, "Objects: {", *objects, "}", "Connections: {", *links, "}", ""])


@pytest.fixture(scope="module")
def materials(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fbx")
    for name, rows in PICTURES.items():
        (folder / name).write_bytes(png(rows))
    (path := folder / "materials.fbx").write_text(fbx_text())
    document = read_fbx(path)
    read, triangles = Materials(document), np.zeros((0, 3), int)
    return {
        each["name"]: read.part({"material": index}, triangles, 0).material
        for index, each in enumerate(document.json["materials"])
    }


def test_no_colour_is_light_grey_but_black_stays_black_and_solid(materials):
    assert materials["bare"].colour == (0.55, 0.55, 0.55, 1) and materials["pupil"].colour == (0, 0, 0, 1)


def test_an_unknown_shaders_textures_are_told_by_name(materials):
    assert materials["custom"].textures == {
        "colour": png(PICTURES["skin.png"]),
        "normal": png(PICTURES["skin_nrm.png"]),
    }


def test_opacity_comes_from_a_number_or_a_map_of_its_own(materials):
    tear, hair = materials["tear"], materials["hair"]
    assert (tear.alpha, tear.colour[3], hair.alpha) == ("BLEND", 0.25, "BLEND")
    texels = np.asarray(Image.open(io.BytesIO(hair.textures["colour"])))
    assert texels.tolist() == [[[200, 100, 50, alpha] for alpha in (0, 128, 255)]]


def test_normal_and_emission_maps_are_kept_but_heights_and_a_lost_glow_are_not(materials):
    assert set(materials["mapped"].textures) == {"normal", "emission"} and materials["mapped"].emission == (1, 1, 1)
    assert not materials["lost"].textures and not any(materials["lost"].emission)


def test_the_toy_with_a_custom_shader_is_not_black(shared):
    parts = open_character(str(shared / "data/faults/rigs/custom-shader.fbx")).rig.parts
    assert min(min(part.material.colour) for part in parts) > 0.5
