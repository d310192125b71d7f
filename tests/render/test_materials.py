import math

import numpy as np
import pytest

from emoticon_app.render.depth_order import DepthOrder
from emoticon_app.render.programs import KEY_LIGHT
from tests.support.swatches import Swatches, srgb

pytestmark = pytest.mark.usefixtures("opengl")

RED, GREEN, BLUE, WHITE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)
QUARTERS = [[RED, GREEN], [BLUE, WHITE]]
FACING = 0.757  # a card's normal times a toon's light


def near(expected, within=6):
    """The shaders fit the sRGB curve to within 5 levels."""
    return pytest.approx(np.array(expected, float), abs=within)


def plain(colour=(1, 1, 1, 1), more=None, **surface):
    return {"pbrMetallicRoughness": {"baseColorFactor": list(colour), "metallicFactor": 0} | surface} | (more or {})


def unlit(colour=(1, 1, 1, 1), more=None, **surface):
    return plain(colour, {"extensions": {"KHR_materials_unlit": {}}} | (more or {}), **surface)


def toon(colour=(1, 1, 1, 1), more=None, **mtoon):
    return plain(colour, {"extensions": {"KHR_materials_unlit": {}, "VRMC_materials_mtoon": mtoon}} | (more or {}))


def quarters(picture):
    return picture[np.ix_((10, 30), (10, 30))]


@pytest.mark.parametrize(
    ("transform", "sampler", "expected"),
    [
        ({}, {}, QUARTERS),
        ({"offset": [0.5, 0]}, {}, [[GREEN, RED], [WHITE, BLUE]]),
        ({"offset": [0, 1], "rotation": math.pi / 2}, {"wrapT": 33071}, [[BLUE, RED], [WHITE, GREEN]]),
        ({"scale": [0.5, 1]}, {}, [[RED, RED], [BLUE, BLUE]]),
        ({"texCoord": 1}, {}, [[GREEN, RED], [WHITE, BLUE]]),
        ({"offset": [1, 1]}, {"wrapS": 33071}, [[GREEN, GREEN], [WHITE, WHITE]]),
        ({"offset": [1, 1]}, {"wrapT": 33648}, [[BLUE, WHITE], [RED, GREEN]]),
    ],
)
def test_a_texture_lies_where_its_transform_and_sampler_say(transform, sampler, expected):
    made = Swatches()
    made.cards(unlit(baseColorTexture=made.texture(QUARTERS, sampler, **transform)))
    assert quarters(made.picture()) == near(expected)


def test_each_texture_has_coordinates_of_its_own():
    made = Swatches()
    material = toon(shadingShiftFactor=1)
    material["pbrMetallicRoughness"]["baseColorTexture"] = made.texture([[RED], [BLACK]], offset=[0, 0.5])
    material |= {"emissiveFactor": [1, 1, 1], "emissiveTexture": made.texture([[GREEN, BLACK]]) | {"texCoord": 1}}
    assert quarters(made.cards(material).picture()) == near([[BLACK, GREEN], [RED, (255, 255, 0)]])


def test_emission_is_factor_times_texture_times_strength():
    made, strength = Swatches(), {"KHR_materials_emissive_strength": {"emissiveStrength": 4}}
    glow = {"emissiveFactor": [0.05, 0.05, 0.2], "emissiveTexture": made.texture([[(255, 188, 0)]])}
    made.cards(plain((0, 0, 0, 1), glow | {"extensions": strength}), normal=(0.8, -0.6, 0))
    assert made.middle() == near(srgb(0.2, 0.1, 0))


def test_metal_mirrors_the_studio_in_its_own_colour_where_the_blue_channel_says():
    def halves(normal):
        made = Swatches()
        stated = made.texture([[(0, 25, 255), (0, 25, 0)]])
        made.cards(plain((1, 0.5, 0, 1), metallicFactor=1, metallicRoughnessTexture=stated), normal=normal)
        return made.picture()[20, [18, 22]]

    (lit, _), (metal, paint) = halves(np.add(KEY_LIGHT, (0, 0, 1))), halves((-0.3, -0.3, 1))
    assert lit[0] > 240 and lit[2] < 10
    assert 70 < metal[0] < paint[0] - 50 and metal[0] > metal[1] > metal[2]


