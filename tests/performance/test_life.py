import numpy as np
import pytest

from emoticon_app.channels.events import SetDesk
from emoticon_app.channels.names import INDEX, row_of
from emoticon_app.performance.evaluate import evaluate
from emoticon_app.performance.life import Life
from tests.support.engine import run


def blinks(arousal=0, speaking=False):
    life = Life(np.random.default_rng(0))
    return np.array([life.advance(0.5, arousal, (0, 0), speaking)[0] for _ in range(72_000)])


def starts(curve):
    return np.flatnonzero(np.diff((curve > 0.99).astype(int)) > 0)


def test_ten_minutes_of_blinks_are_as_published():
    curve = blinks()
    assert len(starts(curve)) / 10 == pytest.approx(17, abs=2.5)
    assert len(starts(blinks(speaking=True))) / 10 == pytest.approx(26, abs=3)
    assert len(starts(blinks(-1))) < len(starts(curve)) < len(starts(blinks(1)))
    gaps = np.diff(starts(curve))
    assert gaps.std() / gaps.mean() > 0.4
    closing, opening = ((sign * np.diff(curve) > 0).sum() / len(gaps) / 120 for sign in (1, -1))
    assert 0.07 <= closing <= 0.1 and 0.15 <= opening <= 0.25


def test_idle_at_zero_is_perfectly_still(engine):
    run(engine, {0: [SetDesk("idle", 1), SetDesk("joy", 0.5)], 300: [SetDesk("idle", 0)]}, 420)
    assert not np.ptp(run(engine, {}, 600), axis=0).any()


def test_eyes_lead_the_head_follows_and_a_large_shift_blinks(engine, recipe):
    rows = run(engine, {0: [SetDesk("idle", 0.06)], 10: [SetDesk("gaze.x", 1)]}, 200)
    pose = evaluate(rows, recipe)
    eyes, head = np.degrees(pose.gaze[:, 0]), np.degrees(pose.head[:, 0])
    assert eyes[20] > 25 and head[20] < 3 and head[-1] > 10 and eyes[-1] + head[-1] == pytest.approx(30, abs=1)
    assert rows[10:45, INDEX["life.blink"]].max() == 1


def test_look_holds_the_eye_line_and_posture_can_be_turned_off(recipe):
    held = evaluate(row_of({"head.yaw": 0.5, "head.pitch": -0.4, "sadness": 0.5, "look": 1}), recipe)
    assert held.gaze + held.head[:2] == pytest.approx([0, 0], abs=1e-6)
    assert (
        evaluate(row_of({"sadness": 1}), recipe).head[1] < -0.1 and evaluate(row_of({"disgust": 1}), recipe).lean > 0.1
    )
    assert not evaluate(row_of({"sadness": 1, "posture": 0}), recipe).head.any()
