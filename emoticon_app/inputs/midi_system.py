"""One MIDI system (ALSA, JACK, CoreMIDI or Windows MM) through raw, polled rtmidi ports.

mido's ports install a callback, and closing one during traffic can hang for good. Every rtmidi object needs an
explicit `delete()`: garbage collection frees nothing.
"""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

CLIENT = "EmotiCon"
_QUEUE = 16384
_RETRY_SECONDS = 5.0


class PortError(Exception):
    pass


def stable_name(port: str, platform: str = sys.platform) -> str:
    """Without the numbers that change from one plug-in to the next."""
    return re.sub(r"^\d+- | \d+$" if platform == "win32" else r" \d+:\d+$", "", port)


def output_for(input_name: str, outputs: Sequence[str]) -> int:
    """A device's output may have another ending: `nanoKONTROL2 CTRL` for `nanoKONTROL2 SLIDER/KNOB`."""
    first_word = re.split(r"[ :]", input_name)[0]
    shared = [len(os.path.commonprefix([input_name, name])) for name in outputs]  # noqa: RUF071
    if max(shared, default=0) < max(len(first_word), input_name.find(":"), 1):
        raise ValueError("it has no output")
    return shared.index(max(shared))


@contextmanager
def _quietly() -> Iterator[None]:
    """The C libraries print several lines for each system that is absent."""
    saved = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)


def _delete(port: Any) -> None:
    with _quietly():
        try:
            port.close_port()
        finally:
            port.delete()


class MidiSystem:
    def __init__(self, rtmidi: Any, api: int) -> None:
        self._rtmidi, self._api = rtmidi, api
        self.is_jack: bool = api == rtmidi.API_UNIX_JACK
        self._probe: Any = None
        self._next_try = -1.0
        self._ports: list[str] = []
        # Making a client stalls the engine for several ticks, so those of unplugged devices are used again.
        self._spares: dict[type, list[Any]] = {rtmidi.MidiIn: [], rtmidi.MidiOut: []}

    @property
    def running(self) -> bool:
        return self._probe is not None

    def ports(self, now: float) -> list[str]:
        """From one long-lived probe, since making a client takes tens of milliseconds."""
        if self._probe is None and now >= self._next_try:
            self._next_try = now + _RETRY_SECONDS
            try:
                with _quietly():
                    self._probe = self._rtmidi.MidiIn(self._api, name=CLIENT)
            except (OSError, self._rtmidi.RtMidiError):
                return []
        if self._probe is None:
            return []
        try:
            had_ports, self._ports = bool(self._ports), list(self._probe.get_ports())
        except self._rtmidi.RtMidiError:  # a port left while they were being listed
            return self._ports
        if had_ports and not self._ports:
            # The server may have died, and a client never recovers from that.
            self.close()
        return self._ports

    def open_input(self, name: str) -> Any:
        return self._open(self._rtmidi.MidiIn, name, queue_size_limit=_QUEUE)

    def open_output(self, input_name: str) -> Any:
        return self._open(self._rtmidi.MidiOut, input_name)

    def take_back(self, port: Any) -> None:
        if not self.running:
            _delete(port)
            return
        with _quietly():
            port.close_port()
        while isinstance(port, self._rtmidi.MidiIn) and port.get_message():
            pass
        self._spares[type(port)].append(port)

    def _open(self, kind: type, name: str, **options: int) -> Any:
        port = None
        try:
            with _quietly():
                port = self._spares[kind].pop() if self._spares[kind] else kind(self._api, name=CLIENT, **options)
                names = port.get_ports()
                port.open_port(names.index(name) if kind is self._rtmidi.MidiIn else output_for(name, names))
        except (OSError, ValueError, self._rtmidi.RtMidiError) as error:
            if port is not None:
                _delete(port)
            raise PortError(str(error)) from error
        return port

    def close(self) -> None:
        if self._probe is not None:
            _delete(self._probe)
        for spares in self._spares.values():
            while spares:
                _delete(spares.pop())
        self._probe, self._next_try, self._ports = None, -1.0, []


def midi_systems() -> list[MidiSystem]:
    """Raises ImportError where rtmidi or the system's sound library is missing."""
    os.environ.setdefault("JACK_NO_START_SERVER", "1")
    import rtmidi

    return [MidiSystem(rtmidi, api) for api in rtmidi.get_compiled_api() if api != rtmidi.API_RTMIDI_DUMMY]
