"""Packets from a real `emoticon live`, decoded by other people's code."""

import random
import socket
import struct

import pytest
from pylivelinkface import FaceBlendShape, PyLiveLinkFace
from pythonosc.osc_bundle_builder import OscBundleBuilder
from pythonosc.osc_message_builder import build_msg
from pythonosc.osc_packet import OscPacket
from pythonosc.udp_client import SimpleUDPClient

from emoticon_app.channels.events import Action, Arm, FireCue, PlayGesture, ReleaseGesture, Seek, SetDesk
from emoticon_app.channels.names import ARKIT_SHAPES
from emoticon_app.rig.arkit import ARKIT_ANGLES, capitalised
from emoticon_app.sources.outlet import Outlet
from emoticon_app.streams.osc_in import OscInput
from tests.support.commands import emoticon, finish, live, wait_for
from tests.support.network import address_of, free_port, receiver


def face_from(udp):
    found, face = PyLiveLinkFace.decode(udp.recv(2000))
    assert found and face._version == 6
    return face


def vmc_frame(udp):
    values = {}
    while True:
        packet = udp.recv(4000)
        assert len(packet) <= 1472
        for message in (timed.message for timed in OscPacket(packet).messages):
            if message.address == "/VMC/Ext/Blend/Val":
                values[message.params[0]] = message.params[1]
            elif message.address == "/VMC/Ext/Blend/Apply":
                return values


def test_our_order_is_the_decoders():
    assert [*map(capitalised, ARKIT_SHAPES), *ARKIT_ANGLES] == [each.name for each in FaceBlendShape]


def test_osc_plays_and_live_link_carries_both_characters():
    port = free_port()
    with (
        receiver() as udp,
        live("--livelink", address_of(udp), "--osc-in", port, "--subject", "Zoë", "--react", "oppose") as process,
    ):
        lead, partner, later = face_from(udp), face_from(udp), face_from(udp)
        assert (lead.name, partner.name, lead.fps, later._frames - lead._frames) == ("Zoë", "Partner", 60, 1)
        assert lead.get_blendshape(FaceBlendShape.MouthSmileLeft) == 0
        SimpleUDPClient("127.0.0.1", port).send_message("/emoticon/joy", 1.0)
        for name, shape in (("Zoë", FaceBlendShape.MouthSmileLeft), ("Partner", FaceBlendShape.MouthFrownLeft)):
            wait_for(
                lambda name=name, shape=shape: (
                    (face := face_from(udp)).name == name and face.get_blendshape(shape) > 0.6
                )
            )
        finish(process)


@pytest.mark.parametrize(
    ("names", "smile", "count"),
    [("jawOpen", "mouthSmileLeft", 52), ("JawOpen", "MouthSmileLeft", 52), ("vrm0", "Joy", 16), ("vrm1", "happy", 16)],
)
def test_vmc_in_each_spelling_beside_a_missing_receiver(names, smile, count):
    port, missing = free_port(), f"127.0.0.1:{free_port()}"
    with (
        receiver() as udp,
        live("--vmc", address_of(udp), "--vmc-names", names, "--osc-in", port, "--livelink", missing),
    ):
        first = vmc_frame(udp)
        assert len(first) == count and all(value == 0 and isinstance(value, float) for value in first.values())
        SimpleUDPClient("127.0.0.1", port).send_message("/emoticon/joy", 1)
        wait_for(lambda: vmc_frame(udp)[smile] > 0.99)


@pytest.fixture
def osc():
    listening = OscInput(str(port := free_port()), Outlet())
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as udp:

        def send(packet):
            before = listening.played + listening.dropped
            udp.sendto(packet, ("127.0.0.1", port))
            wait_for(lambda: listening.played + listening.dropped > before, lambda: listening.poll(0))
            return listening.outlet.drain()

        send.input = listening
        yield send
    listening.close()


@pytest.mark.parametrize(
    ("address", "value", "events"),
    [
        ("au12.left", 0.5, [SetDesk("au12.left", 0.5)]),
        ("partner/gaze/x", -1, [SetDesk("partner.gaze.x", -1)]),
        ("mute.joy", True, [SetDesk("mute.joy", 1)]),
        ("panic", [], [Action("panic")]),
        ("record", 0.0, []),
        ("cue/next", 1.0, [Action("cue.next")]),
        ("cue", "The end", [FireCue("The end")]),
        ("cue/3", [], [FireCue(3)]),
        ("cue/Storm", 1, [FireCue("Storm")]),
        ("arm/joy", 0, [Arm("joy", False)]),
        ("gesture/eye-roll", [], [PlayGesture("eye-roll")]),
        ("partner/gesture/Nod", 0.5, [PlayGesture("nod", 0.5, partner=True)]),
        ("gesture/laugh/hold", 1, [PlayGesture("laugh", holder="OSC gesture.laugh")]),
        ("gesture/laugh/hold", 0, [ReleaseGesture("OSC gesture.laugh")]),
        ("seek", 1.5, [Seek(180)]),
    ],
)
def test_osc_addresses(osc, address, value, events):
    assert osc(build_msg(f"/emoticon/{address}", value).dgram) == events and osc.input.dropped == 0


def test_malformed_packets_are_counted_and_dropped(osc):
    good, chance = build_msg("/emoticon/joy", 0.5).dgram, random.Random(0)
    bad = [
        b"",
        good[:-4],
        good[:-1],
        b"#bundle\0" + bytes(8) + struct.pack(">i", -4),
        *(chance.randbytes(40) for _ in range(50)),
    ]
    bad += [
        build_msg(*each).dgram
        for each in (("/emoticon/joy", float("nan")), ("/emoticon/joy", "x"), ("/emoticon/glee", 1))
    ]
    assert [event for packet in bad for event in osc(packet)] == [] and osc.input.dropped == len(bad)
    bundle = OscBundleBuilder(0)
    bundle.add_content(build_msg("/emoticon/joy", 0.5))
    assert osc(bundle.build().dgram) == [SetDesk("joy", 0.5)]
    assert osc.input._socket.getsockname()[0] == "127.0.0.1"


def test_a_port_in_use_is_one_clear_line():
    with receiver() as udp:
        result = emoticon("live", "--osc-in", udp.getsockname()[1])
    assert result.returncode == 1 and result.stderr.count("\n") == 1 and "cannot listen" in result.stderr
