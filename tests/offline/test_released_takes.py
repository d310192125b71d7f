"""`released/` holds a take that commit 25c84dc keyed, shifted, scaled, retimed and trimmed, and its exports of it."""

from pathlib import Path

import pytest

from emoticon_app import Take
from emoticon_app.formats.native.take_file import read_take
from tests.support.commands import read_columns

RELEASED = Path(__file__).parent / "released"


@pytest.mark.parametrize(("kind", "fps"), [("channels", 29.97), ("weights", 1.1)])
def test_a_version_1_take_exports_as_it_did_also_once_saved_again(tmp_path, kind, fps):
    Take.open(RELEASED / "edited.emotake").save(tmp_path / "again.emotake")
    expected = read_columns(RELEASED / f"{kind}.csv")
    for source in (RELEASED / "edited.emotake", tmp_path / "again.emotake"):
        Take.open(source).export(tmp_path / "a.csv", fps=fps, format=kind)
        found = read_columns(tmp_path / "a.csv")
        # The head has gained three helper shapes, which come last.
        assert list(found)[: len(expected)] == list(expected) and len(found) == len(expected) + 3 * (kind == "weights")
        assert max(abs(found[name] - values).max() for name, values in expected.items()) < 2e-6


def test_version_1_keys_arrive_as_keys():
    layers = read_take(RELEASED / "edited.emotake").layers
    assert [set(layer.keyed) for layer in layers] == [{"valence"}, {"joy", "head.yaw", "partner.anger"}, set()]
