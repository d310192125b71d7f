"""python -m tools.ratings [SET...]   Makes the model-labelled sets in assets/ratings. Needs ../shared/tools/judge."""

import sys

import numpy as np
from scipy.stats import qmc

from emoticon_app.channels.names import EMOTIONS, Floats
from emoticon_app.emotion.circumplex import FEELINGS
from emoticon_app.emotion.plutchik import LEVELS
from emoticon_app.facs.pose import UNIT_INDEX, Pose
from emoticon_app.facs.recipe import default_recipe
from emoticon_app.facs.visibility import unit_visibility
from emoticon_app.formats.native.rated_sets import bundled_ratings_path
from emoticon_app.formats.native.ratings_csv import write_ratings
from emoticon_app.formats.rigs.names import bundled_people
from emoticon_app.offline.sampling import variant_channels
from emoticon_app.performance.evaluate import pose_of
from emoticon_app.variety import smile
from emoticon_app.variety.ratings import NONE, Ratings
from emoticon_app.variety.space import channels_of, features_of, scattered
from tools.recogniser import judged

RECIPE = default_recipe()
SAMPLES, SMILES, LEAST_CONFIDENCE = 240, 512, 0.85
# The recogniser has no word for anticipation, so it must only see nothing but what that lies between. It is no judge of
# trust at all: it takes even the plain face for sadness on one head.
SEEN_AS = {"anticipation": ("neutral", "joy", "surprise"), "trust": ()}
# For those two, the least and most of each unit at the basic level.
RULES = {
    "trust": {"au12": (0.3, 0.62), "au5": (0, 0.12), "au25": (0, 0.22), "au1": (0.03, 0.5)},
    "anticipation": {"au2": (0.38, 1), "au5": (0.2, 0.64), "au12": (0.16, 0.48), "au26": (0, 0.09)},
}


def variant_pose(emotion: str, level: float, variant: Floats | None = None) -> Pose:
    worn = {} if variant is None else variant_channels(emotion, variant)
    return pose_of({emotion: level, "variety": 1} | worn, RECIPE)


def intensity(emotion: str, pose: Pose) -> str:
    """The level at which the table's face is about as visible."""
    seen = unit_visibility(pose.units).sum()
    return min(
        LEVELS,
        key=lambda name: abs(unit_visibility(variant_pose(emotion, LEVELS[name]).units).sum() - seen),
    )


def keeps_the_rules(emotion: str, variant: Floats) -> bool:
    units = variant_pose(emotion, LEVELS["basic"], variant).units.mean(axis=1)
    return all(least <= units[UNIT_INDEX[unit]] <= most for unit, (least, most) in RULES.get(emotion, {}).items())


def rate_emotions(emotions: list[str]) -> None:
    sets, shown = {}, []
    for emotion in emotions:
        expression = RECIPE.table.feelings[FEELINGS[EMOTIONS.index(emotion)]]
        features, random = features_of(expression), np.random.default_rng(EMOTIONS.index(emotion))
        points = scattered(features, range(len(expression.ways)), SAMPLES, random)
        poses = [variant_pose(emotion, random.uniform(0.6, 1), each) for each in channels_of(features, points)]
        sets[emotion] = features, points, poses
        shown += poses if SEEN_AS.get(emotion, emotion) else []
    verdicts = iter(judged(shown, bundled_people()) if shown else ())
    for emotion, (features, points, poses) in sets.items():
        names, labels = SEEN_AS.get(emotion, (emotion,)), []
        for variant, pose in zip(channels_of(features, points), poses, strict=True):
            seen = not names or sum(map(next(verdicts).__getitem__, names)) >= LEAST_CONFIDENCE
            labels.append(intensity(emotion, pose) if seen and keeps_the_rules(emotion, variant) else NONE)
        judges = {"face-api's expression recogniser": names, "the rules in tools/ratings.py": emotion in RULES}
        credit = f"Model-labelled by {' and '.join(filter(judges.get, judges))}. No person rated these."
        write_ratings(Ratings(features, points, tuple(labels)), bundled_ratings_path(emotion), credit)
        print(emotion, {label: labels.count(label) for label in set(labels)}, flush=True)


def smile_class(angle: float, extent: float, show: float) -> str:
    """Best at the 13 to 17 degrees and 55 to 62% of Helwig et al. 2017, with more teeth for a wider smile."""
    misses = (
        max(13 - angle, 0) / 8,
        max(angle - 17, 0) / 16,
        max(0.55 - extent, 0) / 0.11,
        (show - 0.8 * (extent - 0.44)) / 0.11,
    )
    return smile.CLASSES[int(np.searchsorted([0.3, 0.55, 0.78], np.exp(-0.5 * np.square(misses).sum())))]


def rate_smiles() -> None:
    points = qmc.scale(qmc.Sobol(3, seed=0).random(SMILES), *smile.RANGES)
    ratings = Ratings(smile.FEATURES, points, tuple(smile_class(*point) for point in points))
    write_ratings(
        ratings, bundled_ratings_path("smile"), "Model-labelled by the rule in tools/ratings.py. No person rated these."
    )


if __name__ == "__main__":
    names = sys.argv[1:] or [*EMOTIONS, "smile"]
    if "smile" in names:
        rate_smiles()
    if emotions := [name for name in names if name != "smile"]:
        rate_emotions(emotions)
