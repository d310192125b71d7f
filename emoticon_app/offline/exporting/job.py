"""What every export format starts from."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.facs.pose import Pose
from emoticon_app.formats.rigs.character import Character
from emoticon_app.offline.frames import Frames, Seconds
from emoticon_app.rig.importance import shapes_to_keep
from emoticon_app.rig.retarget import joint_angles, retarget
from emoticon_app.rig.staging import View
from emoticon_app.rig.structure.model import Rig
from emoticon_app.saving import Delivery


@dataclass(frozen=True)
class ExportJob:
    frames: Frames
    open_character: Callable[[], Character]  # called only by formats that need a rig
    path: Path
    most_shapes: int | None = None
    size: tuple[int, int] = (1280, 720)
    open_partner: Callable[[], Character] | None = None  # with it, formats that can hold two characters do
    view: View = "facing"
    curves: str = "linear"
    animation_only: bool = False
    burn_in: str | None = None  # the name to show beside the frame number
    delivery: Delivery = field(default_factory=Delivery)  # `export` gives each run its own

    @cached_property
    def character(self) -> Character:
        return self.open_character()

    @cached_property
    def shapes(self) -> list[int]:
        rig, mapping, recipe = self.character.rig, self.character.mapping, self.frames.take.recipe
        if self.most_shapes is None or self.most_shapes >= len(rig.shapes):
            return list(range(len(rig.shapes)))
        poses, table = (
            (pose for _, pose in self._poses()),
            (recipe.partner if self.frames.partner else recipe).table,
        )
        return shapes_to_keep(self.most_shapes, poses, table, rig, mapping)

    @property
    def shape_names(self) -> list[str]:
        return [self.character.mapping.names[shape] for shape in self.shapes]

    def weights(self) -> Iterator[tuple[Seconds, Floats]]:
        for seconds, pose in self._poses():
            yield seconds, retarget(pose, self.character.mapping)[:, self.shapes]

    def motion(self) -> tuple[Seconds, Floats, Floats]:
        """Every frame's time, weights, and (joint, 3) angles."""
        return self._motion[:3]

    def body(self) -> tuple[Rig, Floats]:
        """The rig, with joints in its shoulders only if the take moves them, and every frame's `shoulders`."""
        rig, shoulders = self.character.rig, self._motion[3]
        if rig.skeleton.shouldered and shoulders.any():
            rig = replace(rig, skeleton=rig.skeleton.shouldered)
        return rig, shoulders

    def _poses(self) -> Iterator[tuple[Seconds, Pose]]:
        return self.frames.poses(swaying=self.character.mapping.sways)

    @cached_property
    def _motion(self) -> tuple[Seconds, Floats, Floats, Floats]:
        mapping = self.character.mapping
        blocks = [
            (seconds, retarget(pose, mapping)[:, self.shapes], joint_angles(pose, mapping), pose.signs[:, 2])
            for seconds, pose in self._poses()
        ]
        seconds, weights, angles, shoulders = map(np.concatenate, zip(*blocks, strict=True))
        return seconds, weights, angles, shoulders
