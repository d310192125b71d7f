"""Finds SpaceMice as they come and go, and plays their axes."""

import importlib
import math
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from emoticon_app.channels.events import Contribute
from emoticon_app.inputs.controls import PuckSettings
from emoticon_app.inputs.puck import Puck, parser_library
from emoticon_app.inputs.status import DeviceStatus, Traffic
from emoticon_app.sources.outlet import Outlet
from emoticon_app.sources.source import Source, SourceError

_SCAN_SECONDS = 1.0
_LOGITECH, _3DCONNEXION = 0x046D, 0x256F
_MULTI_AXIS_CONTROLLER = (1, 8)
_CANNOT_OPEN = {
    "linux": "Install the udev rule as docs/controllers.md explains, then replug it.",
    "darwin": "Quit 3DconnexionHelper, which holds the device.",
}.get(sys.platform, "Stop the 3Dconnexion driver, then replug it.")

Interface = dict[str, Any]


def is_puck(interface: Interface) -> bool:
    """3Dconnexion also makes ordinary mice, and a receiver has several interfaces."""
    vendor, product = interface["vendor_id"], interface["product_id"]
    maker = vendor == _3DCONNEXION or (vendor == _LOGITECH and product >> 8 == 0xC6)
    return maker and (interface["usage_page"], interface["usage"]) == _MULTI_AXIS_CONTROLLER


class SpaceMice(Source[PuckSettings]):
    kind, title = "spacemouse", "SpaceMouse"

    def __init__(self, settings: PuckSettings, outlet: Outlet, hid: Any = None) -> None:
        super().__init__(settings, outlet)
        self._holding: set[bytes] = set()
        self._pucks: dict[bytes, Puck] = {}
        self._found: dict[bytes, Interface] = {}
        # Listing can take longer than a tick.
        self._lister = ThreadPoolExecutor(1, "hid-list")
        self._listing: Future[list[Interface]] | None = None
        self._next_scan = -1.0
        try:
            self._hid = hid or importlib.import_module("hidraw" if sys.platform == "linux" else "hid")
        except ImportError as error:
            cure = "Reinstall the hidapi package; on Linux it needs libudev1."
            raise SourceError(f"No HID library ({error})", cure, quiet=True) from error
        self._adopt(self._list())

    def poll(self, now: float) -> None:
        for path, puck in list(self._pucks.items()):
            try:
                if puck.drain():
                    self._play(path, puck)
            except OSError:
                self._drop(path)
        if self._listing is None and now >= self._next_scan:
            self._listing, self._next_scan = self._lister.submit(self._list), now + _SCAN_SECONDS
        elif self._listing is not None and self._listing.done():
            listed, self._listing = self._listing.result(), None
            self._adopt(listed)

    def release(self) -> None:
        self._holding.clear()

    def traffic(self) -> list[Traffic]:
        return [
            Traffic(self._name(path), puck.reports, "  ".join(f"{axis} {at:+.1f}" for axis, at in puck.axes.items()))
            for path, puck in self._pucks.items()
            if puck.heard
        ]

    def statuses(self) -> list[DeviceStatus]:
        interfaces: dict[str, list[bytes]] = {}
        for path in self._found:
            interfaces.setdefault(self._name(path), []).append(path)
        statuses = []
        for name, paths in interfaces.items():
            pucks = [self._pucks[path] for path in paths if path in self._pucks]
            if not pucks:
                statuses.append(DeviceStatus("spacemouse", name, False, None, f"{name} does not open", _CANNOT_OPEN))
            elif any(puck.heard for puck in pucks):
                statuses.append(DeviceStatus("spacemouse", name, True))
            else:
                cure = "Move it. If nothing arrives, quit the 3Dconnexion helper or driver."
                statuses.append(DeviceStatus("spacemouse", name, True, None, f"{name}: found, no data yet", cure))
        return statuses or [
            DeviceStatus("spacemouse", "SpaceMouse", False, None, "No SpaceMouse", "Plug one in at any time.")
        ]

    def close(self) -> None:
        self._lister.shutdown()
        for path in list(self._pucks):
            self._drop(path)

    def _list(self) -> list[Interface]:
        """By vendor, or Windows asks every keyboard and mouse for its names each time."""
        listed = (interface for vendor in (_3DCONNEXION, _LOGITECH) for interface in self._hid.enumerate(vendor, 0))
        if pucks := list(filter(is_puck, listed)):
            parser_library()  # on the first touch, its import would hold up several ticks
        return pucks

    def _name(self, path: bytes) -> str:
        return self._found[path].get("product_string") or "SpaceMouse"

    def _play(self, path: bytes, puck: Puck) -> None:
        was_holding = path in self._holding
        if puck.presses.count(self.settings.hold_button - 1) % 2:
            self._holding ^= {path}
        if not (was_holding and path in self._holding):
            self.outlet.emit(Contribute(f"puck {path!r}", _steering(puck.axes, self.settings)), self.settings.plays)

    def _adopt(self, listed: list[Interface]) -> None:
        self._found = {interface["path"]: interface for interface in listed}
        for path in self._pucks.keys() - self._found.keys():
            self._drop(path)
        for path in self._found.keys() - self._pucks.keys():
            handle = self._hid.device()
            try:
                handle.open_path(path)
            except OSError:
                continue
            handle.set_nonblocking(1)
            self._pucks[path] = Puck(handle, (self._found[path]["vendor_id"], self._found[path]["product_id"]))

    def _drop(self, path: bytes) -> None:
        self._pucks.pop(path).close()
        self._holding.discard(path)
        self.outlet.emit(Contribute(f"puck {path!r}", {}))


def _steering(axes: dict[str, float], settings: PuckSettings) -> dict[str, float]:
    values: dict[str, float] = {}
    for axis, bound in settings.axes.items():
        reach = (max(abs(axes[axis]) - settings.dead_zone, 0) / (1 - settings.dead_zone)) ** settings.curve
        signed = math.copysign(reach, -axes[axis] if bound.invert else axes[axis])
        values[bound.channel] = values.get(bound.channel, 0) + signed
    return values
