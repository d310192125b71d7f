"""One MIDI system (ALSA, JACK, CoreMIDI or Windows MM) through raw, polled rtmidi ports.

mido's ports install a callback, and closing one during traffic can hang for good. Every rtmidi object needs an
explicit `delete()`: garbage collection frees nothing.
"""

import logging
import os
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from emoticon_app.sources.stderr import quietly

log = logging.getLogger(__name__)

CLIENT = "EmotiCon"
_QUEUE = 16384
_RETRY_SECONDS = 5.0
# Ports whose close failed. They are held so that not even a destructor touches them again.
_abandoned: list[Any] = []


class PortError(Exception):
    pass


def stable_name(port: str, platform: str = sys.platform) -> str:
    """Without the numbers that change from one plug-in to the next."""
    return re.sub(r"^\d+- | \d+$" if platform == "win32" else r" \d+:\d+$", "", port)


def output_for(input_name: str, outputs: Sequence[str], ignored: Sequence[str] = ()) -> int:
    """A device's output may have another ending: `nanoKONTROL2 CTRL` for `nanoKONTROL2 SLIDER/KNOB`.

    An output that is more like one of the `ignored` inputs belongs to that one.
    """

    def likeness(output: str, name: str) -> int:
        return len(os.path.commonprefix([name, output]))  # noqa: RUF071

    def claim(output: str) -> int:
        own = likeness(output, input_name)
        return 0 if any(likeness(output, other) > own for other in ignored) else own

    first_word, shared = re.split(r"[ :]", input_name)[0], [claim(output) for output in outputs]
    if max(shared, default=0) < max(len(first_word), input_name.find(":"), 1):
        raise ValueError("it has no output")
    return shared.index(max(shared))


def _closed(port: Any) -> bool:
    """Windows can fail to close an unplugged input. RtMidi has freed a buffer by then, and would free it again."""
    try:
        with quietly():
            port.close_port()
    except Exception as error:
        log.info("A MIDI port did not close, and is left alone: %s", error)
        _abandoned.append(port)
        return False
    return True


def _delete(port: Any) -> None:
    if _closed(port):
        with quietly():
            port.delete()


class MidiSystem:
    def __init__(self, rtmidi: Any, api: int) -> None:
        self._rtmidi, self._api = rtmidi, api
        self.is_jack: bool = api == rtmidi.API_UNIX_JACK
        self._probe: Any = None
        self._witness: Any = None
        self._next_try = -1.0
        self._ports: list[str] = []
        # Making a client stalls the engine for several ticks, and on JACK deleting one beside an open microphone
        # stalls it for seconds. So those of unplugged devices and of failed tries are used again.
        self._spares: dict[type, list[Any]] = {rtmidi.MidiIn: [], rtmidi.MidiOut: []}

    @property
    def running(self) -> bool:
        return self._probe is not None

    def ports(self, now: float) -> list[str]:
        """From one long-lived probe, since making a client takes tens of milliseconds."""
        if self._probe is None and now >= self._next_try:
            self._next_try = now + _RETRY_SECONDS
            try:
                with quietly():
                    self._probe = self._rtmidi.MidiIn(self._api, name=CLIENT)
                    if self.is_jack:
                        # A port of our own, so that the last device's leaving is not taken for the server's.
                        self._witness = self._rtmidi.MidiOut(self._api, name=CLIENT)
                        self._witness.open_virtual_port("unused")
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

    def stock_up(self) -> None:
        """On JACK, making a client beside an open microphone stalls the engine for seconds, so a pair is made now."""
        if self.is_jack and self.running:
            with quietly(), suppress(OSError, self._rtmidi.RtMidiError):
                for kind, options in ((self._rtmidi.MidiIn, {"queue_size_limit": _QUEUE}), (self._rtmidi.MidiOut, {})):
                    self._spares[kind].append(kind(self._api, name=CLIENT, **options))

    def open_input(self, name: str) -> Any:
        return self._open(self._rtmidi.MidiIn, lambda names: names.index(name), queue_size_limit=_QUEUE)

    def open_output(self, input_name: str, ignored: Sequence[str] = ()) -> Any:
        return self._open(self._rtmidi.MidiOut, lambda names: output_for(input_name, names, ignored))

    def take_back(self, port: Any) -> None:
        if not self.running:
            _delete(port)
        elif _closed(port):
            while isinstance(port, self._rtmidi.MidiIn) and port.get_message():
                pass
            self._spares[type(port)].append(port)

    def _open(self, kind: type, find: Callable[[list[str]], int], **options: int) -> Any:
        port = None
        try:
            with quietly():
                port = self._spares[kind].pop() if self._spares[kind] else kind(self._api, name=CLIENT, **options)
                port.open_port(find(port.get_ports()))
        except (OSError, ValueError, self._rtmidi.RtMidiError) as error:
            if port is not None:
                self.take_back(port)
            raise PortError(str(error)) from error
        return port

    def close(self) -> None:
        for client in (self._probe, self._witness):
            if client is not None:
                _delete(client)
        for spares in self._spares.values():
            while spares:
                _delete(spares.pop())
        self._probe, self._witness, self._next_try, self._ports = None, None, -1.0, []


def midi_systems() -> list[MidiSystem]:
    """Raises ImportError where rtmidi or the system's sound library is missing."""
    os.environ.setdefault("JACK_NO_START_SERVER", "1")
    import rtmidi

    return [MidiSystem(rtmidi, api) for api in rtmidi.get_compiled_api() if api != rtmidi.API_RTMIDI_DUMMY]
