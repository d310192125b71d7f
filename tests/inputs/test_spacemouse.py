import struct
import sys

import pytest

from emoticon_app.inputs.controls import PuckSettings
from emoticon_app.inputs.puck import Puck
from emoticon_app.inputs.spacemouse import SpaceMice
from emoticon_app.performance.hands import Hands
from emoticon_app.sources.outlet import Outlet
from tests.support.commands import wait_for
from tests.support.hid import COMPACT, NAVIGATOR, RECEIVER, UNLISTED_DONGLE, SimulatedHid
from tests.support.rows import at


def motion(x=0, y=0, z=0, rx=0, ry=0, rz=0):
    return struct.pack("<B6h", 1, x, y, z, rx, ry, rz)


class Rig:
    """A simulated HID bus, through the adapter, to the live layer."""

    def __init__(self, recipe, hid):
        self.now, self.hands = 0, Hands(recipe.table)
        self.mice = SpaceMice(PuckSettings(), Outlet(), hid)

    def poll(self):
        self.now += 1
        self.mice.poll(self.now)

    def settle(self):
        self.poll()
        rows = [self.hands.step(self.mice.outlet.drain()) for _ in range(60)]
        return rows[-1][at("valence", "arousal")].tolist()


@pytest.fixture
def hid():
    return SimulatedHid()


@pytest.fixture
def start(recipe, hid):
    rigs = []
    yield lambda: rigs.append(Rig(recipe, hid)) or rigs[-1]
    for rig in rigs:
        rig.mice.close()


@pytest.mark.parametrize(
    ("usb_id", "captured", "expected"),
    [
        (NAVIGATOR, "02 00 00 e2 ff 00 00", {"pitch": 30}),
        (COMPACT, "01 12 00 00 00 f8 00", {"x": 18, "z": -248}),
        (RECEIVER, "01 16 00 00 00 00 00 00 00 00 00 00 00", {"x": 22}),
        (UNLISTED_DONGLE, "01 16 00 00 00 00 00 00 00 00 00 00 00", {"x": 22}),
    ],
)
def test_captured_reports(hid, usb_id, captured, expected):
    hid.plug(b"a", usb_id).append(bytes.fromhex(captured))
    handle = hid.device()
    handle.open_path(b"a")
    handle.set_nonblocking(1)
    puck = Puck(handle, usb_id)
    assert puck.drain()
    assert {axis: round(value * 350) for axis, value in puck.axes.items() if value} == expected


def test_two_axes_steer_and_letting_go_is_neutral(hid, start):
    reports, rig = hid.plug(b"a", RECEIVER), start()
    reports.extend([motion(x=500, y=-350, z=200), b"\x17\x64\x00", b"\x03\x00\x00"])
    assert rig.settle() == [1, 1]
    reports.append(motion(x=9, y=-12))
    assert rig.settle() == [0, 0]


def test_a_backlog_is_gone_in_one_poll(hid, start):
    reports, rig = hid.plug(b"a", RECEIVER), start()
    reports.extend([motion(x=350)] * 63 + [motion()])
    assert rig.settle() == [0, 0] and not reports


def test_a_receiver_is_followed_on_whichever_interface_speaks(hid, start):
    hid.plug(b"silent", RECEIVER)
    hid.plug(b"mouse", RECEIVER, usage=(1, 2)).append(motion(y=350))
    speaking, rig = hid.plug(b"speaking", RECEIVER), start()
    rig.poll()
    assert "no data yet" in rig.mice.statuses()[0].problem
    speaking.append(motion(x=-350))
    assert rig.settle() == [-1, 0]
    assert [status.problem for status in rig.mice.statuses()] == [None]


def test_unplugging_lets_go_and_replugging_works(hid, start):
    hid.plug(b"a", COMPACT).append(motion(x=350)[:7])
    rig = start()
    assert rig.settle() == [1, 0]
    hid.unplug(b"a")
    assert rig.settle() == [0, 0]
    hid.plug(b"b", COMPACT).append(motion(y=350)[:7])
    wait_for(lambda: rig.settle() == [0, -1])


def test_a_device_that_will_not_open_names_its_cure(hid, start):
    hid.plug(b"a", COMPACT)
    hid.denied.add(b"a")
    (status,) = start().mice.statuses()
    assert not status.working and "does not open" in status.problem and status.cure


def test_any_axis_plays_any_channel_through_dead_zone_curve_and_invert(hid, start):
    reports, rig = hid.plug(b"a", RECEIVER), start()
    rig.mice.settings = PuckSettings(dead_zone=0.2, curve=2, axes={"z": {"channel": "arousal", "invert": True}})
    reports.append(motion(x=350, z=210))
    assert rig.settle() == pytest.approx([0, 0.25])


def test_the_button_holds_the_pose_until_it_is_pressed_again(hid, start):
    reports, rig, click = hid.plug(b"a", RECEIVER), start(), [b"\x03\x01\x00", b"\x03\x00\x00"]
    rig.mice.settings = PuckSettings(hold_button=1)
    reports.extend([motion(x=350), *click])
    assert rig.settle() == [1, 0]
    reports.append(motion())
    assert rig.settle() == [1, 0]
    reports.extend(click)
    assert rig.settle() == [0, 0]


def test_other_makers_devices_are_never_asked_for_their_names(hid, start):
    hid.plug(b"keyboard", (0x05AC, 0x0250), usage=(1, 6))
    hid.plug(b"old", NAVIGATOR)
    rig = start()
    hid.plug(b"new", COMPACT)
    wait_for(lambda: b"new" in hid.asked, rig.poll)
    assert hid.asked == {b"old", b"new"}


def test_the_parser_is_imported_before_the_first_touch(hid, start, monkeypatch):
    monkeypatch.delitem(sys.modules, "pyspacemouse", raising=False)
    start()
    assert "pyspacemouse" not in sys.modules
    hid.plug(b"a", RECEIVER)
    start()
    assert "pyspacemouse" in sys.modules
