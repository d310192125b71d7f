import shutil
from pathlib import Path

import numpy as np
import pytest

from emoticon_app.formats.native.rated_sets import own_ratings_path
from emoticon_app.formats.native.ratings_csv import read_ratings
from emoticon_app.workspace.character.ratings import RatedSet

V1, V2 = (Path(__file__).parents[1] / "samples" / version for version in ("v1", "v2"))


@pytest.mark.parametrize(("sample", "table"), [(V1, V2), (V2, V1)])
def test_rating_more_loses_no_rating_whatever_ways_the_table_has(home, workspace, sample, table):
    (path := own_ratings_path("ada", "trust")).parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(sample / "ratings.csv", path)
    shutil.copy(table / "expressions.toml", home)
    workspace.show.read_tables()
    before = read_ratings(path)
    rated = RatedSet(workspace.services.user, workspace.console, workspace.show, "trust")
    rated.show_next()
    rated.rate("basic")
    after = read_ratings(path)
    assert after.labels == (*before.labels, "basic") and len(after.features) == 10
    assert np.array_equal(after.points[:-1], before.over(after.features).points)
    assert after.points[-1, [name.startswith("way.") for name in after.features]].any() == (table == V2)
