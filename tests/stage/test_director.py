import json
from contextlib import ExitStack

import numpy as np
import pytest

from emoticon_app.channels.events import Action, Restage
from emoticon_app.channels.targets import check_target, press_of
from emoticon_app.errors import EmoticonError
from emoticon_app.live.cue_staging import staging_in_words, staging_problems
from emoticon_app.live.engine.core import Engine
from emoticon_app.live.ipc.snapshot import SnapshotBoard
from emoticon_app.live.recovery.journals import JournalWriter
from emoticon_app.live.setup import Setup
from emoticon_app.live.show import Show

SHOTS = [{"name": "Close up", "id": "a1", "zoom": 2, "yaw": 170, "move": 0}, {"name": "Behind", "yaw": -170, "move": 2}]
NEXT = Action("cue.next")


def show_of(*cues, **stage):
    return Show(cues=[{"name": "", "sets": "named"} | cue for cue in cues], stage={"shots": SHOTS} | stage)


@pytest.fixture
def notices():
    return []


@pytest.fixture
def start(recipe, notices):
    with ExitStack() as stack:
        journals = stack.enter_context(JournalWriter(notices.append))
        yield lambda show, **more: Engine(Setup(recipe, show, **more), journals, notices.append)


def play(engine, ticks, *events):
    return [engine.tick(events if tick == 0 else ()).staging for tick in range(ticks)]


def test_a_shot_cuts_or_eases_the_shorter_way_round_and_the_engine_stays_awake_for_it(start):
    engine = start(show_of())
    assert play(engine, 1, press_of(check_target("shot.Close-up")))[0].framing[:3] == (170, 0, 2)
    move = play(engine, 240, press_of("shot.behind"))
    steps = np.diff([state.framing.yaw for state in move])
    assert steps.min() > 0 and steps.sum() == pytest.approx(20, abs=0.01) and steps[120] > 20 * max(steps[[0, -1]])
    assert move[-1].framing[:3] == (-170, 0, 1) and engine.tick().level("shot.behind") == 1


def test_a_cue_takes_its_fade_and_panic_lifts_no_blackout(start):
    engine = start(show_of({"light": "noir", "backdrop": "Dusk", "blackout": True, "fade": 0.5}))
    half = play(engine, 30, NEXT)[-1]
    assert (dict(half.lights), dict(half.backdrops)) == ({"studio": 0.5, "noir": 0.5}, {"plain": 0.5, "dusk": 0.5})
    assert half.darkness == 0.5 and play(engine, 60, Action("panic"))[-1].darkness == 1
    (board := SnapshotBoard()).post(now := engine.tick([Action("blackout")]))
    assert board.read() is not now and board.read().staging == now.staging
    assert 0.99 < now.staging.darkness < 1 and not now.level("blackout")


def test_the_lights_come_up_on_a_set_stage_and_back_undoes_what_a_cue_staged(start):
    cues = {"shot": "a1"}, {"blackout": True, "follow": "end"}, {"blackout": False, "light": "neon", "fade": 3}
    engine = start(show_of(*cues, opening={"light": "sunset"}, fade=0.25))
    play(engine, 1, NEXT)
    run = play(engine, 33, NEXT)
    assert run[29].darkness == 1 and run[29].light == "sunset" and run[-1].lights == (("neon", 1),)
    back = play(engine, 1, Action("cue.previous"))[0]
    assert (back.shot, back.light, back.blackout) == ("a1", "sunset", True)


def test_another_engine_starts_where_this_one_was_heading(start, notices):
    engine = start(show := show_of())
    now = play(engine, 5, Restage("shot", "behind"), Restage("light", "Noir"), Action("blackout.on"))[-1]
    again = start(show, start_staging=json.loads(json.dumps(now.stored()))).tick().staging
    assert (again.framing.yaw, again.lights, again.darkness) == (-170, (("noir", 1),), 1) and not notices
    assert start(show, start_staging={"blackout": "maybe"}).tick().staging.darkness == 0 and len(notices) == 1


def test_cues_that_will_not_work_are_listed_and_do_the_rest(start, notices, tmp_path):
    (tmp_path / "torn.png").write_bytes(b"no picture")
    backdrops = [{"name": name, "image": str(tmp_path / f"{name}.png")} for name in ("torn", "lost")]
    cues = (
        {"id": "a", "shot": "gone", "light": "neon"},
        {"id": "b", "backdrop": "lost"},
        {"id": "c", "backdrop": "torn"},
    )
    show = show_of(*cues, {"shot": "Close up", "blackout": False}, backdrops=backdrops)
    problems = staging_problems(show)
    assert list(problems) == ["a", "b", "c"] and "missing" in problems["b"] and "damaged" in problems["c"]
    assert staging_in_words(show.cues[3], show.stage) == "Shot Close up, up from black"
    assert play(start(show), 1, NEXT)[0][:2] == ("portrait", "neon") and "'gone'" in notices[0].text
    with pytest.raises(EmoticonError, match="two shots have the id 'behind'"):
        show.stage.changed(shots=SHOTS + SHOTS[1:])
