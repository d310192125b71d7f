"""Each character's rated sets: its own where the user has made them, or else the bundled ones."""

import logging
from pathlib import Path

import numpy as np

from emoticon_app.emotion.circumplex import FEELINGS
from emoticon_app.errors import EmoticonError
from emoticon_app.facs.expressions import ExpressionTable
from emoticon_app.files import blaming, bundled, settings_folder
from emoticon_app.formats.native.ratings_csv import read_ratings
from emoticon_app.variety.pool import Pool, pool_of
from emoticon_app.variety.ratings import WAY, Ratings
from emoticon_app.variety.space import details_among, features_of, way_columns

log = logging.getLogger(__name__)

Pools = tuple[Pool | None, ...]  # one for each emotion


def own_ratings_path(character: str, emotion: str) -> Path:
    return settings_folder() / "ratings" / character.lower() / f"{emotion}.csv"


def bundled_ratings_path(name: str) -> Path:
    return bundled(f"assets/ratings/{name}.csv")


def bundled_sets(emotion: str, features: tuple[str, ...]) -> list[Path]:
    """The best first. Faces that were rated in some way say nothing about a table that has no ways."""
    without_ways = bundled_ratings_path(f"without-ways/{emotion}")
    return [bundled_ratings_path(emotion), without_ways] if way_columns(features) else [without_ways]


def read_variant_ratings(path: Path, features: tuple[str, ...]) -> Ratings:
    """With every way that the file has, whether the table has it or not."""
    ratings = read_ratings(path, features=details_among(features), with_ways=True)
    if np.abs(ratings.points).max() > 1:
        raise EmoticonError(f"{path}: the axes of a variant run from -1 to 1")
    return ratings


def load_pool(path: Path, emotion: str, features: tuple[str, ...]) -> Pool:
    ratings = read_variant_ratings(path, features)
    with blaming(path):
        if not (usable := ratings.over(features)).labels:
            lacking = next(name for name in ratings.features if name.startswith(WAY) and name not in features)
            raise EmoticonError(f"it rates ways that the expression table does not give {emotion}, such as {lacking}")
        return pool_of(usable, emotion)


def load_pools(character: str, table: ExpressionTable) -> Pools:
    """A set of the user's that cannot be used yet gives a warning, and the bundled set plays meanwhile."""
    pools = []
    for emotion in FEELINGS[:-1]:
        features, pool = features_of(table.feelings[emotion]), None
        for path in (own_ratings_path(character, emotion), *bundled_sets(emotion, features)):
            try:
                pool = pool or (load_pool(path, emotion, features) if features and path.exists() else None)
            except EmoticonError as error:
                log.warning("%s", error)
        pools.append(pool)
    return tuple(pools)
