import json
import zipfile

import numpy as np
import pytest

from emoticon_app.errors import EmoticonError
from emoticon_app.files import replacing
from emoticon_app.formats.journal import Opening, opening_record, read_journal, stretch_record
from emoticon_app.formats.take_file import StoredRecipe, read_take, write_take
from emoticon_app.takes.stretch import joined, stretch_of_channels
from tests.support.faces import rising_take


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
    assert np.array_equal(take.layers[0].values, rising_take(recipe).layers[0].values)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda index: index.update(version=9, novelty=1), "newer EmotiCon"),
        (lambda index: index["layers"][0].update(length=5), "damaged"),
        (lambda index: index["layers"][0].update(channels=["glee"]), "no channel"),
        (lambda index: index.update(layers=[index["layers"][0] | {"length": 2_000_000}] * 900), "limit"),
    ],
)
def test_bad_takes_get_a_message(path, change, message):
    rewrite_index(path, change)
    with pytest.raises(EmoticonError, match=f"a.emotake: .*{message}"):
        read_take(path)


def test_a_flipped_byte_never_gives_wrong_values(path):
    whole, values = path.read_bytes(), read_take(path).layers[0].values
    for place in range(0, len(whole), 7):
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 0x55]) + whole[place + 1 :])
        try:
            assert np.array_equal(read_take(path).layers[0].values, values)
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
        *(stretch_record(stretch_of_channels(["joy"], part[:, None])) for part in np.split(curve, 3)),
    ]
    whole, ends = b"".join(records), np.cumsum([len(record) for record in records])
    for cut in range(len(whole) + 1):
        (tmp_path / "cut").write_bytes(whole[:cut])
        found, kept = read_journal(tmp_path / "cut"), 12 * (ends[1:] <= cut).sum()
        assert np.array_equal(joined(found[1]).curves["joy"], curve[:kept]) if kept else found is None
