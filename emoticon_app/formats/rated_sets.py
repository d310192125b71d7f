"""Each character's rated sets: its own where the user has made them, or else the bundled ones."""

import logging
from pathlib import Path

import numpy as np

from emoticon_app.emotion.circumplex import FEELINGS
from emoticon_app.errors import EmoticonError
from emoticon_app.facs.expressions import ExpressionTable
from emoticon_app.files import blaming, bundled, settings_folder
from emoticon_app.formats.ratings_csv import read_ratings
from emoticon_app.variety.pool import Pool, pool_of
from emoticon_app.variety.ratings import Ratings

log = logging.getLogger(__name__)

Pools = tuple[Pool | None, ...]  # one for each emotion


def own_ratings_path(character: str, emotion: str) -> Path:
    return settings_folder() / "ratings" / character.lower() / f"{emotion}.csv"


def bundled_ratings_path(name: str) -> Path:
    return bundled(f"assets/ratings/{name}.csv")


def read_variant_ratings(path: Path, axes: tuple[str, ...]) -> Ratings:
    ratings = read_ratings(path, features=axes)
    if np.abs(ratings.points).max() > 1:
        raise EmoticonError(f"{path}: the axes of a variant run from -1 to 1")
    return ratings


def load_pool(path: Path, emotion: str, axes: tuple[str, ...]) -> Pool:
    ratings = read_variant_ratings(path, axes)
    with blaming(path):
        return pool_of(ratings, emotion)


def load_pools(character: str, table: ExpressionTable) -> Pools:
    """A set of the user's that cannot be used yet gives a warning, and the bundled set plays meanwhile."""
    pools = []
    for emotion in FEELINGS[:-1]:
        axes, pool = tuple(table.feelings[emotion].variants), None
        for path in (own_ratings_path(character, emotion), bundled_ratings_path(emotion)):
            try:
                pool = pool or (load_pool(path, emotion, axes) if axes and path.exists() else None)
            except EmoticonError as error:
                log.warning("%s", error)
        pools.append(pool)
    return tuple(pools)
