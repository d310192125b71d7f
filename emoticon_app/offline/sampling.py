"""Variants and smiles drawn for still faces."""

from collections.abc import Mapping

import numpy as np

from emoticon_app.channels.names import EMOTIONS, Floats
from emoticon_app.facs.recipe import Recipe
from emoticon_app.formats.native.rated_sets import bundled_ratings_path, load_pools
from emoticon_app.formats.native.ratings_csv import read_ratings
from emoticon_app.formats.rigs.character import Character
from emoticon_app.performance.evaluate import pose_of
from emoticon_app.variety import smile
from emoticon_app.variety.pool import size_for
from emoticon_app.variety.pvl import Neighbourhood, Pvl, point_for


def variant_channels(emotion: str, variant: Floats) -> dict[str, float]:
    return {f"variant.{emotion}.{axis}": value for axis, value in enumerate(variant.tolist(), 1)}


def drawn_variants(
    values: Mapping[str, float], character: str, recipe: Recipe, random: np.random.Generator
) -> dict[str, float]:
    drawn: dict[str, float] = {}
    if variety := values.get("variety"):
        pools = load_pools(character, recipe.table)
        for emotion, level, pool in zip(EMOTIONS, pose_of(values, recipe).emotions, pools, strict=False):
            if level and pool:
                drawn |= variant_channels(emotion, pool.draw(variety, random) * size_for(variety))
    return drawn


def smile_pvl(kind: str) -> Pvl:
    ratings = read_ratings(bundled_ratings_path("smile"), features=smile.FEATURES)
    return Pvl(ratings.scaled(), ratings.are(kind), Neighbourhood())


def drawn_smiles(
    character: Character, recipe: Recipe, kind: str, precision: float, count: int, random: np.random.Generator
) -> list[dict[str, float]]:
    """The paper's whole road: a class, to points of its facial space, to this rig's action units."""
    pvl, mouth = smile_pvl(kind), smile.Mouth(character.rig, character.mapping, recipe.expressions)
    low, high = smile.RANGES
    points = pvl.draw(point_for(pvl.curve, precision).m, count, random)
    return [mouth.solve(low + (high - low) * (point + 1) / 2) for point in points]