def test_the_green_channel_is_roughness():
    made = Swatches()
    stated = made.texture([[(0, 80, 0), (0, 255, 0)]])
    made.cards(plain((0, 0, 0, 1), metallicRoughnessTexture=stated), normal=np.add(KEY_LIGHT, (0, 0, 1)))
    smooth, rough = made.picture()[20, [19, 21], 0]
    assert smooth > 200 > 60 > rough


def test_occlusion_dims_the_surroundings_by_its_strength():
    made = Swatches()
    hidden = made.texture([[(0, 255, 255), (255, 0, 0)]]) | {"strength": 0.75}
    away = (0.45, -0.8, 0.4)  # from the key and the rim
    made.cards(plain(more={"occlusionTexture": hidden}), normal=away)
    same = [Swatches().cards(plain((share, share, share, 1)), normal=away).picture() for share in (0.25, 1)]
    assert made.picture()[20, [10, 30]] == near([same[0][20, 10], same[1][20, 30]], 1)


def test_a_normal_map_is_scaled():
    made = Swatches()
    bumps = made.texture([[(218, 128, 218)]]) | {"scale": 0.5}
    made.cards(plain((0.5, 0.5, 0.5, 1), {"normalTexture": bumps}))
    assert made.middle() == near(Swatches().cards(plain((0.5, 0.5, 0.5, 1)), normal=(0.5, 0, 1)).middle(), 2)


