"""Compressed copies of the shared rigs, made by gltfpack and glTF-Transform."""

import io
import subprocess
import sys
from functools import cache

import numpy as np
import pytest
from PIL import Image
from scipy.spatial import KDTree

from emoticon_app.formats.rigs.character import open_character
from tests.formats.test_real_rigs import error_counts, export_pose
from tests.support.faces import weights_of
from tests.support.needs import need

PACKAGES = [
    "gltfpack@0.25",
    "@gltf-transform/core@4",
    "@gltf-transform/extensions@4",
    "draco3dgltf@1",
    "ktx2-encoder@0.5",
]
REWRITE = """
import {NodeIO} from '@gltf-transform/core';
import {ALL_EXTENSIONS, KHRDracoMeshCompression, KHRTextureBasisu} from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import {encodeToKTX2} from 'ktx2-encoder';
const [how, source, target] = process.argv.slice(1);
const io = new NodeIO().registerExtensions(ALL_EXTENSIONS)
  .registerDependencies({'draco3d.encoder': await draco.createEncoderModule()});
const document = await io.read(source);
if (how === 'draco') document.createExtension(KHRDracoMeshCompression).setRequired(true);
else {
  document.createExtension(KHRTextureBasisu).setRequired(true);
  const red = async () =>
    ({width: 8, height: 8, data: Uint8Array.from({length: 256}, (_, at) => at % 4 % 3 ? 0 : 255)});
  for (const each of document.getRoot().listTextures())
    each.setImage(await encodeToKTX2(each.getImage(), {imageDecoder: red, isUASTC: false})).setMimeType('image/ktx2');
}
await io.write(target, document);
"""
FUZZ = """
import logging, random, resource, sys
from pathlib import Path
from emoticon_app.errors import EmoticonError
from emoticon_app.formats.rigs.character import open_character
from emoticon_app.render.morph import Morpher
resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30))
logging.disable()
chance, refused, target = random.Random(0), 0, Path(sys.argv[1])
for source in sys.argv[2:]:
    whole = Path(source).read_bytes()
    digits = [at for at in range(20, 20 + int.from_bytes(whole[12:16], "little")) if whole[at] in b"0123456789"]
    for turn in range(40):
        data = bytearray(whole[: chance.randrange(len(whole))] if turn % 20 == 0 else whole)
        for _ in range(chance.randint(1, 3) * bool(turn % 20)):
            at = chance.choice(digits) if turn % 3 else chance.randrange(len(data))
            data[at] = chance.choice(b"0123456789-e" if turn % 3 else range(256))
        target.write_bytes(data)
        try:
            Morpher(open_character(str(target)).rig)
        except EmoticonError:
            refused += 1
print(refused)
"""


@pytest.fixture(scope="session")
def pack(shared, tmp_path_factory):
    folder = tmp_path_factory.mktemp("packed")
    installed = subprocess.run(
        ["npm", "install", "--prefix", folder, "--no-audit", "--silent", *PACKAGES], capture_output=True
    )
    need(installed.returncode == 0, f"npm could not install {PACKAGES}")

    @cache
    def packed(how, name):
        source, target = shared / "data/rigs" / name, folder / f"{how}-{name.rpartition('/')[2]}.glb"
        meshopt = [folder / "node_modules/.bin/gltfpack", "-cc", "-ke", "-kn", "-i", source, "-o", target]
        subprocess.run(
            meshopt if how == "meshopt" else ["node", "--input-type=module", "-e", REWRITE, how, source, target],
            cwd=folder,
            check=True,
            capture_output=True,
        )
        return target

    return packed


@pytest.mark.parametrize(
    ("how", "name"),
    [
        ("meshopt", "ict-facekit.glb"),
        ("draco", "ict-facekit.glb"),
        ("meshopt", "RobotExpressive.glb"),
        ("draco", "RobotExpressive.glb"),
    ],
)
def test_a_compressed_rig_makes_the_same_face_and_exports_uncompressed(pack, shared, recipe, tmp_path, how, name):
    plain, packed = open_character(str(shared / "data/rigs" / name)), open_character(str(path := pack(how, name)))
    assert how.encode() in path.read_bytes()
    before, after = (each.rig.posed(weights_of(each, recipe, {"surprise": 1})) for each in (plain, packed))
    assert KDTree(before).query(after)[0].max() < 1e-3 * np.ptp(before)
    export_pose(packed, recipe, out := tmp_path / "out.glb")
    assert (
        b"_compression" not in out.read_bytes() and np.diff(error_counts(shared, shared / "data/rigs" / name, out)) <= 0
    )


@pytest.mark.parametrize("has_extra", [True, False])
def test_ktx2_shows_its_picture_or_a_flat_colour_with_a_warning(pack, monkeypatch, caplog, has_extra):
    if not has_extra:
        monkeypatch.setitem(sys.modules, "opengl_basisu", None)
    rig = open_character(str(pack("ktx2", "MorphPrimitivesTest/MorphPrimitivesTest.gltf"))).rig
    red, green, *_ = Image.open(io.BytesIO(rig.parts[0].material.textures["colour"])).getpixel((0, 0))
    assert (red - green > 200, "--extra ktx2" in caplog.text) == (has_extra, not has_extra)


def test_seeded_mutations_give_a_rig_or_a_message_within_memory_and_time(pack, shared, tmp_path):
    need(sys.platform == "linux", "the cap on memory needs Linux")
    sources = [
        shared / "data/rigs/RobotExpressive.glb",
        *(pack(how, "RobotExpressive.glb") for how in ("meshopt", "draco")),
    ]
    result = subprocess.run(
        [sys.executable, "-c", FUZZ, tmp_path / "a.glb", *sources], capture_output=True, text=True, timeout=120
    )
    assert result.returncode == 0, result.stderr[-3000:]
    assert 13 < int(result.stdout) < 114
