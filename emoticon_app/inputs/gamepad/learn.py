"""Learning from a gamepad: the first button or axis that is pressed, once it has been let go."""

from emoticon_app.channels.table import channel_of, is_channel
from emoticon_app.inputs.bindings import Binding
from emoticon_app.inputs.gamepad.pad import PRESSED, RELEASED, Pad
from emoticon_app.inputs.gamepad.sdl import Move
from emoticon_app.inputs.learn import LEARN_SECONDS
from emoticon_app.inputs.status import Learned


class PadLearning:
    def __init__(self, target: str, now: float) -> None:
        self._target, self._deadline = target, now + LEARN_SECONDS
        self._held: tuple[Pad, Binding] | None = None
        self._learned: Learned | None = None

    def hear(self, pad: Pad, move: Move) -> None:
        push = pad.position(move.number) if move.kind == "axis" else move.value
        if self._held is None:
            if abs(push) > PRESSED:
                self._held = pad, self._binding(move, push)
            return
        holder, binding = self._held
        if (pad, move.kind, move.number) == (holder, binding.message, binding.number) and abs(push) < RELEASED:
            self._learned = Learned(self._target, pad.name, binding)

    def result(self, now: float) -> Learned | None:
        return self._learned or (Learned(self._target) if now > self._deadline else None)

    def _binding(self, move: Move, push: float) -> Binding:
        """A target with one way to go goes that way when the axis is pushed as it was now."""
        binding = Binding(message="axis" if move.kind == "axis" else "button", number=move.number, target=self._target)
        steers = is_channel(self._target) and binding.acts_as == "fader"
        if move.kind == "button" or (steers and channel_of(self._target).lowest < 0):
            return binding
        return binding.changed(invert=(push < 0) != (steers and channel_of(self._target).rest == 1))
