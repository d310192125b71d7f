"""A simulated rtmidi module, whose ports can be busy, or fail to close as they do on Windows."""

from collections import deque


class SimulatedRtMidi:
    API_UNIX_JACK, API_RTMIDI_DUMMY, API_WINDOWS_MM = 3, 5, 4

    class RtMidiError(Exception):
        pass

    def __init__(self):
        self.inputs, self.outputs, self.busy = [], [], set()
        self.clients, self.opened = [], []  # all that there ever were
        self.MidiIn = type("MidiIn", (_Client,), {"library": self, "names": self.inputs})
        self.MidiOut = type("MidiOut", (_Client,), {"library": self, "names": self.outputs})

    def get_compiled_api(self):
        return [self.API_WINDOWS_MM]

    def plug(self, name, *, lights=True):
        self.inputs.append(name)
        self.outputs += [name] * lights

    def holders(self, name):
        """The input first."""
        return sorted((each for each in self.clients if each.port == name), key=lambda each: type(each).__name__)


class _Client:
    def __init__(self, api, name, queue_size_limit=0):
        self.port, self.queue, self.deleted = None, deque(), False
        self.broken, self.calls_once_broken = False, []
        self.library.clients.append(self)

    def get_ports(self):
        self._called("get_ports")
        return list(self.names)

    def open_port(self, number):
        self._called("open_port")
        assert self.port is None
        self.library.opened.append(self.names[number])
        if self.names[number] in self.library.busy:
            raise self.library.RtMidiError("simulated: in use")
        self.port = self.names[number]

    def close_port(self):
        self._called("close_port")
        if self.port and self.port not in self.names:
            self.broken = True
            raise self.library.RtMidiError("simulated: error closing Windows MM MIDI input port")
        self.port = None

    def get_message(self):
        self._called("get_message")
        return (self.queue.popleft(), 0.0) if self.queue else None

    def send_message(self, message):
        self._called("send_message")

    def delete(self):
        self._called("delete")
        self.deleted = True

    def _called(self, method):
        if self.broken:
            self.calls_once_broken.append(method)
