"""The paper's other two classifiers, a linear SVM and a random forest, through scikit-learn."""

from collections.abc import Callable
from typing import Any

import numpy as np

from emoticon_app.extras import missing_extra
from emoticon_app.variety.pvl import VARIETY_SAMPLES, CurvePoint, Flags, Points, Sampler, distances, score

# Each point of the curve trains once a fold, so larger tables get ten folds instead of leave-one-out.
_MOST_LEFT_OUT_SINGLY, _FOLDS, _POINTS, _TREES = 30, 10, 10, 100


def trained_curve(
    name: str, points: Points, positive: Flags, sampler: Sampler, progress: Callable[[float], None]
) -> list[CurvePoint]:
    try:
        from sklearn.ensemble import RandomForestClassifier
        from sklearn.svm import SVC
    except ImportError as error:
        raise missing_extra(f"the {name} classifier", "pvl") from error

    def trained(kept: Flags, m: int) -> Any:
        positives, negatives = points[kept & positive], points[kept & ~positive]
        chosen = positives[np.argsort(-distances(positives, negatives).min(axis=1), kind="stable")[:m]]
        model = SVC(kernel="linear") if name == "svm" else RandomForestClassifier(_TREES, random_state=0)
        return model.fit(np.vstack([chosen, negatives]), [True] * len(chosen) + [False] * len(negatives))

    random = np.random.default_rng(0)
    uniform = sampler(VARIETY_SAMPLES, random)
    count = len(points) if len(points) <= _MOST_LEFT_OUT_SINGLY else _FOLDS
    folds = np.argsort(np.lexsort((random.random(len(points)), positive))) % count
    curve, steps = [], np.unique(np.linspace(1, positive.sum(), _POINTS).round().astype(int)).tolist()
    for done, m in enumerate(steps, 1):
        accepted, shares = np.zeros(len(points), bool), []
        for fold in range(count):
            model = trained(folds != fold, m)
            accepted[folds == fold] = model.predict(points[folds == fold])
            shares.append(model.predict(uniform).mean())
        curve.append(score(m, accepted, positive, float(np.mean(shares))))
        progress(done / len(steps))
    return [point for point in curve if point]
