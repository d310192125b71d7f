"""A simulated gamepad: SDL's own virtual joystick, inside this process."""

import ctypes

from emoticon_app.inputs.gamepad.sdl import library_path

LEFT_X, LEFT_Y, RIGHT_X, RIGHT_Y, LEFT_TRIGGER, RIGHT_TRIGGER = range(6)
A, B, X, Y, BACK, GUIDE, START = range(7)


class SimulatedGamepad:
    """SDL must be running already."""

    def __init__(self) -> None:
        self._sdl = sdl = ctypes.CDLL(str(library_path()))
        sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
        sdl.SDL_LockJoysticks()  # or the triggers would be seen half pressed, as they are made
        index = sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0)
        assert index >= 0
        self._handle, self._id = (
            ctypes.c_void_p(sdl.SDL_JoystickOpen(index)),
            sdl.SDL_JoystickGetDeviceInstanceID(index),
        )
        self.move({LEFT_TRIGGER: 0, RIGHT_TRIGGER: 0})
        sdl.SDL_UnlockJoysticks()

    def move(self, positions: dict[int, float]) -> None:
        """Down is positive, as SDL has it."""
        for axis, at in positions.items():
            raw = at * 65535 - 32768 if axis >= LEFT_TRIGGER else at * 32767
            self._sdl.SDL_JoystickSetVirtualAxis(self._handle, axis, round(raw))

    def button(self, number: int, down: bool) -> None:
        self._sdl.SDL_JoystickSetVirtualButton(self._handle, number, int(down))

    def unplug(self) -> None:
        sdl = self._sdl
        (index,) = [at for at in range(sdl.SDL_NumJoysticks()) if sdl.SDL_JoystickGetDeviceInstanceID(at) == self._id]
        sdl.SDL_JoystickDetachVirtual(index)
        sdl.SDL_JoystickClose(self._handle)
