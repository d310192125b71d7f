"""Simulated phones on loopback, and one real phone's packets."""

import gzip
import json
import random
import struct
import time
from contextlib import closing, contextmanager

import numpy as np
import pytest
from pythonosc.osc_message_builder import build_msg

from emoticon_app.channels.names import ARKIT_SHAPES
from emoticon_app.live.engine.source_list import SOURCES, SourceSettings
from emoticon_app.live.show import Show, connections_in_words, read_show, with_connections, write_show
from emoticon_app.performance.evaluate import evaluate_together
from emoticon_app.rig.arkit import ArkitFace
from emoticon_app.rig.naming.shape_names import load_shape_table
from emoticon_app.sources.outlet import Outlet
from emoticon_app.streams.network import Network, Outputs
from emoticon_app.streams.trackers.livelink_in import LiveLinkInput
from emoticon_app.tracking.face import PLACE
from emoticon_app.tracking.settings import KINDS, Tracker
from tests.support.commands import emoticon, finish, live, wait_for
from tests.support.tracking import LOPSIDED, TURNED, face, free_port, repeating, shapes_of, udp, watch
from tools import phones

EACH = pytest.mark.parametrize("kind", phones.PACKETS)


def address_for(kind, phone):
    return str(free_port()) if kind.endswith("_in") else f"127.0.0.1:{phone.getsockname()[1]}"


def where_to_send(kind, address, phone):
    """As the app would decide."""
    if kind.endswith("_in"):
        return "127.0.0.1", int(address)
    request, (host, _) = phone.recvfrom(999)
    if kind == "ifacialmocap":
        assert request == b"iFacialMocap_sahuasouryya9218sauhuiayeta91555dy3719"
        return host, 49983
    request = json.loads(request)
    assert request["messageType"] == "iOSTrackingDataRequest" and 1 < request["time"] <= 10 and request["sentBy"]
    return host, request["ports"][0]


@contextmanager
def receiving(kind):
    """The source, and a function that sends it packets and waits until they are read."""
    source_type, pick = next(each for each in SOURCES if getattr(each[0], "tracker", None) == kind)
    with udp() as phone:
        settings = SourceSettings(Show(tracker=Tracker(**{kind: (address := address_for(kind, phone))})), {})
        with closing(source_type(pick(settings), Outlet())) as source:
            source.poll(0)
            source.to = where_to_send(kind, address, phone)

            def send(*packets, sender=phone):
                for packet in packets:
                    sender.sendto(packet, source.to)
                    for _ in range(2):
                        time.sleep(0.0005)
                        source.poll(0)

            yield source, send


@EACH
def test_left_and_right_from_the_phone_to_the_stream(kind):
    with udp() as phone, udp() as receiver:
        address = address_for(kind, phone)
        with live("--" + kind.replace("_", "-"), address, "--livelink", receiver.getsockname()[1]) as process:
            to = where_to_send(kind, address, phone)
            with repeating(phone, packet := [phones.PACKETS[kind](LOPSIDED, TURNED)], to):
                wanted = (
                    dict.fromkeys(ARKIT_SHAPES, 0) | LOPSIDED | dict(zip(("yaw", "pitch", "roll"), TURNED, strict=True))
                )
                wait_for(lambda: phones.values_in(receiver.recv(999)) == pytest.approx(wanted, abs=1e-3))
                phone.sendto(b"junk", to)
                packet[0] = phones.PACKETS[kind](None)
                wait_for(lambda: not any(phones.values_in(receiver.recv(999)).values()))
            finish(process)
            assert "input: 1 malformed" in process.stderr.read()


def test_a_real_phones_packets_leave_as_they_came(shared, engine, recipe):
    data, packets, at = gzip.decompress((shared / "data/captures/livelink-packets.gz").read_bytes()), [], 5
    while at < len(data):
        (size,) = struct.unpack_from(">I", data, at)
        packets.append(data[at + 4 : (at := at + 4 + size)])
    faces = [LiveLinkInput.read(None, packet).face for packet in packets]
    theirs = np.array([np.frombuffer(packet[-4 * 61 :], ">f4")[:55] for packet in packets])
    assert len(faces) == 180 and theirs[:, PLACE["mouthClose"]].max() > 0.2
    seen = [place for place, each in enumerate(faces) if each is not None]
    ours = shapes_of(watch(engine, [faces[seen[0]]] * 40 + [faces[place] for place in seen])[40:], recipe)
    assert np.abs(np.array([*ours.values()]).T - theirs[seen]).max() < 1e-5


