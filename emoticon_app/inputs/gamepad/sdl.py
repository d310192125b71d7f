"""The few calls of SDL 2 that gamepads need. PySDL2 binds all of SDL, which costs the engine 0.2 s of its start."""

import ctypes
import struct
import sys
from collections.abc import Iterator
from ctypes import c_char_p, c_void_p
from pathlib import Path
from typing import NamedTuple

LIBRARY = {"win32": "SDL2.dll", "darwin": "SDL2.framework/Versions/A/SDL2"}.get(sys.platform, "libSDL2-2.0.so")
_HINTS = {
    b"SDL_NO_SIGNAL_HANDLERS": b"1",  # or SDL would swallow SIGTERM
    b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": b"1",
    b"SDL_GAMECONTROLLER_USE_BUTTON_LABELS": b"0",  # A is the bottom button on Nintendo's pads too
    b"SDL_JOYSTICK_THREAD": b"1",  # Windows tells of new pads by messages, and we have no loop for those
    b"SDL_JOYSTICK_MFI": b"0",  # Apple's own framework needs the main thread's loop; IOKit and HID do with ours
}
_GAME_CONTROLLERS = 0x2000
_AXIS_MOTION, _BUTTON_DOWN, _BUTTON_UP, _ADDED, _REMOVED = range(0x650, 0x655)
_EVENT_BYTES, _EVENT = 56, struct.Struct("I4xiB3xh")  # type, pad, control, and an axis's value


class Move(NamedTuple):
    pad: int  # SDL's instance id, which is new at each plug-in
    kind: str  # axis or button
    number: int
    value: float  # 0 to 1, or for a stick -1 to 1 with down as 1


def library_path() -> Path:
    import sdl2dll

    return Path(sdl2dll.get_dllpath(), LIBRARY)


class Sdl:
    """For one thread only: macOS reports pads to the thread that started SDL. No video, so any thread will do."""

    def __init__(self) -> None:
        self._sdl = sdl = ctypes.CDLL(str(library_path()))
        sdl.SDL_GetError.restype = sdl.SDL_GameControllerNameForIndex.restype = c_char_p
        sdl.SDL_GameControllerOpen.restype = c_void_p
        sdl.SDL_GameControllerClose.argtypes = [c_void_p]
        for hint, value in _HINTS.items():
            sdl.SDL_SetHint(hint, value)
        if sdl.SDL_InitSubSystem(_GAME_CONTROLLERS):
            raise OSError(self._error())
        self._event = ctypes.create_string_buffer(_EVENT_BYTES)
        self._handles: dict[int, int] = {}

    def pads(self) -> dict[int, str]:
        """The names of those that are plugged in, oldest first."""
        return {
            pad: (self._sdl.SDL_GameControllerNameForIndex(index) or b"Gamepad").decode(errors="replace")
            for pad, index in sorted(self._indices().items())
        }

    def open(self, pad: int) -> None:
        if pad not in self._handles:
            if not (handle := self._sdl.SDL_GameControllerOpen(self._indices().get(pad, -1))):
                raise OSError(self._error())
            self._handles[pad] = handle

    def close_all_but(self, kept: set[int]) -> None:
        for pad in self._handles.keys() - kept:
            self._sdl.SDL_GameControllerClose(self._handles.pop(pad))

    def events(self) -> Iterator[Move | None]:
        """None says that a pad came or went. This may wait while SDL looks at a new device."""
        while self._sdl.SDL_PollEvent(self._event):
            kind, pad, number, value = _EVENT.unpack_from(self._event)
            if kind == _AXIS_MOTION:
                yield Move(pad, "axis", number, max(value / 32767, -1))
            elif kind in (_BUTTON_DOWN, _BUTTON_UP):
                yield Move(pad, "button", number, float(kind == _BUTTON_DOWN))
            elif kind in (_ADDED, _REMOVED):
                yield None

    def close(self) -> None:
        self.close_all_but(set())
        self._sdl.SDL_QuitSubSystem(_GAME_CONTROLLERS)

    def _indices(self) -> dict[int, int]:
        known = filter(self._sdl.SDL_IsGameController, range(self._sdl.SDL_NumJoysticks()))
        return {self._sdl.SDL_JoystickGetDeviceInstanceID(index): index for index in known}

    def _error(self) -> str:
        return str(self._sdl.SDL_GetError().decode(errors="replace"))
