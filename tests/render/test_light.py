from dataclasses import replace

import numpy as np
import pytest

from emoticon_app.formats.rigs.character import open_character
from emoticon_app.performance.staging.moods import MOODS, USUAL_MOOD
from emoticon_app.render.camera import Camera
from emoticon_app.render.casters import casting_triangles
from emoticon_app.render.headless import Studio
from emoticon_app.render.quality import QUALITIES
from emoticon_app.render.scene import CLEAR, Dressing
from emoticon_app.render.sheets import Sheet
from emoticon_app.rig.structure.model import RigPose
from emoticon_app.rig.structure.skeleton import STILL, rotation
from tests.support.faces import figure
from tests.support.swatches import CORNERS, Swatches

pytestmark = pytest.mark.usefixtures("opengl")

SIDE, BLACK = 100, (0, 0, 0, 1)
MATT = {"pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.5, 0.5, 1], "metallicFactor": 0}}


def drawn(studio, rig_pose, backdrop=BLACK, **dressing):
    with studio.context:
        target = studio._target
        studio._scene.draw(target, [rig_pose], studio.camera, studio.quality, backdrop, dressing=Dressing(**dressing))
        return np.frombuffer(target.read(components=4), np.uint8).reshape(*target.size[::-1], 4)[::-1].astype(int)


def tile_before_a_wall(wall=MATT):
    """The tile is half a unit in front, and only it turns with the head."""
    columns = {"POSITION": np.column_stack([CORNERS * (0.3, -0.3) + (-0.15, 0.15), [0.5] * 4])}
    columns["NORMAL"] = np.tile((0, 0, 1), (4, 1))
    rig = Swatches().cards(wall).mesh(MATT, columns, np.array([[0, 1, 2], [0, 2, 3]])).rig()
    weights = np.outer(rig.positions[:, 2] > 0.4, np.eye(5)[1]).astype(np.float32)
    skeleton = replace(rig.skeleton, weights=weights, pivots=np.zeros((5, 3), np.float32), shouldered=None)
    return replace(rig, skeleton=skeleton, framing=(np.zeros(3, np.float32), 2.6))


@pytest.mark.parametrize(("mood", "yaw"), [(None, 0), (None, -0.5), ("moonlight", 0), ("footlights", 0)])
def test_a_soft_shadow_falls_away_from_the_key_and_follows_the_head(mood, yaw):
    turns, key = STILL.copy(), np.array(MOODS[mood or USUAL_MOOD].key)
    turns[1] = rotation(*np.float32([yaw, 0, 0]))
    tile = turns[1] @ (0, 0, 0.5)
    x, y, _ = (tile - key * tile[2] / key[2]) * SIDE / 2
    with Studio([tile_before_a_wall()], (SIDE, SIDE), QUALITIES["low"]) as studio:
        studio.camera = Camera((0, 0, 0), 2)
        picture = drawn(studio, RigPose(np.zeros(2, np.float32), turns), light=MOODS.get(mood))
    row, middle = picture[round(SIDE / 2 - y), :, :3].max(axis=1), round(SIDE / 2 + x)
    dark, lit = row[middle], min(row[middle - 18], row[middle + 18])
    assert dark < 0.7 * lit and ((row > dark + 5) & (row < lit - 10)).sum() >= 4


def test_no_shadow_falls_on_what_is_unlit():
    with Studio([tile_before_a_wall(MATT | {"extensions": {"KHR_materials_unlit": {}}})], (SIDE, SIDE)) as studio:
        studio.camera = Camera((0, 0, 0), 2)
        assert np.ptp(drawn(studio, RigPose(np.zeros(2, np.float32), STILL))[62:95, 5:95, :3]) == 0


def test_the_stand_in_is_coarse_and_leaves_out_veils(head):
    assert 1000 < len(casting_triangles(head.rig)) < sum(len(part.triangles) for part in head.rig.parts) / 4
    assert not len(casting_triangles(Swatches().cards({"alphaMode": "BLEND"}).rig()))


def test_pale_skin_keeps_its_hue_unclipped_and_a_fade_from_the_studio_starts_where_it_is(head, recipe):
    pose, studio_light = figure(head, recipe, {}), MOODS[USUAL_MOOD]
    with Studio([head.rig], (SIDE, SIDE), QUALITIES["low"]) as studio:
        usual, as_a_mood = drawn(studio, pose), drawn(studio, pose, light=studio_light)
        glaring = drawn(studio, pose, light=studio_light._replace(key_colour=(3.6, 3.3, 2.9)))
    assert np.abs(usual - as_a_mood).max() <= 2
    red, _, blue, _ = np.median(glaring[56:64, 40:46], axis=(0, 1))
    assert blue + 15 < red < 254


@pytest.mark.parametrize("quality", ["low", "medium"])
def test_a_chosen_backdrop_is_untouched_and_the_usual_one_has_depth(head, recipe, quality):
    pose, red, blue = figure(head, recipe, {}), (200, 10, 30, 255), (5, 60, 220, 255)
    with Studio([head.rig], (2 * SIDE, SIDE // 2), QUALITIES[quality]) as studio:
        usual = drawn(studio, pose, None)
        assert np.ptp(usual[:, :80, 2]) > 15 and (usual[..., 3] == 255).all()
        for colour in (red, blue):
            picture = drawn(studio, pose, CLEAR, sheets=((Sheet((1, 1), bytes(colour)), 1.0),))
            assert (picture[:, :50] == colour).all()
            assert np.array_equal(picture[22:28, 97:103], usual[22:28, 97:103])
        assert (drawn(studio, pose, (0, 1, 0, 1))[:, :50] == (0, 255, 0, 255)).all()
        assert not drawn(studio, pose, CLEAR)[:, :50].any()


def test_no_shadow_is_cast_by_a_triangle_that_joins_a_collar_to_the_neck():
    rig = open_character("kofi").rig
    on_skin = np.isin(casting_triangles(rig), rig.parts[0].triangles)
    assert on_skin.all(axis=1).any() and (on_skin.all(axis=1) == on_skin.any(axis=1)).all()
