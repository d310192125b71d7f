"""Editing what drives each of a rig's shapes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from psygnal import Signal

from emoticon_app.channels.names import SHAPE
from emoticon_app.channels.table import is_channel
from emoticon_app.facs.pose import Pose
from emoticon_app.facs.recipe import Recipe
from emoticon_app.formats.rigs.character import Character
from emoticon_app.performance.evaluate import pose_of
from emoticon_app.rig.corrections import Corrections
from emoticon_app.rig.mapping import OwnMapping, ShapeBinding
from emoticon_app.rig.naming.controls import CONTROLS, place_of
from emoticon_app.rig.rebinding import binding_of, main_control
from emoticon_app.rig.report import coverage
from emoticon_app.workspace.console import Console

_LOOKS = {
    "look.up": {"gaze.y": 1.0},
    "look.down": {"gaze.y": -1.0},
    "look.out": {"gaze.x": 1.0},
    "look.in": {"gaze.x": -1.0},
}


def pose_of_shapes(shapes: Sequence[str], recipe: Recipe) -> Pose:
    """A face at rest, but for these shapes in full."""
    channels = tuple(SHAPE + each for each in shapes)
    return replace(pose_of({}, recipe), shape_channels=channels, shapes=np.ones(len(channels), np.float32))


class MappingEditor:
    changed = Signal()

    def __init__(self, console: Console) -> None:
        self._console, self._drafts = console, console.cast.mappings
        self._shape, self.trial, self.showing_shape = "", 0.0, False
        self._chosen = "", "", dict[str, float]()  # a shape, its control, and its gains at that time
        for signal in (console.switched, console.cast.changed):
            signal.connect(self.changed)

    @property
    def character(self) -> Character:
        return self._console.character

    @property
    def own(self) -> OwnMapping:
        """Ahead of the character's, while that is being turned."""
        return self._drafts.of(self.character.mapping_path, self.character.own)

    @property
    def control(self) -> str:
        """The binding being edited: the one last chosen, or else what the shape is for. Empty for a new one."""
        (shape, chosen, gains_then), gains = self._chosen, self.binding.gains
        if shape == self.shape and (chosen in gains or gains == gains_then):
            return chosen
        if not gains:
            return ""
        main = main_control(self.shape, self.character.mapping)
        return min(gains, key=lambda each: CONTROLS[place_of(each)[0]] != main)

    @property
    def coverage(self) -> dict[str, float]:
        return coverage(self.character.mapping, self._console.recipe.table)

    @property
    def shape(self) -> str:
        names = self.character.mapping.names
        return self._shape if self._shape in names else names[0]

    @property
    def unsaved(self) -> bool:
        return self._drafts.unsaved(self.character.mapping_path)

    @property
    def binding(self) -> ShapeBinding:
        return binding_of(self.shape, self.character.mapping, self.own)

    @property
    def anatomy(self) -> Corrections:
        return self.own.anatomy

    @property
    def corrected(self) -> bool:
        return self.anatomy != Corrections()

    def found_automatically(self, key: str) -> str:
        """The `front`, `up` or `head`, unless the user has set it. An axis is the nearest of the file's."""
        if getattr(self.anatomy, key):
            return ""
        if key == "head":
            return self.character.found_bones.get("head", "")
        direction = self.character.rig.turned[1 if key == "up" else 2].tolist()
        along, axis = max(zip(direction, "xyz", strict=True), key=lambda each: abs(each[0]))
        return f"{'+' if along > 0 else '-'}{axis}"

    def choose_shape(self, name: str) -> None:
        self._shape = name
        self.show_shape(True)

    def show_shape(self, on: bool) -> None:
        """Alone on the face, until its binding is edited or tried."""
        self.showing_shape = on
        self._console.invalidate()
        self.changed.emit()

    def choose_binding(self, control: str) -> None:
        """Which of the shape's controls is edited. With "", the next one chosen is added to them."""
        self._chosen = self.shape, control, self.binding.gains
        self.show_shape(self.showing_shape)

    def choose_control(self, control: str) -> None:
        """It takes the place and the gain of the one being edited."""
        edited, gains = self.control, self.binding.gains
        gains = gains if edited in gains else gains | {edited: 1.0}
        self._set_gains(control, {control if name == edited else name: gain for name, gain in gains.items()})

    def try_control(self, control: str, level: float) -> None:
        self.trial, self.showing_shape = level, False
        self.choose_binding(control)

    def set_previewing(self, on: bool) -> None:
        self.showing_shape &= on
        self._console.preview(self, self._preview if on else None)

    def set_gain(self, gain: float) -> None:
        self._set_gains(self.control, self.binding.gains | {self.control: gain})

    def remove_control(self) -> None:
        self.set_gain(0)
        self.choose_binding(next(iter(self.binding.gains), ""))

    def _set_gains(self, edited: str, gains: dict[str, float]) -> None:
        if (gains := {name: gain for name, gain in gains.items() if name and gain}) != self.binding.gains:
            self.change(gains=gains)
        self.choose_binding(edited)

    def change(self, **changes: Any) -> None:
        self.bind(self.binding.changed(**changes, as_found=False))

    def bind(self, binding: ShapeBinding | None) -> None:
        """None leaves the shape to its name again."""
        own = self.own
        self.show_shape(False)
        others = {name: each for name, each in own.shapes.items() if name != self.shape}
        self.edit(f"Map {self.shape}", own.changed(shapes=others | ({self.shape: binding} if binding else {})))

    def edit(self, title: str, edited: OwnMapping, *, continuing: bool = False) -> None:
        character = self.character
        if edited != self.own:
            what = f"mapping of {character.name}"
            self._drafts.edit(title, character.mapping_path, what, self.own, edited, continuing=continuing)

    def turn(self, **axes: str | None) -> None:
        """Sets `front` or `up`. The other gives way if it lies along the same axis."""
        taken = {axis[1] for axis in axes.values() if axis}
        now = {"front": self.anatomy.front, "up": self.anatomy.up}
        self.correct("Turn the rig", **{name: None for name, axis in now.items() if axis and axis[1] in taken} | axes)

    def frame(self, **changes: float) -> None:
        self.edit("Frame the rig", self.own.changed(anatomy=self.anatomy.changed(**changes)), continuing=True)

    def correct(self, title: str, **changes: str | None) -> None:
        self.edit(title, self.own.changed(anatomy=self.anatomy.changed(**changes)))

    def forget_corrections(self) -> None:
        self.edit("Leave the rig to EmotiCon", self.own.changed(anatomy=Corrections()))

    def save(self) -> None:
        self._drafts.save(self.character.mapping_path)

    def _preview(self) -> Pose | None:
        if self.showing_shape:
            return pose_of_shapes([self.shape], self._console.recipe)
        if not (self.trial and self.control):
            return None
        values = {self.control: 1.0} if is_channel(self.control) else _LOOKS[".".join(self.control.split(".")[:2])]
        return pose_of({name: value * self.trial for name, value in values.items()}, self._console.recipe)
