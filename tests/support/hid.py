"""A simulated hidapi module that serves real report bytes."""

from collections import deque

NAVIGATOR, COMPACT, RECEIVER, UNLISTED_DONGLE = (0x046D, 0xC626), (0x256F, 0xC635), (0x256F, 0xC652), (0x256F, 0xC62F)


class SimulatedHid:
    def __init__(self):
        self.interfaces, self.queues, self.denied = {}, {}, set()
        self.asked = set()  # those that a listing has asked for their names

    def plug(self, path, usb_id, usage=(1, 8)):
        keys = ("vendor_id", "product_id", "usage_page", "usage", "path", "product_string")
        self.interfaces[path] = dict(zip(keys, (*usb_id, *usage, path, "SpaceMouse"), strict=True))
        self.queues[path] = deque()
        return self.queues[path]

    def unplug(self, path):
        del self.interfaces[path], self.queues[path]

    def enumerate(self, vendor_id=0, product_id=0):
        listed = [each for each in self.interfaces.values() if vendor_id in (0, each["vendor_id"])]
        self.asked |= {each["path"] for each in listed}
        return listed

    def device(self):
        return _Handle(self)


class _Handle:
    def __init__(self, hid):
        self._hid, self._blocking = hid, True

    def open_path(self, path):
        if path in self._hid.denied:
            raise OSError("open failed")
        self._path = path

    def set_nonblocking(self, on):
        self._blocking = not on

    def read(self, size):
        assert not self._blocking
        if (queue := self._hid.queues.get(self._path)) is None:
            raise OSError("read error")
        return list(queue.popleft()[:size]) if queue else []

    def close(self):
        pass
