"""Delays through JACK from simulated devices, and through PortAudio from a simulated microphone."""

import itertools
import multiprocessing
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import numpy as np

from emoticon_app.channels.events import Action
from emoticon_app.channels.layout import columns_of
from emoticon_app.channels.names import VISEMES, Floats
from emoticon_app.live.setup import Setup
from emoticon_app.live.show import Show
from emoticon_app.sound.microphone import Voice
from emoticon_app.workspace.workspace import Workspace
from tools.jack import SimulatedDevice, jack_server, patch_bay

EMOTICON = [sys.executable, "-m", "emoticon_app"]
_SMILE = slice(-4 * (61 - 23), -4 * (61 - 24))


def fader(rig: str | None) -> dict[str, float]:
    """A full jump, then a crawl of ten 7-bit steps a second."""
    with jack_server(), SimulatedDevice("nanoKONTROL2") as mixer, closing(Workspace(Setup())) as workspace:
        while not workspace.engine.devices:
            workspace.poll()
            time.sleep(0.05)
        delays = []
        for turn, target in enumerate([1, 0] * 20):
            time.sleep(0.3 + turn / 20)  # the later ones find the engine dozing
            (sent,) = mixer.send([0xB0, 0, 127 * target])
            while abs(workspace.engine.snapshot().value("joy") - target) > 0.1:
                time.sleep(0.0005)
            delays.append(1000 * (time.monotonic() - sent))
        time.sleep(0.3)
        workspace.engine.send(Action("record"))
        mixer.start([(step / 10, [0xB0, 0, step]) for step in range(1, 40)])
        mixer.finish()
        workspace.finish_recording()
        steps = np.diff(workspace.editor.take.layers[0].samples("joy")[120:]) * 127
    return {
        "jump_median_ms": float(np.median(delays)),
        "jump_worst_ms": max(delays),
        "crawl_largest_tick_in_steps": float(steps.max()),
    }


def _relay(port: int) -> None:
    import rtmidi

    midi, udp = (
        rtmidi.MidiIn(rtmidi.API_UNIX_JACK, name="EmotiCon relay"),
        socket.socket(socket.AF_INET, socket.SOCK_DGRAM),
    )
    midi.open_port(next(at for at, name in enumerate(midi.get_ports()) if "nanoKONTROL2" in name))
    midi.set_callback(lambda message, _: udp.sendto(bytes(message[0]), ("127.0.0.1", port)))
    time.sleep(600)


def _listener() -> socket.socket:
    udp = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    udp.bind(("127.0.0.1", 0))
    udp.settimeout(20)
    return udp


def latency(rig: str | None) -> dict[str, float]:
    """To the first changed Live Link packet, beside a bare relay that hears the same messages. The window is real."""
    figures, random = dict[str, float](), np.random.default_rng(0)
    with jack_server(), SimulatedDevice("nanoKONTROL2") as mixer, _listener() as ours, _listener() as bare:
        relay = multiprocessing.get_context("spawn").Process(target=_relay, args=(bare.getsockname()[1],), daemon=True)
        relay.start()
        with subprocess.Popen([*EMOTICON, "--livelink", str(ours.getsockname()[1])]) as window:
            time.sleep(5)
            for state in ("running", "frozen"):
                if state == "frozen":
                    window.send_signal(signal.SIGSTOP)
                delays = []
                for turn in range(100):
                    settled = time.monotonic() + 0.3
                    while time.monotonic() < settled:
                        before = ours.recv(999)[_SMILE]
                    mixer.start([(random.uniform(0, 1 / 60), [0xB0, 0, 100 * (1 - turn % 2)])])
                    bare.recv(99)
                    relayed = time.monotonic()
                    while ours.recv(999)[_SMILE] == before:
                        pass
                    delays.append(1000 * (np.array([relayed, time.monotonic()]) - mixer.finish()[0]))
                relays, streams = np.transpose(delays)
                figures |= {
                    f"{state}_relay_median_ms": np.median(relays),
                    f"{state}_median_ms": np.median(streams),
                    f"{state}_p99_ms": np.quantile(streams, 0.99),
                }
            window.send_signal(signal.SIGCONT)
            window.terminate()
        relay.kill()
    return figures


def flood(rig: str | None) -> dict[str, float]:
    """Quitting, with the take saved, under 2,000 messages a second and MIDI clock."""
    with jack_server(), SimulatedDevice("nanoKONTROL2") as mixer, tempfile.TemporaryDirectory() as folder:
        seconds = []
        for _ in range(3):
            with subprocess.Popen(
                [*EMOTICON, "live", "--record", Path(folder, "a.emotake")], stderr=subprocess.PIPE
            ) as process:
                assert process.stderr and process.stderr.readline().startswith(b"ready")
                mixer.start(
                    [(step / 2050, [0xB0, step % 8, step % 128] if step % 41 else [0xF8]) for step in range(6000)]
                )
                time.sleep(1.5)
                began = time.monotonic()
                process.send_signal(signal.SIGINT)
                assert process.wait() == 0
                seconds.append(time.monotonic() - began)
                mixer.finish()
    return {"quit_in_flood_worst_s": max(seconds)}


def microphone(rig: str | None) -> dict[str, float]:
    """From the first sample of a beep, wired to the input, until the engine's mouth is half as open as it gets."""
    began, openings, played = list[float](), list[tuple[float, float]](), itertools.count()

    def beep(out: Floats, frames: int, *_: object) -> None:
        block = next(played) % 101
        out[:, 0] = 0.3 * np.sin(2 * np.pi * 750 * np.arange(frames) / 48_000) * (block >= 60)
        if block == 60:
            began.append(time.monotonic())

    with (
        jack_server(),
        patch_bay() as loop_sound_back,
        closing(Workspace(Setup(show=Show(voice=Voice(on=True, records=False))))) as workspace,
    ):
        import sounddevice  # lists its devices on import

        with sounddevice.OutputStream(48_000, 256, channels=1, callback=beep, latency="low"):
            while not loop_sound_back():
                time.sleep(0.1)
            for _ in range(8000):
                time.sleep(0.001)
                openings.append(
                    (time.monotonic(), float(workspace.engine.snapshot().channels[0, columns_of(VISEMES[1:])].sum()))
                )
        sounddevice._terminate()  # while its server still runs
    times, mouth = np.transpose(openings)
    opened = times[1:][np.diff((mouth > 0.5 * mouth.max()).astype(int)) > 0][2:]
    late = opened - np.array(began)[np.searchsorted(began, opened) - 1]
    return {"microphone_median_ms": 1000 * float(np.median(late)), "microphone_worst_ms": 1000 * float(late.max())}
