"""A private JACK server, and simulated MIDI devices on it, each in a process of its own."""

import ctypes
import json
import os
import select
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Self

Timed = tuple[float, Sequence[int]]


@contextmanager
def jack_server() -> Iterator[None]:
    """JACK has room for few server names and keeps those of killed ones, so there is only this one."""
    name = "emoticon-test"
    os.environ.update(JACK_DEFAULT_SERVER=name, JACK_NO_START_SERVER="1", JACK_NO_AUDIO_RESERVATION="1")
    # Without -S, JACK loses and repeats messages on a busy machine.
    command = ["jackd", "-n", name, "-r", "-S", "-t", "200", "-d", "dummy", "-r", "48000", "-p", "256"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            subprocess.run(["jack_wait", "-w", "-t", "10"], check=True, capture_output=True)
            yield
        finally:
            server.terminate()


@contextmanager
def patch_bay() -> Iterator[Callable[[], bool]]:
    """Yields a function that wires PortAudio's output to its input, and says whether both were open.

    It is one client throughout. When a client opens just as another closes, it gets the same number, and a late notice
    of the closing can cut it off. The whole server then stalls, which polling with `jack_lsp` brings about.
    """
    jack = ctypes.CDLL("libjack.so.0")
    jack.jack_client_open.restype, jack.jack_get_ports.restype = ctypes.c_void_p, ctypes.POINTER(ctypes.c_char_p)
    client = ctypes.c_void_p(jack.jack_client_open(b"patch bay", 0, None))

    def port(kind: bytes) -> bytes:
        ports = jack.jack_get_ports(client, b"^PortAudio.*:" + kind, None, ctypes.c_ulong(0))
        first = ports[0] if ports else b""
        jack.jack_free(ports)
        return first

    def loop_sound_back() -> bool:
        return all(ends := (port(b"out_"), port(b"in_"))) and jack.jack_connect(client, *ends) == 0

    try:
        yield loop_sound_back
    finally:
        jack.jack_client_close(client)


class SimulatedDevice:
    def __init__(self, name: str, *, lights: bool = True) -> None:
        command = [sys.executable, __file__, name, "lights" if lights else "dark"]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self._answer()

    def start(self, script: Sequence[Timed]) -> None:
        """Sends each message at its time, in seconds from now."""
        print(json.dumps(script), file=self._process.stdin, flush=True)

    def finish(self) -> list[float]:
        """When each message left, on `time.monotonic`."""
        sent: list[float] = self._answer()["sent"]
        return sent

    def send(self, *messages: Sequence[int]) -> list[float]:
        self.start([(0, message) for message in messages])
        return self.finish()

    def received(self) -> list[list[int]]:
        """What has been sent to the device so far."""
        self.start([])
        messages: list[list[int]] = self._answer()["received"]
        return messages

    def unplug(self) -> None:
        if self._process.returncode is None:
            self._process.communicate(timeout=60)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.unplug()

    def _answer(self) -> Any:
        assert self._process.stdout
        return json.loads(self._process.stdout.readline())


def _be_device(name: str, has_lights: bool) -> None:
    import rtmidi

    controls = rtmidi.MidiOut(rtmidi.API_UNIX_JACK, name=name)
    controls.open_virtual_port("MIDI 1")
    lights = rtmidi.MidiIn(rtmidi.API_UNIX_JACK, name=name, queue_size_limit=8192)
    lights.ignore_types(sysex=False)
    if has_lights:
        lights.open_virtual_port("MIDI 1")
    received: list[list[int]] = []
    print("{}", flush=True)
    for line in sys.stdin:
        start, sent = time.monotonic(), []
        for seconds, message in json.loads(line):
            select.select([], [], [], max(start + seconds - time.monotonic(), 0))
            sent.append(time.monotonic())
            controls.send_message(message)
        received += [message for message, _ in iter(lights.get_message, None)]
        print(json.dumps({"sent": sent, "received": received}), flush=True)
    time.sleep(0.05)
    for port in (controls, lights):
        port.close_port()
        port.delete()


if __name__ == "__main__":
    _be_device(sys.argv[1], sys.argv[2] == "lights")