@EACH
def test_damaged_packets_are_counted_and_never_reach_the_face(kind):
    chance, whole = random.Random(0), phones.PACKETS[kind](LOPSIDED, TURNED)
    with receiving(kind) as (source, send):
        nan = phones.PACKETS[kind](LOPSIDED, (0, 0, 0) if kind == "vmc_in" else (float("nan"), 0, 0))
        send(b"", b"\xff" * 40, b"[" * 9000, b"{}", b"x" * 20000, nan.replace(struct.pack(">f", 0.8), b"\x7f\xc0\0\0"))
        assert (source.dropped, source.face) == (6, None)
        for _ in range(200):
            damaged = bytearray(whole[: chance.choice([len(whole), chance.randrange(1, len(whole))])])
            damaged[chance.randrange(len(damaged))] = chance.randrange(256)
            send(damaged)
            assert source.face is None or (np.abs(source.face) <= 1.3).all()
        source.poll(5)
        send(whole)
        assert source.face == pytest.approx(face(TURNED, **LOPSIDED), abs=1e-4)
        source.poll(0.3)
        assert source.face is None and source.sender


def test_a_tick_reads_only_part_of_a_flood(monkeypatch):
    with receiving("livelink_in") as (source, _), udp() as flooder:
        for _ in range(80):
            flooder.sendto(b"junk", source.to)
        time.sleep(0.05)
        clock = iter(np.arange(1000) * 0.0001)
        monkeypatch.setattr(
            "emoticon_app.streams.trackers.receiver.time", type("Slow", (), {"perf_counter": clock.__next__})
        )
        source.poll(0)
        assert 5 < source.dropped <= 10


def test_a_second_phone_waits_until_the_first_is_silent():
    with receiving("livelink_in") as (source, send):
        send(phones.livelink({"jawOpen": 1}), other := phones.livelink({}, subject="Another"))
        assert source.face[PLACE["jawOpen"]] == 1
        source.poll(2)
        send(other)
        assert source.sender == "127.0.0.1 (Another)"


def test_other_spellings_of_the_phone_apps():
    with receiving("ifacialmocap") as (source, send):
        send(phones.ifacialmocap(LOPSIDED, TURNED, "&"))
        assert source.face == pytest.approx(face(TURNED, **LOPSIDED), abs=1e-6)
    with receiving("vtube_studio") as (source, send):
        shapes = [{"k": name, "v": 0.5} for name in ("jawOpen", "mouthSmile_L", "EyeBlinkRight", "headLeft")]
        send(json.dumps({"FaceFound": True, "Rotation": {"x": 350, "y": 0, "z": 0}, "BlendShapes": shapes}).encode())
        assert source.face == pytest.approx(face((-10, 0, 0), jawOpen=0.5, mouthSmileLeft=0.5, eyeBlinkRight=0.5))


def test_vmc_gathers_presets_until_apply_and_reads_our_own_bones(engine, recipe):
    with receiving("vmc_in") as (source, send):
        send(*(build_msg("/VMC/Ext/Blend/Val", [name, 1.0, 7]).dgram for name in ("Blink_L", "aa", "Unknown")))
        assert source.face is None
        send(build_msg("/VMC/Ext/Blend/Apply", []).dgram)
        assert source.face == pytest.approx(face(eyeBlinkLeft=1, jawOpen=0.55)) and not source.dropped
        source.poll(5)
        watch(engine, [face((20, 0, 0), **LOPSIDED)] * 40)
        with Network(ArkitFace(load_shape_table()), pytest.fail) as network:
            network.use(Outputs(vmc=str(source.to[1]), vmc_bones=True), wait=True)
            network.poll()
            network.send(evaluate_together(engine.tick().channels, recipe, 1), 0)
            wait_for(lambda: source.face is not None and source.face[PLACE["jawLeft"]], lambda: source.poll(5))
        assert source.face == pytest.approx(face((20, 0, 0), **LOPSIDED), abs=0.005)


def test_a_listener_hears_this_computer_unless_told_otherwise():
    with receiving("livelink_in") as (source, _):
        assert source._socket.getsockname()[0] == "127.0.0.1"


def test_a_wrong_start_is_one_line():
    with udp() as busy:
        port = busy.getsockname()[1]
        for words, cause in {
            ("--vmc-in", port): "cannot listen",
            ("--livelink-in", 40000, "--livelink", 40000): "own stream",
            ("--camera", "no such"): "no camera or video file is called",
        }.items():
            result = emoticon("live", *words, "--duration", 0)
            assert result.returncode == 1 and cause in result.stderr and len(result.stderr.splitlines()) == 1


def test_a_show_keeps_its_trackers_and_names_each_before_it_is_trusted(tmp_path):
    tracker = Tracker(**dict.fromkeys(KINDS, "127.0.0.1"), mix={"tracker.head": 0.5}, mirror=True)
    tracker = tracker.calibrated("camera", tracker.calibration_of("camera").with_neutral(face(TURNED, jawOpen=0.1)))
    write_show(show := Show(tracker=tracker), tmp_path / "a.emoshow")
    assert read_show(tmp_path / "a.emoshow") == show and len(connections_in_words(show)) == len(KINDS)
    assert with_connections(show, {}).tracker == tracker.changed(**dict.fromkeys(KINDS))
