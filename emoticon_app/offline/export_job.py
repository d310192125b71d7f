"""What every export format starts from."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.formats.character import Character
from emoticon_app.offline.frames import Frames, Seconds
from emoticon_app.rig.importance import shapes_to_keep
from emoticon_app.rig.retarget import joint_angles, retarget
from emoticon_app.rig.staging import View


@dataclass(frozen=True)
class ExportJob:
    frames: Frames
    open_character: Callable[[], Character]  # called only by formats that need a rig
    path: Path
    most_shapes: int | None = None
    size: tuple[int, int] = (1280, 720)
    open_partner: Callable[[], Character] | None = None  # with it, formats that can hold two characters do
    view: View = "facing"

    @cached_property
    def character(self) -> Character:
        return self.open_character()

    @cached_property
    def shapes(self) -> list[int]:
        rig, mapping, recipe = self.character.rig, self.character.mapping, self.frames.take.recipe
        if self.most_shapes is None or self.most_shapes >= len(rig.shapes):
            return list(range(len(rig.shapes)))
        poses, table = (
            (pose for _, pose in self.frames.poses()),
            (recipe.partner if self.frames.partner else recipe).table,
        )
        return shapes_to_keep(self.most_shapes, poses, table, rig, mapping)

    @property
    def shape_names(self) -> list[str]:
        return [self.character.mapping.names[shape] for shape in self.shapes]

    def weights(self) -> Iterator[tuple[Seconds, Floats]]:
        for seconds, pose in self.frames.poses():
            yield seconds, retarget(pose, self.character.mapping)[:, self.shapes]

    def motion(self) -> tuple[Seconds, Floats, Floats]:
        """Every frame's time, weights, and (joint, 3) angles."""
        mapping = self.character.mapping
        blocks = [
            (seconds, retarget(pose, mapping)[:, self.shapes], joint_angles(pose, mapping))
            for seconds, pose in self.frames.poses()
        ]
        seconds, weights, angles = map(np.concatenate, zip(*blocks, strict=True))
        return seconds, weights, angles
