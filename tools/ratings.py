"""python -m tools.ratings [SET...]   Makes the model-labelled sets in assets/ratings. Needs ../shared/tools/judge."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from scipy.stats import qmc

from emoticon_app.channels.names import EMOTIONS, row_of
from emoticon_app.emotion.circumplex import FEELINGS
from emoticon_app.emotion.plutchik import LEVELS
from emoticon_app.facs.pose import Pose, named_units
from emoticon_app.facs.recipe import default_recipe
from emoticon_app.facs.visibility import unit_visibility
from emoticon_app.files import bundled
from emoticon_app.formats.character import bundled_rigs, open_character
from emoticon_app.formats.rated_sets import bundled_ratings_path
from emoticon_app.formats.ratings_csv import write_ratings
from emoticon_app.performance.evaluate import evaluate
from emoticon_app.render.headless import Studio
from emoticon_app.rig.retarget import figure_of
from emoticon_app.variety import smile
from emoticon_app.variety.pvl import Points
from emoticon_app.variety.ratings import NONE, Ratings

RECIPE = default_recipe()
SAMPLES, SMILES, LEAST_CONFIDENCE = 256, 512, 0.85
# For the two emotions that no recogniser names: the least and most of each unit at the basic level.
RULES = {
    "trust": {"au12": (0.24, 0.66), "au43": (0, 0.2), "au5": (0, 0.12), "au25": (0, 0.22), "au1": (0.03, 0.5)},
    "anticipation": {"au2": (0.38, 1), "au5": (0.2, 0.64), "au12": (0.1, 0.52), "au26": (0, 0.09)},
}


def variant_pose(emotion: str, level: float, point: Points) -> Pose:
    axes = {f"variant.{emotion}.{axis}": float(value) for axis, value in enumerate(point, 1)}
    return evaluate(row_of({emotion: level, "variety": 1} | axes), RECIPE)


def judged(poses: Sequence[Pose], side: int = 384) -> list[Mapping[str, float]]:
    """The recogniser's probabilities for each pose, shown on the bundled heads in turn."""
    rigs = bundled_rigs()
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.png") for number in range(len(poses))]
        for first, character in enumerate(map(open_character, rigs)):
            with Studio([character.rig], (side, side), None) as studio:
                for pose, path in list(zip(poses, paths, strict=True))[first :: len(rigs)]:
                    studio.picture([figure_of(pose, character.mapping)]).save(path, compress_level=1)
        judge = bundled("../shared/tools/judge")
        lines = subprocess.run(["bash", judge, *paths], capture_output=True, text=True, check=True).stdout
    return [json.loads(line)["probs"] for line in lines.splitlines()]


def intensity(emotion: str, pose: Pose) -> str:
    """The level at which the table's face is about as visible."""
    seen = unit_visibility(pose.units).sum()
    return min(
        LEVELS,
        key=lambda name: abs(unit_visibility(variant_pose(emotion, LEVELS[name], np.zeros(0)).units).sum() - seen),
    )


def keeps_the_rules(emotion: str, point: Points) -> bool:
    units = named_units(
        np.repeat(variant_pose(emotion, LEVELS["basic"], point).units.mean(axis=1, keepdims=True), 2, 1)
    )
    return all(least <= units.get(unit, 0) <= most for unit, (least, most) in RULES[emotion].items())


def rate_emotion(emotion: str) -> None:
    axes = tuple(RECIPE.table.feelings[FEELINGS[EMOTIONS.index(emotion)]].variants)
    samples = qmc.Sobol(len(axes) + 1, seed=EMOTIONS.index(emotion)).random(SAMPLES)
    points, levels = 2 * samples[:, 1:] - 1, 0.6 + 0.4 * samples[:, 0]
    poses = [variant_pose(emotion, level, point) for level, point in zip(levels, points, strict=True)]
    if emotion in RULES:
        named, method = [keeps_the_rules(emotion, point) for point in points], "by the rules in tools/ratings.py"
    else:
        named, method = (
            [each[emotion] >= LEAST_CONFIDENCE for each in judged(poses)],
            "by face-api's expression recogniser",
        )
    labels = tuple(intensity(emotion, pose) if yes else NONE for pose, yes in zip(poses, named, strict=True))
    write_ratings(
        Ratings(axes, points, labels), bundled_ratings_path(emotion), f"Model-labelled {method}. No person rated these."
    )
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
    for name in sys.argv[1:] or (*EMOTIONS, "smile"):
        rate_smiles() if name == "smile" else rate_emotion(name)
