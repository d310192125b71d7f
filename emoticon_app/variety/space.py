"""The space of an emotion's variants: details from -1 to 1, and a share of each way to feel it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import VARIANT_AXES, Floats
from emoticon_app.facs.expressions import DETAILS, Expression
from emoticon_app.variety.pvl import Points, Sampler
from emoticon_app.variety.ratings import WAY, Ratings

NO_WAY = -1
# A way is already far from the plain face, so its details go less far.
_DETAIL_OF_A_WAY, _LEAST_SHARE = 0.6, 0.7


def features_of(expression: Expression) -> tuple[str, ...]:
    """The columns of its ratings."""
    return (*(name.strip().lower() for name in expression.variants), *(WAY + name for name in expression.ways))


def details_among(features: Sequence[str]) -> tuple[str, ...]:
    return tuple(name for name in features if not name.startswith(WAY))


def way_columns(features: Sequence[str]) -> list[int]:
    return [column for column, name in enumerate(features) if name.startswith(WAY)]


def leading_way(shares: NDArray[np.floating]) -> NDArray[np.intp]:
    """(..., way) to the one that there is most of, or NO_WAY."""
    return np.where(shares.max(axis=-1) > 0, shares.argmax(axis=-1), NO_WAY)


def scattered(features: Sequence[str], ways: Sequence[int], count: int, random: np.random.Generator) -> Points:
    """Points of each of `ways` in turn: mostly that way, with a tinge of another. An even mix of all would be mush."""
    points, columns = random.uniform(-1, 1, (count, len(features))), np.array(way_columns(features), int)
    points[:, columns] = 0
    leads = np.resize(ways or [NO_WAY], count)
    if len(rows := np.flatnonzero(leads != NO_WAY)):
        shares = random.uniform(_LEAST_SHARE, 1, len(rows))
        points[rows] *= _DETAIL_OF_A_WAY
        points[rows, random.choice(columns, len(rows))] = (1 - shares) * random.random(len(rows))
        points[rows, columns[leads[rows]]] += shares
    return points


def sampler_for(ratings: Ratings) -> Sampler | None:
    """Over the ways that were rated. Without any, the space is a plain box."""
    if not (shares := ratings.points[:, way_columns(ratings.features)]).any():
        return None
    ways = sorted(set(leading_way(shares).tolist()))
    return lambda count, random: scattered(ratings.features, ways, count, random)


def channels_of(features: Sequence[str], points: Points) -> Floats:
    """(point, feature) to the emotion's `variant.` channels."""
    details = len(details_among(features))
    channels = np.zeros((len(points), VARIANT_AXES), np.float32)
    channels[:, :details] = points[:, :details]
    channels[:, DETAILS : DETAILS + len(features) - details] = points[:, details:]
    return channels
