"""How far apart variants are, and whether PVL's are named right more often than jitter's at the same spread."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import brentq
from scipy.stats import binomtest

from emoticon_app.channels.names import EMOTIONS, VARIANT_AXES, Floats
from emoticon_app.emotion.circumplex import FEELINGS
from emoticon_app.facs.expressions import DETAILS
from emoticon_app.facs.pose import Pose
from emoticon_app.facs.visibility import unit_visibility
from emoticon_app.files import bundled
from emoticon_app.formats.native.rated_sets import bundled_ratings_path, load_pool, load_pools
from emoticon_app.variety.pool import Pool, size_for
from emoticon_app.variety.space import channels_of, features_of, scattered
from tools.ratings import RECIPE, RULES, variant_pose
from tools.recogniser import judged

LEVEL, VARIETY = 0.8, 0.6
# No rating was made on these, and no way was shaped on them.
OTHER_HEADS = [str(bundled(f"../shared/data/rigs/{name}.glb")) for name in ("ict-facekit", "valid_AIAN_F_1_Casual")]


def face_spread(poses: Sequence[Pose]) -> float:
    """The root of the summed variance of the units' visibility."""
    return float(np.sqrt(unit_visibility(np.array([pose.units for pose in poses])).var(axis=0).mean(axis=1).sum()))


def head_spread(poses: Sequence[Pose]) -> float:
    return float(np.degrees(np.sqrt(np.var([pose.head for pose in poses], axis=0).sum())))


def drawn(emotion: str, pool: Pool, variety: float, count: int, random: np.random.Generator) -> list[Pose]:
    return [variant_pose(emotion, LEVEL, size_for(variety) * pool.draw(variety, random)) for _ in range(count)]


def spreads() -> dict[str, float]:
    figures, random = {}, np.random.default_rng(2024)
    for emotion, pool in zip(FEELINGS, load_pools("", RECIPE.table), strict=False):
        details = tuple(RECIPE.table.feelings[emotion].variants)
        without = load_pool(bundled_ratings_path(f"without-ways/{emotion}"), emotion, details)
        assert pool
        for variety in (0.3, 0.6, 1):
            poses, name = drawn(emotion, pool, variety, 300, random), f"{emotion}_{variety}"
            figures[f"{name}_face"], figures[f"{name}_head_deg"] = face_spread(poses), head_spread(poses)
            figures[f"{name}_face_no_ways"] = face_spread(drawn(emotion, without, variety, 300, random))
    return figures


def _as_wide_as(poses: Sequence[Pose], jittered: Callable[[float], Floats]) -> list[Pose]:
    """Jittered faces on the same heads and eyes, scaled until they are as far apart."""

    def scaled(scale: float) -> list[Pose]:
        faces = RECIPE.expressions.limited(np.clip(jittered(scale), 0, 1))
        return [replace(pose, units=face, unspoken=face) for pose, face in zip(poses, faces, strict=True)]

    return scaled(brentq(lambda scale: face_spread(scaled(scale)) - face_spread(poses), 0, 20))


def _rivals(emotion: str, pool: Pool, count: int, random: np.random.Generator) -> dict[str, list[Pose]]:
    expression = RECIPE.table.feelings[FEELINGS[EMOTIONS.index(emotion)]]
    features, poses = features_of(expression), drawn(emotion, pool, VARIETY, count, random)
    unfiltered = channels_of(features, scattered(features, range(len(expression.ways)), count, random))
    feelings = np.tile(np.array([LEVEL * (each == emotion) for each in FEELINGS], np.float32), (count, 1))
    details = np.zeros((count, len(EMOTIONS), VARIANT_AXES), np.float32)
    details[..., :DETAILS] = random.uniform(-1, 1, (count, 1, DETAILS))
    plain = RECIPE.expressions.units(feelings)
    noise = random.normal(size=(*plain.shape[:2], 1)).astype(np.float32)
    return {
        "pvl": poses,
        "ways_unfiltered": [variant_pose(emotion, LEVEL, each) for each in unfiltered],
        "detail_jitter": _as_wide_as(poses, lambda scale: RECIPE.expressions.units(feelings, scale * details)),
        "unit_jitter": _as_wide_as(poses, lambda scale: plain + scale * noise),
    }


def comparison(heads: Sequence[str], count: int) -> dict[str, float]:
    """With `count` faces of each emotion from each rival."""
    figures, random = dict[str, float](), np.random.default_rng(2025)
    trials: list[tuple[str, str, Pose]] = []
    for emotion, pool in zip(EMOTIONS, load_pools("", RECIPE.table), strict=True):
        if pool and emotion not in RULES:
            trials += [("plain", emotion, variant_pose(emotion, LEVEL))] * len(heads)
            for rival, poses in _rivals(emotion, pool, count, random).items():
                figures[f"{emotion}_{rival}_spread"] = face_spread(poses)
                trials += [(rival, emotion, pose) for pose in poses]
    named: dict[str, list[bool]] = {}
    for (rival, emotion, _), seen in zip(trials, judged([pose for *_, pose in trials], heads), strict=True):
        for name in (f"{emotion}_{rival}", rival):
            named.setdefault(name, []).append(max(seen, key=seen.__getitem__) == emotion)
    figures |= {f"{name}_named": sum(hits) for name, hits in named.items()}
    for rival in dict.fromkeys(rival for rival, *_ in trials):
        interval = binomtest(sum(named[rival]), len(named[rival])).proportion_ci(method="wilson")
        figures |= {f"{rival}_of": len(named[rival]), f"{rival}_low": interval.low, f"{rival}_high": interval.high}
    return figures