def test_specular_glossiness_shows_its_diffuse_colour_and_is_no_metal():
    old = {"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [0.1, 0.6, 0.2, 1], "glossinessFactor": 0.3}}
    same = plain((0.1, 0.6, 0.2, 1), roughnessFactor=0.7)
    assert Swatches().cards({"extensions": old}).middle() == near(Swatches().cards(same).middle(), 0)


def test_a_lens_does_not_hide_the_eye():
    glass = plain(more={"extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}})
    red, green, _ = Swatches().cards(glass, [0.1]).cards(unlit((1, 0, 0, 1))).middle()
    assert red > 230 and green < 50


@pytest.mark.parametrize(
    ("shift", "toony", "lit"), [(0, 0.9, 1), (-1, 0.9, 0), (-FACING, 0.5, 0.5), (-1, 0, FACING / 2)]
)
def test_mtoon_ramps_from_shade_to_lit_and_ignores_vertex_colours(shift, toony, lit):
    made = Swatches()
    shade = {"shadeColorFactor": [0, 0.5, 1], "shadeMultiplyTexture": made.texture([[GREEN]])}
    made.cards(toon((1, 0, 0, 1), shadingShiftFactor=shift, shadingToonyFactor=toony, **shade), colours=[(0, 0, 0, 1)])
    assert made.middle() == near(srgb(lit, 0.5 * (1 - lit), 0))


def test_mtoons_rim_and_matcap_add_under_their_mask():
    made = Swatches()
    rim = {
        "parametricRimColorFactor": [1, 0, 1],
        "parametricRimFresnelPowerFactor": 2,
        "parametricRimLiftFactor": 0.3,
        "matcapTexture": made.texture([[BLACK, GREEN], [BLACK, BLACK]]),
        "matcapFactor": [1, 0.5, 1],
        "rimMultiplyTexture": made.texture([[(255, 255, 0)]]),
    }
    made.cards(toon((0, 0, 0, 1), shadingShiftFactor=1, **rim), normal=(0.36, 0.48, 0.8))
    assert made.middle() == near(srgb((1 - 0.8 + 0.3) ** 2, 0.5, 0))


@pytest.mark.parametrize(
    ("mode", "width", "mask", "pixels"),
    [
        ("worldCoordinates", 0.3, 255, 6),
        ("screenCoordinates", 0.1, 255, 4),
        ("worldCoordinates", 0.3, 128, 3),
        ("none", 1, 255, 0),
    ],
)
def test_mtoons_outline_is_as_wide_as_stated(mode, width, mask, pixels):
    made = Swatches()
    outline = {"outlineWidthMode": mode, "outlineWidthFactor": width, "outlineColorFactor": [0, 1, 0]}
    outline |= {"outlineLightingMixFactor": 0, "outlineWidthMultiplyTexture": made.texture([[(0, mask, 0)]])}
    row = made.diamond(toon((1, 0, 0, 1), shadingShiftFactor=2, **outline)).picture()[20]
    assert (row == GREEN).all(axis=1).sum() == pytest.approx(2 * pixels, abs=2) and row[20] == near(RED)


def test_vrm_0_has_its_own_ramp_colours_and_upward_v():
    made = Swatches()
    image = made.texture([[WHITE], [BLACK]])["index"]
    properties = {
        "shader": "VRM/MToon",
        "floatProperties": {"_ShadeShift": 0.6, "_ShadeToony": 0.5, "_OutlineWidthMode": 1, "_OutlineWidth": 0.2},
        "vectorProperties": {"_Color": [1, 0, 0, 1], "_ShadeColor": [0, 0.5, 0, 1], "_MainTex": [0, 0.5, 1, 0.5]},
        "textureProperties": {"_MainTex": image},
    }
    made.cards(unlit()).json["extensions"] = {"VRM": {"materialProperties": [properties]}}
    lit = (FACING - 0.6) / (0.8 - 0.6)
    assert made.picture()[30, 20] == near(srgb(lit, 0.214 * (1 - lit), 0))
    assert made.rig().parts[0].material.toon.outline.width == pytest.approx(0.002)


BLENDED = {"alphaMode": "BLEND", "doubleSided": True}
VEILS = [(1, 0, 0, 0.5), (0, 1, 0, 0.5), (0, 0, 1, 0.5)]


def test_veils_of_one_mesh_blend_in_order_from_any_side_and_as_the_head_turns():
    made = Swatches().cards(unlit(more=BLENDED), [0.1, -0.1, 0], colours=VEILS)
    front, behind, turned = (each[20, 20] for each in made.pictures((0, 0), (math.pi, 0), (math.pi, math.pi)))
    assert front == near((128, 32, 64)) and behind == near((32, 128, 64)) and turned == near(front)


def test_a_veil_lies_between_two_of_another_mesh():
    made = Swatches().cards(unlit(more=BLENDED), [0.1, -0.1], colours=VEILS[:2]).cards(unlit(VEILS[2], BLENDED))
    assert made.middle() == near((128, 32, 64))


def test_lashes_show_over_solid_hair_that_comes_later_in_the_file():
    made = Swatches().cards(unlit(VEILS[0], BLENDED), [0.1]).cards(unlit((0, 1, 0, 1), BLENDED))
    assert made.middle() == near((128, 128, 0))


@pytest.mark.parametrize(("writes_depth", "expected"), [(False, (64, 128, 0)), (True, (128, 0, 0))])
def test_mtoons_queue_comes_before_depth_unless_depth_is_written(writes_depth, expected):
    first = toon(
        VEILS[0], BLENDED, renderQueueOffsetNumber=0 if writes_depth else -1, transparentWithZWrite=writes_depth
    )
    assert Swatches().cards(toon(VEILS[1], BLENDED)).cards(first, [0.1]).middle() == near(expected)


def test_many_interleaved_veils_take_few_draws_and_lose_no_triangle():
    depths = np.linspace(0, 1, 400)
    rig = Swatches().cards({}, depths[::2]).cards({}, depths[1::2]).rig()
    order = DepthOrder(rig, [part.triangles for part in rig.parts])
    forward, still = np.array([0, 0, -1], np.float32), np.zeros((5, 3, 4), np.float32)
    assert [sorted(each) for each in order.update(forward, still)] == [list(range(400))] * 2
    assert len(order.runs) <= 48 and sum(count for *_, count in order.runs) == 800
    assert order.update(forward, still) is None


@pytest.mark.parametrize(
    "damage",
    [
        {"emissiveFactor": [1, math.nan, 0]},
        {"emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 9}},
        {"occlusionTexture": {"index": "first"}},
        {"normalTexture": 3},
        {"extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": "much"}}},
    ],
)
def test_bad_data_is_left_out_with_one_warning(damage, caplog):
    material = Swatches().cards(plain((1, 0, 0, 1), damage)).rig().parts[0].material
    assert (material.colour, material.emission, material.textures) == ((1, 0, 0, 1), (0, 0, 0), {})
    assert len(caplog.messages) == 1 and "swatches.glb" in caplog.text and "left out" in caplog.text


def test_an_emission_image_that_cannot_be_decoded_does_not_light_the_whole_surface(caplog):
    made = Swatches()
    made.cards(toon((0, 0, 0, 1), {"emissiveFactor": [1, 1, 1], "emissiveTexture": made.add_texture(b"no picture")}))
    assert made.middle() == near(BLACK) and "a texture is left out" in caplog.text
