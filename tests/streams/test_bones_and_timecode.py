"""VMC's bones and Live Link's timecode, decoded by other people's code."""

import time
from unittest.mock import Mock, patch

import numpy as np
import pytest
from pylivelinkface import PyLiveLinkFace
from pythonosc.osc_packet import OscPacket
from scipy.spatial.transform import Rotation

from emoticon_app.formats.rigs.character import avatar_of
from emoticon_app.performance.evaluate import pose_of
from emoticon_app.rig.arkit import ArkitFace
from emoticon_app.rig.naming.shape_names import load_shape_table
from emoticon_app.streams.network import Network, Outputs
from tests.support.commands import live, wait_for
from tests.support.network import address_of, receiver
from tests.support.vrm import BONES, OFFSETS, write_vrm

# Unity's axes, for an avatar at rest.
LEFT, UP, FRONT = np.array([[-1, 0, 0], [0, 1, 0], [0, 0, 1]])


@pytest.fixture
def network():
    with Network(ArkitFace(load_shape_table()), pytest.fail) as opened:
        yield opened


@pytest.fixture
def udp():
    with receiver() as opened:
        yield opened


@pytest.fixture
def send(network, recipe):
    def send(outputs, channels, frame=0, rig=None):
        network.use(outputs, [avatar_of(rig)], wait=True)
        network.poll()
        pose = pose_of(channels, recipe)
        cast = {name: np.asarray(value)[None] for name, value in vars(pose).items() if name != "shape_channels"}
        network.send(type(pose)(**cast, shape_channels=()), frame)

    return send


def frame_from(udp):
    packets = [udp.recv(4000)]
    while b"/VMC/Ext/T" not in packets[-1]:
        packets.append(udp.recv(4000))
    return packets


def bones_from(udp):
    messages = [timed.message for packet in frame_from(udp) for timed in OscPacket(packet).messages]
    bones = {each.params[0]: each.params[1:] for each in messages if each.address == "/VMC/Ext/Bone/Pos"}
    assert list(bones) == ["Neck", "Head", "LeftEye", "RightEye"]
    assert all([type(number) for number in each] == [float] * 7 for each in bones.values())
    return [np.array(each[:3]) for each in bones.values()], [Rotation.from_quat(each[3:]) for each in bones.values()]


def towards(degrees, side, start):
    return pytest.approx(np.sin(np.radians(degrees)) * side + np.cos(np.radians(degrees)) * start, abs=1e-3)


@pytest.mark.parametrize(
    ("channel", "value", "axis", "degrees", "side"),
    [
        ("head.yaw", 0.5, FRONT, 20, LEFT),
        ("head.yaw", -0.5, FRONT, 20, -LEFT),
        ("head.pitch", 0.8, FRONT, 20, UP),
        ("head.roll", 1, UP, 20, LEFT),
    ],
)
def test_neck_and_head_share_the_turn(send, udp, channel, value, axis, degrees, side):
    send(Outputs(vmc=address_of(udp), vmc_bones=True), {channel: value})
    (_, head_at, left_at, right_at), (neck, head, *_) = bones_from(udp)
    assert (neck * head).apply(axis) == towards(degrees, side, axis) and 0 < neck.magnitude() < head.magnitude()
    assert head_at @ UP > 0.05 and left_at @ LEFT > 0 > right_at @ LEFT


@pytest.mark.parametrize("version", [0, 1])
def test_a_vrm_gives_its_own_offsets_and_eye_ranges(send, udp, tmp_path, version):
    rig = write_vrm(tmp_path / "a.vrm", version, caps=(8, 12, 5, 7))
    send(Outputs(vmc=address_of(udp), vmc_bones=True), {"gaze.x": 1}, rig=rig)
    positions, (_, _, left, right) = bones_from(udp)
    assert positions == pytest.approx(np.array(OFFSETS) * (-1, 1, 1), abs=1e-6)
    assert left.apply(FRONT) == towards(12, LEFT, FRONT) and right.apply(FRONT) == towards(8, LEFT, FRONT)


