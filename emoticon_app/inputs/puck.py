"""One SpaceMouse interface: HID reports in, six axes out, through pyspacemouse's parser."""

import sys
import types
from typing import Any, Protocol

AXES = ("x", "y", "z", "roll", "pitch", "yaw")
_MOST_REPORTS_A_TICK = 256


class HidHandle(Protocol):
    def read(self, size: int, /) -> list[int]: ...
    def close(self) -> None: ...


def parser_library() -> Any:
    # pyspacemouse imports easyhid for a transport that we do not use, and that import fails on Windows.
    stand_in = types.ModuleType("easyhid")
    vars(stand_in).update(Enumeration=None, HIDException=OSError)
    sys.modules.setdefault("easyhid", stand_in)
    import pyspacemouse

    return pyspacemouse


class _OneReport:
    """What the parser takes for its device."""

    report = b""

    def read(self, size: int) -> bytes:
        # Padded, since a short button report overruns some layouts.
        return self.report.ljust(max(size, 64), b"\0")


class Puck:
    def __init__(self, handle: HidHandle, usb_id: tuple[int, int]) -> None:
        self._handle, self._usb_id = handle, usb_id
        self._feed = _OneReport()
        self._parser: Any = None
        self.axes = dict.fromkeys(AXES, 0.0)
        self.reports = 0
        self.presses: list[int] = []  # the buttons that went down during the last drain
        self._down: set[int] = set()

    @property
    def heard(self) -> bool:
        return self._parser is not None

    def drain(self) -> bool:
        """Reads the whole queue, as one report a tick ends a second behind. Raises OSError once unplugged."""
        state, self.presses = None, []
        for _ in range(_MOST_REPORTS_A_TICK):
            if not (report := bytes(self._handle.read(64))):
                break
            if self._parser is None and (report[0] == 1 or self._known_layout()):
                self._parser = self._make_parser(report)
            if self._parser is not None:
                self._feed.report = report
                state = self._parser.read()
                down = {button for button, pressed in enumerate(state.buttons) if pressed}
                self.presses += down - self._down
                self._down = down
                self.reports += 1
        if state is not None:
            self.axes = {axis: min(max(getattr(state, axis), -1.0), 1.0) for axis in AXES}
        return state is not None

    def close(self) -> None:
        self._handle.close()

    def _known_layout(self) -> Any:
        layouts = parser_library().get_device_specs().values()
        return next((each for each in layouts if (each.vendor_id, each.product_id) == self._usb_id), None)

    def _make_parser(self, first_report: bytes) -> Any:
        library = parser_library()
        # Models that the library lacks send one of two layouts, told apart by length.
        by_length = "UniversalReceiver" if len(first_report) >= 13 else "SpaceNavigator"
        layout = self._known_layout() or library.get_device_specs()[by_length]
        return library.SpaceMouseDevice(
            library.apply_axis_convention(layout, library.AxisConvention.HID_Z_UP), self._feed
        )
