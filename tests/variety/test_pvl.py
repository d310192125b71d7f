import json
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from emoticon_app.cli.main import main
from emoticon_app.variety.pvl import Neighbourhood, Pvl, point_for


def noisy(seed, count=60, width=2):
    random = np.random.default_rng(seed)
    points = random.uniform(-1, 1, (count, width))
    return points, (np.linalg.norm(points, axis=1) + random.normal(0, 0.25, count) < 0.8) | (np.arange(count) < 2)


def algorithm_1(sample, points, positive, m, rule):
    """The paper's pseudocode, step by step."""
    negatives = points[~positive]
    kept = sorted(points[positive], key=lambda point: -np.linalg.norm(negatives - point, axis=1).min())[:m]
    yes, no = (sum(np.linalg.norm(point - sample) <= rule.r for point in group) for group in (kept, negatives))
    return yes + no >= rule.k and yes / (yes + no) >= rule.t


@pytest.mark.parametrize("seed", range(3))
def test_the_one_pass_curve_is_algorithm_1_left_out_one_by_one(seed):
    (points, positive), rule = noisy(seed), Neighbourhood(3, 0.5, 0.4)
    for point in Pvl(points, positive, rule).curve[::5]:
        rest = ~np.eye(len(points), dtype=bool)
        accepted = np.array(
            [
                algorithm_1(each, points[kept], positive[kept], point.m, rule)
                for each, kept in zip(points, rest, strict=True)
            ]
        )
        assert (point.precision, point.specificity) == pytest.approx(
            (positive[accepted].mean(), 1 - accepted[~positive].mean())
        )


def test_the_circle_experiment():
    random = np.random.default_rng(0)
    points, probes = random.uniform(-1, 1, (200, 2)), random.uniform(-1, 1, (20_000, 2))
    least = Pvl(points, np.hypot(*points.T) < 0.6, Neighbourhood()).least_m(probes)
    precision, variety = zip(
        *(((np.hypot(*probes[least <= m].T) < 0.6).mean(), (least <= m).mean()) for m in (10, 30, 200)), strict=True
    )
    assert precision[0] > 0.98 and precision[0] > precision[1] > precision[2] and 0.65 < precision[2] < 0.85
    assert 0.08 < variety[0] < variety[1] < variety[2] < 0.45


@given(st.integers(0, 10**6), st.integers(1, 4), st.integers(1, 8), st.floats(0.2, 1.5), st.floats(0.05, 1))
def test_as_m_grows_variety_never_falls_and_specificity_never_rises(seed, width, k, r, t):
    points, positive = noisy(seed, width=width)
    positive[-2:] = False
    curve = Pvl(points, positive, Neighbourhood(k, r, t)).curve
    assert all(b.variety >= a.variety and b.specificity <= a.specificity for a, b in pairwise(curve))


def test_the_search_keeps_the_precision_and_sampling_is_bounded():
    pvl = Pvl(*noisy(0, 200), Neighbourhood())
    chosen = point_for(pvl.curve, 0.85)
    assert chosen.precision >= 0.85 and all(
        each.precision < 0.85 for each in pvl.curve if each.variety > chosen.variety
    )
    assert (pvl.least_m(pvl.draw(chosen.m, 50, np.random.default_rng(0))) <= chosen.m).all()
    assert Pvl(*noisy(0), Neighbourhood(k=99)).draw(1, 5, np.random.default_rng(0)).shape == (5, 2)


@pytest.mark.parametrize("classifier", ["neighbours", "svm", "forest"])
def test_curves_on_human_ratings(shared, tmp_path, monkeypatch, capsys, classifier):
    monkeypatch.setattr("emoticon_app.variety.classifiers._TREES", 10)  # a curve trains a hundred forests
    words = "--label", "TOP", "--target", "Joy", "--features", "AU6,au12,AU14,AU25", "--classifier", classifier
    ratings = shared / "data/ratings/one-rater.csv"
    assert main(["pvl", str(ratings), *words, "--json", "--plot", str(tmp_path / "a.png")]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (
        report["curve"][-1]["precision"] > report["positives"] / report["ratings"]
        and report["curve"][-1]["variety"] > 0
    )
    assert Image.open(tmp_path / "a.png").size == (720, 480)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b,label\n" + "0,1,yes\n" * 9, "rate at least 6 more faces that are not"),
        ("a;b;Label\n" + "0,5;1;no\n" * 9 + "1;1;YES", "rate at least 5 more faces that are yes"),
        ("a,b,label\n0,1,no", "nothing is labelled 'yes'"),
        ("a,b,label\n0,1,no\n1,1,no\n1,nan,yes", "row 4"),
        ("a,b,top\n0,1,no", "--label"),
        ("EmotiCon ratings version 3\na,label\n0,yes", "newer EmotiCon"),
    ],
)
def test_poor_ratings_get_a_message_that_says_what_to_add(tmp_path, capsys, text, cause):
    (tmp_path / "a.csv").write_text(text)
    assert main(["pvl", str(tmp_path / "a.csv"), "--target", "yes"]) == 1 and cause in capsys.readouterr().err