@pytest.mark.parametrize("resting", [(0.5, 0.5, 0.5, 0.5), (0, 0, 1, 0)])
def test_bones_that_rest_turned_keep_their_rest(send, udp, tmp_path, resting):
    rig, outputs = write_vrm(tmp_path / "a.vrm", 1, neck_rotation=resting), Outputs(vmc=address_of(udp), vmc_bones=True)
    in_unity = Rotation.from_quat(np.array(resting) * (1, -1, -1, 1))
    for yaw in (0, 0.5):
        send(outputs, {"head.yaw": yaw}, rig=rig)
        neck, head, *_ = bones_from(udp)[1]
        turn = neck * head * in_unity.inv()
        assert turn.apply(FRONT) == towards(40 * yaw, LEFT, FRONT) and turn.apply(UP) == towards(0, LEFT, UP)


def test_without_a_neck_the_head_takes_the_whole_turn(send, udp, tmp_path):
    rig = write_vrm(tmp_path / "a.vrm", 1, bones=BONES[1:])
    send(Outputs(vmc=address_of(udp), vmc_bones=True), {"head.yaw": 0.5}, rig=rig)
    assert bones_from(udp)[1][1].apply(FRONT) == towards(20, LEFT, FRONT)


def test_bones_are_one_more_packet_and_only_when_asked_for(send, udp):
    frames = []
    for asked in ({}, {"vmc_bones": True}):
        send(Outputs(vmc=address_of(udp), **asked), {"joy": 1, "head.yaw": 1})
        frames.append(frame_from(udp))
    assert frames[0] == frames[1][1:] and b"Bone" not in b"".join(frames[0])


def test_the_command_line_sends_each_character_its_own_bones(udp, tmp_path):
    rig = write_vrm(tmp_path / "a.vrm", 0)
    with receiver() as partners:
        words = "--vmc", address_of(udp), "--partner-vmc", address_of(partners), "--partner", rig, "--vmc-bones"
        with live(*words):
            assert [bones_from(each)[0][0] @ UP for each in (udp, partners)] == pytest.approx([0.13, 0.2])


def test_the_timecode_is_the_time_of_day_however_late_the_outputs_change(send, udp, monkeypatch):
    def timecode(outputs, frame):
        monkeypatch.setattr(time, "time", lambda: noon + frame / 60)
        send(outputs, {}, frame)
        return PyLiveLinkFace.decode(udp.recv(2000))[1]._frames - 12 * 3600 * 60

    noon, outputs = time.mktime((2025, 1, 15, 12, 0, 0, 0, 0, -1)), Outputs(livelink=address_of(udp))
    assert timecode(outputs, 1230) == 1230
    assert timecode(outputs.changed(subject="Ada"), 1231) == 1231
    send(Outputs(), {})
    noon += 100  # the engine's count fell behind while nothing was streamed
    assert timecode(outputs, 2400) == 8400


def test_a_stream_goes_on_through_a_change_of_character_without_another_look_up(send, udp, monkeypatch):
    send(outputs := Outputs(livelink=address_of(udp)), {})
    before = udp.recvfrom(4000)[1]
    monkeypatch.setattr("socket.getaddrinfo", Mock(side_effect=OSError("simulated: the name server is away")))
    send(outputs, {}, 1, "mei")
    assert udp.recvfrom(4000)[1] == before


def test_a_name_that_is_found_later_starts_its_stream_after_one_alarm(udp, monkeypatch):
    monkeypatch.setattr("emoticon_app.streams.network._RETRY_SECONDS", 0)
    alarms, absent = [], Mock(side_effect=OSError("simulated: that computer is off"))
    with Network(ArkitFace(load_shape_table()), alarms.append) as network:
        with patch("socket.getaddrinfo", absent):
            network.use(Outputs(livelink=address_of(udp)))
            wait_for(lambda: absent.call_count > 6, network.poll)
            assert network.failures and not network.streaming
        wait_for(lambda: network.streaming and not network.failures, network.poll)
    assert len(alarms) == 1
