import json
import os
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest

from emoticon_app.errors import EmoticonError
from emoticon_app.formats.native.journal import Opening, chunk_record, opening_record, read_journal
from emoticon_app.formats.native.take_file import read_take, write_take
from emoticon_app.formats.native.take_schema import StoredRecipe
from emoticon_app.saving import replacing
from emoticon_app.takes.chunks import chunk_of_channels, joined
from emoticon_app.takes.mix import mix
from tests.support.faces import rising_take
from tests.support.takes import values_of

SAMPLES = Path(__file__).parents[1] / "samples"
LONG_CURVE = {"channel": "joy", "kind": "samples", "count": 2_000_000}


@pytest.fixture
def path(tmp_path, recipe):
    write_take(rising_take(recipe), tmp_path / "a.emotake")
    return tmp_path / "a.emotake"


def rewrite_index(path, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    change(index := json.loads(members["take.json"]))
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in (members | {"take.json": json.dumps(index)}).items():
            archive.writestr(name, data)


def test_a_take_comes_back_whole(path, recipe):
    take = read_take(path)
    assert take.recipe == recipe and take.channels == ("joy",)
    assert np.array_equal(values_of(take.layers[0]), values_of(rising_take(recipe).layers[0]))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda index: index.update(version=9, novelty=1), "newer EmotiCon"),
        (lambda index: index["layers"][0]["curves"][0].update(count=5), "damaged"),
        (lambda index: index["layers"][0]["curves"][0].update(channel="glee"), "no channel"),
        (lambda index: index.update(layers=[index["layers"][0] | {"curves": [LONG_CURVE]}] * 900), "limit"),
    ],
)
def test_bad_takes_get_a_message(path, change, message):
    rewrite_index(path, change)
    with pytest.raises(EmoticonError, match=f"a.emotake: .*{message}"):
        read_take(path)


def fields_of(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        if key != "recipe":
            yield node, key
            if isinstance(node[key], dict | list):
                yield from fields_of(node[key])


@pytest.mark.parametrize("version", ["v1", "v2"])
def test_a_take_with_any_wrong_field_plays_or_gets_one_line(tmp_path, version):
    random, path, refused = np.random.default_rng(0), tmp_path / "a.emotake", 0
    wrong = [None, -1, 0, 1, 7, 10**6, 10**30, 0.5, "", "keys", "samples", "layers/1", "a\0", [], [0, 0], [999], {}]

    def spoil(index):
        fields = list(fields_of(index))
        node, key = fields[random.integers(len(fields))]
        node[key] = wrong[random.integers(len(wrong))]

    for _ in range(80):
        rewrite_index(shutil.copy(SAMPLES / version / "take.emotake", path), spoil)
        try:
            take = read_take(path)
        except EmoticonError as error:
            refused += 1
            assert str(error).startswith(f"{path}: ") and "\n" not in str(error)
        else:
            assert np.isfinite(mix(take.audible, [0, 40.5, 215, take.length], take.layout)).all()
    assert 20 < refused < 80


@pytest.mark.parametrize(
    "change",
    [
        lambda index: index["layers"][1]["clips"][0].update(source=1),
        lambda index: index["sources"][0]["layers"][0].update(clips=index["layers"][1]["clips"]),
        lambda index: index["layers"][0]["curves"].reverse(),
        lambda index: index.update(rig="a\0b"),
        lambda index: index.update(rate="0"),
    ],
)
def test_damaged_clips_keys_and_choices_are_refused(tmp_path, change):
    rewrite_index(path := shutil.copy(SAMPLES / "v2/take.emotake", tmp_path / "a.emotake"), change)
    with pytest.raises(EmoticonError, match=r"a\.emotake: "):
        read_take(path)


def test_a_flipped_byte_never_gives_wrong_values(path):
    whole, values = path.read_bytes(), values_of(read_take(path).layers[0])
    for place in range(0, len(whole), 7):
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 0x55]) + whole[place + 1 :])
        try:
            assert np.array_equal(values_of(read_take(path).layers[0]), values)
        except EmoticonError as error:
            assert "a.emotake" in str(error)


def test_a_failed_save_leaves_the_old_file(path):
    before = path.read_bytes()
    with pytest.raises(EmoticonError, match="No space"), replacing(path) as file:
        file.write(b"half")
        raise OSError(28, "No space left on device")
    assert path.read_bytes() == before and list(path.parent.iterdir()) == [path]


def test_a_journal_cut_at_any_byte_keeps_every_whole_stretch(tmp_path, recipe):
    curve = np.linspace(0, 1, 36, dtype=np.float32)
    records = [
        opening_record(Opening(recipe=StoredRecipe.of(recipe))),
        *(chunk_record(chunk_of_channels(["joy"], part[:, None])) for part in np.split(curve, 3)),
    ]
    whole, ends = b"".join(records), np.cumsum([len(record) for record in records])
    (tmp_path / "cut").write_bytes(whole)
    # The recipe is nearly all of the file, and one cut in the middle of it is like the next.
    for cut in reversed([*range(100), *range(100, ends[0] - 100, 37), *range(ends[0] - 100, len(whole) + 1)]):
        os.truncate(tmp_path / "cut", cut)
        found, kept = read_journal(tmp_path / "cut"), 12 * (ends[1:] <= cut).sum()
        assert np.array_equal(joined(found[1]).samples("joy"), curve[:kept]) if kept else found is None
