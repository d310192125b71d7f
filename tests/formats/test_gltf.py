import json
import random
import shutil

import numpy as np
import pytest

from emoticon_app.errors import EmoticonError
from emoticon_app.formats.rigs.character import open_character


@pytest.fixture
def simple(shared, tmp_path):
    """Rewrites a small glTF through a function that changes its JSON."""
    shutil.copytree(shared / "data/rigs/SimpleMorph", tmp_path / "rig", copy_function=shutil.copyfile)
    path = tmp_path / "rig/SimpleMorph.gltf"
    original = path.read_text()

    def changed(change):
        change(content := json.loads(original))
        path.write_text(json.dumps(content))
        return str(path)

    return changed


def test_the_scanned_head(scanned):
    assert (len(scanned.rig.positions), len(scanned.rig.shapes), len(scanned.rig.parts)) == (24143, 55, 4)


def test_default_weights_and_node_transforms(simple):
    plain = open_character(simple(lambda _: None))
    assert plain.mapping.least.tolist() == [0.5, 0.5]
    quarter_turn = {"rotation": [0, 0, 0.5**0.5, 0.5**0.5], "scale": [2, 2, 2], "translation": [0, 0, 5]}
    moved = open_character(simple(lambda content: content["nodes"][0].update(quarter_turn)))
    x, y, z = plain.rig.posed([1, 0.3]).T
    assert moved.rig.posed([1, 0.3]) == pytest.approx(np.column_stack([-2 * y, 2 * x, 2 * z + 5]), abs=1e-6)


def test_names_from_accessors(shared):
    assert "thin" in open_character(str(shared / "data/rigs/AnimatedMorphCube/AnimatedMorphCube.gltf")).mapping.names


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda c: c["nodes"][0].update(children=[0]), "its own ancestor"),
        (lambda c: c.update(extensionsRequired=["EXT_unknown"]), "needs EXT_unknown"),
        (lambda c: c["buffers"][0].update(uri="gone.bin"), "gone.bin"),
        (lambda c: c["buffers"][0].update(uri="../outside.bin"), "its own folder"),
        (lambda c: c["bufferViews"][1].update(byteLength=10**6), "cut short"),
        (lambda c: c["accessors"][1].update(count=10**9), "the limit is"),
        (lambda c: c["meshes"][0]["primitives"][0].pop("targets"), "no blendshapes"),
    ],
)
def test_bad_files_get_a_message(simple, change, message):
    with pytest.raises(EmoticonError, match=f"SimpleMorph.gltf: .*{message}"):
        open_character(simple(change))


def test_seeded_damage_gives_a_rig_or_a_message(simple):
    def slots(value):
        for key in range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ():
            yield value, key
            yield from slots(value[key])

    chance, refused = random.Random(1), 0

    def damage(content):
        owner, key = chance.choice(list(slots(content)))
        owner[key] = chance.choice([-1, 0, 7, 2**40, 1.5, None, "x", [], {}, float("nan")])

    for _ in range(400):
        try:
            assert np.isfinite(open_character(simple(damage)).rig.positions).all()
        except EmoticonError:
            refused += 1
    assert 50 < refused < 400
