"""A tablet's two sockets against the running instrument, on a clock that the test steps."""

import json
import socket
import struct
from contextlib import contextmanager, suppress

import pytest
from pythonosc.osc_message import OscMessage
from pythonosc.osc_message_builder import build_msg

from emoticon_app.channels.events import SetDesk
from emoticon_app.channels.layout import STANDARD
from emoticon_app.cli.main import main
from emoticon_app.errors import EmoticonError
from emoticon_app.live.engine.instrument import Instrument
from emoticon_app.live.setup import Setup
from emoticon_app.live.show import Show, connections_in_words, with_connections
from emoticon_app.streams.network import Outputs, check_outputs
from emoticon_app.streams.osc_in import OscInput
from emoticon_app.workspace.show.trust import is_trusted
from tests.support.commands import wait_for
from tests.support.network import address_of, free_port, receiver

CUES = [
    {"name": "Dawn", "number": "1", "notes": "On the bell", "mix": {"joy": 1}, "fade": 1},
    {"name": "Störung", "number": "1.1", "notes": "表" * 2000},
    {"name": "Dusk", "number": "2"},
]


class Tablet:
    def __init__(self, instrument, udp, port):
        self._instrument, self._udp, self._port, self._now = instrument, udp, port, 0
        self.input = instrument._sources.opened(OscInput)
        udp.setblocking(False)

    def send(self, address, *arguments):
        self.send_packet(build_msg("/emoticon/" + address, list(arguments)).dgram)

    def send_packet(self, packet):
        before = self.input.played + self.input.dropped
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as udp:
            udp.sendto(packet, ("127.0.0.1", self._port))
        wait_for(lambda: self.input.played + self.input.dropped > before, self.tick)

    def tick(self, *events):
        self._now += 1 / 120
        self.snapshot = self._instrument.tick(self._now, events)

    def hear(self, seconds):
        heard = []
        for _ in range(round(seconds * 120)):
            self.tick()
            with suppress(BlockingIOError):
                while packet := self._udp.recv(65536):
                    assert len(packet) < 1400
                    heard.append(((message := OscMessage(packet)).address.removeprefix("/emoticon/"), message.params))
        return heard


@contextmanager
def connected():
    with receiver() as udp:
        show = Show(cues=CUES, go_guard=5, outputs={"osc_in": (port := free_port()), "osc_out": address_of(udp)})
        with Instrument(Setup(show=show), lambda _: None) as instrument:
            yield Tablet(instrument, udp, port)


def test_everything_at_the_start_and_on_request_and_otherwise_only_changes():
    with connected() as tablet:
        first = tablet.hear(0.5)
        start = dict(first)
        assert len(first) == len(start) and set(STANDARD.names) < start.keys() and "partner.joy" not in start
        assert (start["master"], start["circumplex"], start["state/playing"]) == ([1], [0, 0], [0])
        assert isinstance(start["joy"][0], float) and start["cue/current"] == [""]
        assert [start["cue/standby" + part] for part in ("", "/number", "/notes")] == [["Dawn"], ["1"], ["On the bell"]]
        assert tablet.hear(0.5) == []
        tablet.send("refresh")
        assert dict(tablet.hear(0.5)) == start

        tablet.send("go")
        fade = tablet.hear(1.5)
        joy = [value for address, (value, *_) in fade if address == "joy"]
        assert 25 <= len(joy) <= 32 and joy == sorted(joy) and joy[-1] == 1
        assert (dict(fade)["cue/current"], dict(fade)["cue/standby"]) == (["Dawn"], ["Störung"])
        assert dict(fade)["cue/standby/notes"][0].endswith("表…")
        tablet.tick(SetDesk("shape.tongueOut", 0.5), SetDesk("gaze.y", -1))
        assert dict(tablet.hear(0.1)) == {"shape.tongueOut": [0.5], "gaze.y": [-1], "gaze": [0, -1]}


def test_a_fader_or_pad_in_hand_hears_nothing_until_it_rests():
    with connected() as tablet:
        tablet.hear(0.5)
        tablet.tick(SetDesk("fear", 1))
        heard = []
        for step in range(1, 9):
            tablet.send("joy", step / 8)
            tablet.send("head", step / 4, -0.5)
            heard += tablet.hear(0.1)
        assert heard == [("fear", [1])]
        assert dict(tablet.hear(0.5)) == {"joy": [1], "head": [1, -0.5], "head.yaw": [1], "head.pitch": [-0.5]}


def test_pads_standby_and_cue_numbers_come_in_and_only_go_is_guarded():
    with connected() as tablet:

        def after(*message):
            tablet.send(*message)
            names = {cue.id: cue.name for cue in tablet._instrument._setup.show.cues}
            return names.get(tablet.snapshot.cue_id), names.get(tablet.snapshot.standby_id)

        assert after("standby", 1.1) == (None, "Störung")
        assert after("standby/next") == after("standby/dusk", 1) == after("standby/1", 0) == (None, "Dusk")
        assert after("standby", "Dawn") == (None, "Dawn")
        assert after("go") == after("go", 1) == ("Dawn", "Störung")
        assert after("cue/next") == after("cue", 1.1) == after("cue/1.1") == ("Störung", "Dusk")
        assert after("cue", 2.0) == ("Dusk", None)
        tablet.send("partner/circumplex", 1, -0.5)
        tablet.send_packet(b"/emoticon/gaze\0\0,dd\0" + struct.pack(">dd", 0.25, 0.75))
        levels = map(tablet.snapshot.level, ("partner.valence", "partner.arousal", "gaze.x", "gaze.y"))
        assert list(levels) == [1, -0.5, 0.25, 0.75] and tablet.input.dropped == 0
        for bad in (("gaze", 0.5), ("gaze", 0.5, float("nan")), ("joy", 1, 1), ("head", "a", 1), ("head", 1, 1, 1)):
            tablet.send(*bad)
        tablet.send_packet(b"/emoticon/gaze\0\0,ff\0" + bytes(4))
        assert tablet.input.dropped == 6 and tablet.snapshot.level("gaze.x") == 0.25


def test_every_widget_of_the_layout_is_understood_or_fed(tmp_path):
    def widgets(widget):
        return [each for child in widget["widgets"] for each in widgets(child)] if "widgets" in widget else [widget]

    main(["addon", "open-stage-control", "-o", str(tmp_path / "a.json")])
    addressed = [
        each for each in widgets(json.loads((tmp_path / "a.json").read_text())["content"]) if "address" in each
    ]
    with connected() as tablet:
        fed = dict(tablet.hear(0.5))
        for widget in addressed:
            address = widget["address"].removeprefix("/emoticon/")
            assert address in fed or widget["mode"] in ("tap", "push")
            if widget["type"] != "text":
                tablet.send(address, *[1.0] * (1 + (widget["type"] == "xy")))
            if address.startswith("gesture/"):
                assert address.split("/")[1] in tablet._instrument._setup.gestures
        assert tablet.input.dropped == 0 and tablet.input.played > 30


def test_it_is_a_connection_that_needs_trust_a_port_and_no_loop(tmp_path):
    show = Show(outputs={"osc_out": "127.0.0.1:8080"})
    assert connections_in_words(show) == ["OSC to 127.0.0.1:8080"] and not is_trusted(show, tmp_path / "a.emoshow")
    assert with_connections(show, {}).outputs.osc_out is None
    with pytest.raises(EmoticonError, match="needs HOST:PORT"):
        check_outputs(Outputs(osc_out="localhost"))
    with pytest.raises(EmoticonError, match="own input"):
        check_outputs(Outputs(osc_in=(port := free_port()), osc_out=f"localhost:{port}"))
