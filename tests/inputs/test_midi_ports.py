"""When ports are opened, closed and left alone, with a simulated MIDI library."""

import json
import sys
from contextlib import closing

import pytest

from emoticon_app.channels.events import Contribute
from emoticon_app.cli import devices
from emoticon_app.cli.arguments import parse
from emoticon_app.inputs.bindings import Binding
from emoticon_app.inputs.controls import Controls
from emoticon_app.inputs.midi import MidiInputs, MidiSettings
from emoticon_app.inputs.profiles import load_profiles
from emoticon_app.live.show import Show, working_path, write_show
from emoticon_app.sources.outlet import Outlet
from tests.support.rtmidi import SimulatedRtMidi

MIXER = "nanoKONTROL2"


@pytest.fixture
def library(monkeypatch):
    monkeypatch.setitem(sys.modules, "rtmidi", simulated := SimulatedRtMidi())
    return simulated


def started(controls=None):
    return closing(MidiInputs(MidiSettings(load_profiles(), controls or Controls()), Outlet()))


def ignoring(name):
    return Controls().with_device(name, ignored=True)


def run(midi, seconds):
    for now in seconds:
        midi.poll(now)
    return [event.values for event in midi.outlet.drain() if isinstance(event, Contribute)]


@pytest.mark.parametrize("others", [[], ["Organ"]], ids=["the last device", "one of two"])
def test_a_port_that_fails_to_close_is_never_touched_again(library, others):
    for name in ("Piano", *others):
        library.plug(name)
    with started() as midi:
        (first,) = library.holders("Piano")
        first.queue.append([0x90, 60, 127])
        assert run(midi, [1])[-1] == {"joy": 1}
        library.inputs.remove("Piano")
        assert run(midi, [2])[-1] == {} and first.broken
        library.inputs.append("Piano")
        run(midi, range(3, 10))
        library.holders("Piano")[-1].queue.append([0x90, 60, 127])
        assert run(midi, [10])[-1] == {"joy": 1}
    assert first.calls_once_broken == [] and [each for each in library.clients if not each.deleted] == [first]


@pytest.mark.parametrize("fault", ["no port for its lights", "busy"])
def test_retries_neither_make_nor_delete_clients(library, fault):
    library.plug(MIXER, lights=fault == "busy")
    library.busy = {MIXER} if fault == "busy" else set()
    with started() as midi:
        clients = list(library.clients)
        run(midi, range(1, 20))
        assert library.clients == clients and not any(each.deleted for each in clients)
        library.busy.clear()
        library.outputs[:] = [MIXER]
        run(midi, range(20, 25))
        assert len(library.holders(MIXER)) == 2


def test_ignoring_closes_at_once_releases_keys_and_can_be_taken_back(library):
    library.plug(MIXER)
    library.plug("Piano")
    with started() as midi:
        library.holders("Piano")[0].queue += [[0xB0, 64, 127], [0x90, 60, 127]]
        assert run(midi, [1])[-1] == {"joy": 1} and len(library.holders(MIXER)) == 2
        midi.use(midi.settings._replace(controls=ignoring("Piano").with_device(MIXER, ignored=True)))
        assert not library.holders(MIXER) + library.holders("Piano")
        library.opened.clear()
        assert run(midi, range(2, 6))[-1] == {}
        midi.reconnect()
        run(midi, range(6, 12))
        assert (
            library.opened == [] and [(each.ignored, each.working) for each in midi.statuses()] == [(True, False)] * 2
        )
        midi.use(midi.settings._replace(controls=ignoring("Piano")))
        run(midi, range(12, 15))
        assert library.opened == [MIXER, MIXER]


def test_an_ignored_devices_output_is_not_taken_for_anothers_lights(library):
    library.plug("APC mini", lights=False)
    library.plug("APC Key")
    with started(ignoring("APC Key")) as midi:
        run(midi, range(1, 5))
    assert library.opened == ["APC mini"]


@pytest.mark.parametrize("named", [False, True], ids=["the kept controls", "a show"])
def test_listing_devices_never_opens_an_ignored_one(library, capsys, tmp_path, named):
    library.plug(MIXER)
    library.plug("Piano")
    path = tmp_path / "a.emoshow" if named else working_path()
    write_show(Show(controls=ignoring(MIXER)), path)
    devices.run(parse(["devices", "--json", *["--show", str(path)] * named]))
    listed = {each["name"]: each for each in json.loads(capsys.readouterr().out)}
    assert library.opened == ["Piano"] and listed["Piano"]["working"]
    assert listed[MIXER]["ignored"] and listed[MIXER]["problem"] == f"{MIXER} is ignored"


def test_the_second_of_two_alike_plays_on_while_the_first_leaves_and_returns(library):
    first, second = ("Piano 0", "Piano 1") if sys.platform == "win32" else ("Piano 24:0", "Piano 28:0")
    library.plug(first)
    library.plug(second)
    with started() as midi:
        library.inputs.remove(first)
        run(midi, range(1, 4))
        assert [each.name for each in midi.statuses()] == ["Piano (twin)"]
        library.inputs.insert(0, first)
        run(midi, range(4, 8))
        assert library.opened == [first, second, first]
        library.holders(second)[0].queue.append([0x90, 60, 127])
        assert run(midi, [8])[-1] == {"joy": 1}


def test_a_scribble_strip_survives_a_name_that_it_cannot_spell(library):
    library.plug(desk := "Platform M+")
    with started(Controls().with_binding(desk, Binding(message="bend", channel=1, target="shot.übersicht"))) as midi:
        sent = []
        library.holders(desk)[1].send_message = sent.append
        midi.show(lambda _: 0, 1)
    assert any(b"shot.?" in each for each in sent)
