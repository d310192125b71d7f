"""Our actions: their keys, and the tag by which they are known again. From Blender 4.4, an action has slots."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import bpy
import numpy as np

from .curves import Curve, Doubles

TAG = "emoticon"
SLOTTED = bpy.app.version >= (4, 4)
_LINEAR, _BEZIER = 1, 2
_FREE, _ALIGNED = 0, 3


@dataclass(frozen=True)
class Channel:
    path: str
    index: int
    group: str
    curve: Curve


@dataclass(frozen=True)
class Clock:
    """The scene's."""

    start: int
    fps: float

    def frames(self, seconds: Doubles | float) -> Doubles:
        frames: Doubles = self.start + np.asarray(seconds) * self.fps
        # The file's times are rounded to a microsecond.
        return np.asarray(np.where(np.abs(frames - frames.round()) < 2e-3, frames.round(), frames))


def new_action(name: str, id_type: str, channels: Sequence[Channel], clock: Clock) -> Any:
    action = bag = bpy.data.actions.new(name)
    if SLOTTED:
        strip = action.layers.new("Layer").strips.new(type="KEYFRAME")
        bag = strip.channelbag(action.slots.new(id_type, "EmotiCon"), ensure=True)
    for channel in channels:
        fcurve = bag.fcurves.new(channel.path, index=channel.index)
        if channel.group:
            fcurve.group = bag.groups.get(channel.group) or bag.groups.new(channel.group)
        _fill(fcurve, channel.curve, clock)
    action[TAG] = json.dumps([[each.data_path, each.array_index, _checksum(each)] for each in bag.fcurves])
    return action


def _fill(fcurve: Any, curve: Curve, clock: Clock) -> None:
    frames, (values, slopes_in, slopes_out) = clock.frames(curve.keys[:, 0]), curve.keys[:, 1:].T
    thirds, points = np.diff(frames) / 3 if len(frames) > 1 else np.ones(1), fcurve.keyframe_points
    before, after = np.append(thirds[0], thirds)[: len(frames)], np.append(thirds, thirds[-1])[: len(frames)]
    points.add(len(frames))
    for name, reach in (("co", 0 * before), ("handle_left", -before), ("handle_right", after)):
        rise = reach / clock.fps * np.where(reach < 0, slopes_in, slopes_out)
        points.foreach_set(name, np.column_stack([frames + reach, values + rise]).astype(np.float32).ravel())
    handles = np.where(np.abs(slopes_in - slopes_out) < 1e-5, _ALIGNED, _FREE).tolist()
    points.foreach_set("handle_left_type", handles)
    points.foreach_set("handle_right_type", handles)
    points.foreach_set("interpolation", [_LINEAR if curve.linear else _BEZIER] * len(frames))
    fcurve.update()


def _checksum(fcurve: Any) -> int:
    places = np.zeros((3, 2 * len(fcurve.keyframe_points)), np.float32)
    for row, name in zip(places, ("co", "handle_left", "handle_right"), strict=True):
        fcurve.keyframe_points.foreach_get(name, row)
    return zlib.crc32(places.tobytes(), len(fcurve.modifiers))


def is_ours(action: Any) -> bool:
    return action is not None and TAG in action


def fcurves_of(player: Any) -> list[Any]:
    """Those that a strip plays, or the active action's."""
    if player.action is None:
        return []
    bags = _bags(player.action)
    return [each for bag in bags if not SLOTTED or bag.slot == player.action_slot for each in bag.fcurves]


def _bags(action: Any) -> list[Any]:
    if not SLOTTED:
        return [action]
    return [bag for layer in action.layers for strip in layer.strips for bag in strip.channelbags]


def play(player: Any, action: Any, slot: Any = None) -> None:
    player.action = action
    if SLOTTED and action.slots:
        player.action_slot = slot or action.slots[0]


def _written(action: Any) -> dict[tuple[str, int], int]:
    return {(path, index): checksum for path, index, checksum in json.loads(action[TAG])}


def added_curves(action: Any) -> Any:
    """A new action of the curves that the animator added to ours, or None."""
    written = _written(action)
    if all((each.data_path, each.array_index) in written for bag in _bags(action) for each in bag.fcurves):
        return None
    theirs = action.copy()
    del theirs[TAG]
    theirs.name = "Added by hand"
    for bag in _bags(theirs):
        for fcurve in [each for each in bag.fcurves if (each.data_path, each.array_index) in written]:
            bag.fcurves.remove(fcurve)
    return theirs


def retire(action: Any) -> str | None:
    """Deletes an action of ours that nothing plays. One that was edited is kept, and its name returned."""
    if action.users:
        return None
    now = {(each.data_path, each.array_index): _checksum(each) for bag in _bags(action) for each in bag.fcurves}
    if _written(action).items() <= now.items():
        bpy.data.actions.remove(action)
        return None
    del action[TAG]
    action.name, action.use_fake_user = f"{action.name[:50]} (edited)", True
    return str(action.name)
