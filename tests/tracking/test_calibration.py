import numpy as np
import pytest

from emoticon_app.channels.events import Action
from emoticon_app.live.engine.core import Engine
from emoticon_app.live.ipc.messages import Alarm
from emoticon_app.live.recovery.journals import JournalWriter
from emoticon_app.live.setup import Setup
from emoticon_app.tracking.calibration import found_in
from emoticon_app.tracking.face import PLACE
from tests.support.tracking import face, shapes_of, watch

RESTING = {"head": (5, 14, 0), "browDownRight": 0.25, "eyeLookDownLeft": 0.4, "eyeLookDownRight": 0.4, "jawOpen": 0.1}


@pytest.fixture
def notices():
    return []


@pytest.fixture
def engine(recipe, notices):
    with JournalWriter(notices.append) as journals:
        yield Engine(Setup(recipe), journals, notices.append)


def test_one_press_makes_the_resting_face_neutral(engine, recipe, notices):
    watch(engine, [face(**RESTING)] * 5)
    shapes = shapes_of(watch(engine, [face(**RESTING)] * 280, [Action("calibrate.neutral")]), recipe)
    assert max(abs(curve[-1]) for curve in shapes.values()) < 1e-3 and np.abs(np.diff(shapes["pitch"])).max() < 0.02
    assert [each.kind for each in notices] == ["livelink_in"]
    level = shapes_of(watch(engine, [face(**RESTING | {"eyeLookDownLeft": 0.1, "jawOpen": 1})])[0], recipe)
    assert (level["eyeLookUpLeft"], level["jawOpen"]) == pytest.approx((0.3, 1), abs=1e-3)


def test_the_routine_stretches_what_was_shown_and_names_what_was_not(engine, recipe, notices):
    acts = {
        "Smile": {"mouthSmileLeft": 0.5, "mouthSmileRight": 0.4},
        "Open": {"jawOpen": 0.6},
        "Close": {"eyeBlinkLeft": 0.7},
    }
    watch(engine, [face(**RESTING)] * 2)
    watch(engine, [face(**RESTING)], [Action("calibrate.range")])
    while prompt := engine.follower.prompt:
        watch(engine, [face(**RESTING | next((act for word, act in acts.items() if word in prompt), {}))])
    assert notices[0].remark.endswith("push your lips out; raise your brows; frown")
    acted = RESTING | acts["Smile"] | {"jawOpen": 0.35, "mouthClose": 0.25, "mouthPucker": 0.2}
    shapes = shapes_of(watch(engine, [face(**acted)] * 40)[-1], recipe)
    names = "mouthSmileLeft", "mouthSmileRight", "jawOpen", "mouthClose", "mouthPucker"
    assert [shapes[name] for name in names] == pytest.approx([1, 1, 0.5, 0.5, 0.2], abs=1e-3)


def test_without_a_face_or_after_a_second_press_nothing_changes(engine, notices):
    watch(engine, [None], [press := Action("calibrate.neutral")])
    watch(engine, [face()])
    watch(engine, [None] * 250, [press])
    watch(engine, [face()])
    watch(engine, [face()] * 250, [press, press])
    assert [type(each) for each in notices] == [Alarm, Alarm] and not engine.follower.prompt


def test_a_video_loses_its_resting_offsets_but_not_a_face_that_is_held():
    faces = np.array([face((30, 0, 0), mouthSmileLeft=0.8, eyeSquintLeft=0.45, eyeSquintRight=0.4)] * 50)
    shown = found_in(faces).applied(faces)[0]
    assert shown[PLACE["mouthSmileLeft"]] > 0.75 and shown[PLACE["eyeSquintLeft"]] < 0.01
    assert shown[PLACE["head.yaw"]] == faces[0, PLACE["head.yaw"]]
