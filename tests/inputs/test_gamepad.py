"""Simulated gamepads, through the real SDL into the running instrument."""

import json
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from emoticon_app.channels.events import SetDesk
from emoticon_app.cli.main import main
from emoticon_app.errors import EmoticonError
from emoticon_app.inputs.bindings import Binding
from emoticon_app.inputs.controls import Controls
from emoticon_app.inputs.gamepad.source import Gamepads
from emoticon_app.inputs.status import Learned
from emoticon_app.live.ipc.messages import DevicesChanged, Learn, UseSetup
from emoticon_app.live.setup import Setup
from emoticon_app.live.show import Show, read_show, write_show
from tests.support.midi import bench
from tools import gamepad as at

CUES = [{"name": name, "id": name, "sets": "named"} for name in ("one", "two")]


def pads(playing):
    return [each for each in playing.last(DevicesChanged).statuses if each.kind == "gamepad"]


@contextmanager
def plugged_in(**show):
    with bench(show=Show(**show)) as playing:
        playing.until(lambda: playing.instrument._sources.opened(Gamepads))
        assert not pads(playing)
        pad = at.SimulatedGamepad()
        playing.until(lambda: pads(playing))
        playing.pause(0.03)  # SDL takes an axis's first reading for its rest
        yield playing, pad


def heard(playing, act, *arguments):
    """SDL reads states, so one that changes back too soon is never seen."""
    traffic = playing.instrument._sources.opened(Gamepads).traffic
    before = traffic()
    act(*arguments)
    playing.until(lambda: traffic() != before)


def tap(playing, pad, button):
    for down in (True, False):
        heard(playing, pad.button, button, down)


def test_it_plays_as_soon_as_it_is_plugged_in_and_an_unplug_lets_go():
    with plugged_in(cues=CUES, go_guard=10) as (playing, pad):
        playing.tick(SetDesk("valence", -0.25))
        pad.move({at.LEFT_X: 0.2, at.RIGHT_TRIGGER: 1})
        playing.reaches("jaw", 1)
        playing.reaches("valence", -0.25)  # within the dead zone
        pad.move({at.LEFT_X: 0.6, at.LEFT_Y: -0.8, at.RIGHT_X: -1, at.LEFT_TRIGGER: 0.52})
        for channel, value in {"valence": 0.35, "arousal": 0.8, "head.yaw": -1, "blink": 0.5}.items():
            playing.reaches(channel, value)
        tap(playing, pad, at.START)
        tap(playing, pad, at.START)
        assert (playing.snapshot.cue_id, playing.snapshot.go_refusals) == ("one", 1)

        pad.button(at.X, True)
        playing.until(lambda: playing.snapshot.gestures)
        for _ in range(600):
            playing.tick()
        assert playing.snapshot.gestures == ("gesture.laugh",)
        pad.unplug()
        playing.until(lambda: not pads(playing))
        for _ in range(600):
            playing.tick()
        assert not playing.snapshot.gestures
        assert [playing.value(each) for each in ("valence", "jaw")] == pytest.approx([-0.25, 0], abs=1e-3)

        first, second = at.SimulatedGamepad(), at.SimulatedGamepad()
        playing.until(lambda: len({each.name for each in pads(playing) if each.working}) == 2)
        first.move({at.RIGHT_Y: -1})
        second.move({at.RIGHT_X: 1})
        playing.reaches("head.pitch", 1)
        playing.reaches("head.yaw", 1)


def test_it_is_learned_saved_and_ignored(tmp_path):
    with plugged_in(cues=CUES) as (playing, pad):
        name, controls = pads(playing)[0].name, Controls()
        for target, axis, push in (("sadness", at.LEFT_Y, 1), ("cue.id.two", at.RIGHT_TRIGGER, 1), ("anger", None, 0)):
            playing.tick(Learn(target))
            if axis is None:
                tap(playing, pad, at.START)
            else:
                heard(playing, pad.move, {axis: push})
                assert playing.value("arousal") == playing.value("jaw") == 0
                pad.move({axis: 0})
            playing.until(lambda target=target: playing.last(Learned) and playing.last(Learned).target == target)
            controls = controls.with_binding(name, playing.last(Learned).binding)
        assert [each.title for each in controls.of(name).bindings] == ["left stick up-down", "right trigger", "Start"]
        assert not playing.snapshot.cue_id
        write_show(Show(cues=CUES, controls=controls), tmp_path / "a.emoshow")
        playing.tick(UseSetup(Setup(show=read_show(tmp_path / "a.emoshow"))))
        pad.move({at.LEFT_Y: 1, at.RIGHT_TRIGGER: 1})
        pad.button(at.START, True)
        playing.reaches("sadness", 1)
        playing.reaches("anger", 1)
        assert (playing.value("arousal"), playing.value("jaw"), playing.snapshot.cue_id) == (0, 0, "two")

        playing.tick(UseSetup(Setup(show=Show(controls=controls.with_device(name, ignored=True)))))
        pad.move({at.RIGHT_X: 1})
        playing.reaches("sadness", 0)
        playing.reaches("anger", 0)
        assert playing.value("head.yaw") == 0 and [(each.ignored, each.working) for each in pads(playing)] == [(1, 0)]
        playing.tick(UseSetup(Setup()))
        playing.until(lambda: pads(playing)[0].working)
        pad.move({at.RIGHT_X: -1})
        playing.reaches("head.yaw", -1)


def test_the_list_of_devices_names_it_or_its_absence(capsys):
    def listed():
        main(["devices", "--json"])
        return [
            (each["problem"], each["profile"])
            for each in json.loads(capsys.readouterr().out)
            if each["kind"] == "gamepad"
        ]

    assert listed() == [("No gamepad", None)]
    with plugged_in():
        assert listed() == [(None, "gamepad")]


def test_a_control_that_no_gamepad_has_is_refused():
    with pytest.raises(EmoticonError, match="from 0 to 5"):
        Binding(message="axis", target="joy").changed(number=6)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to swallow")
def test_sdl_leaves_sigterm_alone():
    script = "from emoticon_app.inputs.gamepad.sdl import Sdl; import signal; Sdl(); signal.raise_signal(15)"
    assert subprocess.run([sys.executable, "-c", script], timeout=60).returncode == -signal.SIGTERM
