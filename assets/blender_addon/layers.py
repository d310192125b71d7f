"""Lays our action over whatever else animates an armature or a set of shape keys, and takes it off again."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from .actions import Channel, Clock, added_curves, fcurves_of, is_ours, new_action, play, retire
from .curves import Curve
from .notes import BEFORE, read_note, write_note

_TRACK = "EmotiCon"


class Layering:
    """What it changes on its owner is noted there, so that `take_off` can put it back in a later session."""

    def __init__(self, owner: Any) -> None:
        self._owner, self._before = owner, dict[str, Any](values=[], muted=[], pushed="")
        self._note()

    def remember(self, path: str) -> None:
        value = self._owner.path_resolve(path)
        self._before["values"].append([path, value if isinstance(value, float) else list(value)])
        self._note()

    def set(self, path: str, value: float) -> None:
        self.remember(path)
        _assign(self._owner, path, value)

    def mute(self, driver: Any) -> None:
        driver.mute = True
        self._before["muted"].append(driver.data_path)
        self._note()

    def lay(self, action: Any, channels: Sequence[Channel], clock: Clock, frames: range, *, adding: bool) -> list[str]:
        """Returns the paths that the animator has keyed too."""
        data, paths = self._owner.animation_data_create(), list(dict.fromkeys(each.path for each in channels))
        for path in paths:
            self.remember(path)
        if not data.nla_tracks:  # Blender ignores these until there is a track
            _play_plainly(data)
        # The active action is evaluated last, and would hide ours.
        if not _paths([data]).isdisjoint(paths):
            self._before["pushed"] = _push_down(data, frames)
            self._note()
        theirs = _paths(
            strip for track in data.nla_tracks if not track.mute for strip in track.strips if not strip.mute
        )
        shared = [path for path in paths if path in theirs]
        if not (adding or shared or data.action) and (data.action_blend_type, data.action_influence) == ("REPLACE", 1):
            play(data, action)  # where the graph editor shows it at once
            return []
        # The NLA starts each channel from its default, which would lose a pose that was set but never keyed.
        unkeyed = [self._held(each) for each in channels if each.path not in theirs]
        if unkeyed and (any(map(_is_posed, unkeyed)) if adding else shared):
            _add_strip(data, f"{_TRACK} base", new_action(f"{_TRACK} base", self._owner.id_type, unkeyed, clock))
        strip = _add_strip(data, _TRACK, action)
        strip.blend_type = "COMBINE" if adding else "REPLACE"
        strip.extrapolation = "NOTHING" if shared and not adding else "HOLD"
        return shared

    def _held(self, channel: Channel) -> Channel:
        value = np.ravel(self._owner.path_resolve(channel.path))[channel.index]
        return replace(channel, curve=Curve.flat(value))

    def _note(self) -> None:
        write_note(self._owner, BEFORE, self._before)


def take_off(owners: Iterable[Any]) -> list[str]:
    """Returns the names of the actions that were kept because the animator had edited them."""
    retiring: dict[Any, Any] = {}  # each with what the animator added to it
    for owner in owners:
        before = read_note(owner, BEFORE)
        write_note(owner, BEFORE, {})
        if data := owner.animation_data:
            _take_actions_off(data, retiring)
            _lift(data, data.nla_tracks.get(before.get("pushed", "")))
            for driver in data.drivers:
                driver.mute &= driver.data_path not in before.get("muted", ())
        for path, value in reversed(before.get("values", ())):
            with suppress(ValueError):  # renamed or deleted since
                _assign(owner, path, value)
    return list(filter(None, map(retire, retiring)))


def _take_actions_off(data: Any, retiring: dict[Any, Any]) -> None:
    strips = [(track, strip) for track in data.nla_tracks for strip in track.strips]
    for track, player in [(None, data), *strips]:
        if not is_ours(action := player.action):
            continue
        if action not in retiring:
            retiring[action] = added_curves(action)
        if retiring[action]:
            play(player, retiring[action])
        elif track is None:
            data.action = None
        elif len(track.strips) > 1:
            track.strips.remove(player)
        else:
            data.nla_tracks.remove(track)


def _assign(owner: Any, path: str, value: Any) -> None:
    holder, _, attribute = path.rpartition(".")
    setattr(owner.path_resolve(holder), attribute, value)


def _paths(players: Iterable[Any]) -> set[str]:
    return {each.data_path for player in players for each in fcurves_of(player)}


def _is_posed(held: Channel) -> bool:
    return bool(abs(held.curve.keys[0, 1] - (held.path.endswith("quaternion") and held.index == 0)) > 1e-5)


def _add_strip(data: Any, name: str, action: Any, slot: Any = None) -> Any:
    track = data.nla_tracks.new(prev=data.nla_tracks[-1] if data.nla_tracks else None)
    track.name = name
    strip = track.strips.new(action.name, 0, action)
    play(strip, action, slot)
    _cover(strip, *action.frame_range)
    return strip


def _cover(strip: Any, first: float, last: float) -> None:
    """These frames of its action, each on the scene's frame of the same number."""
    strip.action_frame_start, strip.action_frame_end = first, max(last, first + 1)
    strip.action_frame_start = strip.frame_start_ui = first


def _play_plainly(data: Any) -> None:
    data.action_blend_type, data.action_extrapolation, data.action_influence = "REPLACE", "HOLD", 1


def _push_down(data: Any, frames: range) -> str:
    """As Blender's Push Down does. Returns the track's name."""
    action, fcurves = data.action, fcurves_of(data)
    strip = _add_strip(data, action.name, action, getattr(data, "action_slot", None))
    strip.blend_type, strip.extrapolation = data.action_blend_type, data.action_extrapolation
    # A strip stops at its ends, but a cycle goes on, and so do keys beyond a manual range.
    first, last = action.curve_frame_range
    if any(each.modifiers or each.extrapolation != "CONSTANT" for each in fcurves):
        first, last = min(first, frames.start), max(last, frames.stop)
        strip.use_sync_length = False
    _cover(strip, math.floor(first), math.ceil(last))
    if data.action_influence < 1:
        strip.use_animated_influence = True
        strip.fcurves[0].keyframe_points[0].co_ui.y = strip.influence = data.action_influence
    data.action = None
    _play_plainly(data)
    return str(data.nla_tracks[-1].name)


def _lift(data: Any, track: Any) -> None:
    """Makes the action that we pushed down active again, unless the animator has built on it."""
    if not track or data.action or track != data.nla_tracks[-1] or track.mute or len(track.strips) != 1:
        return
    strip = track.strips[0]
    if not strip.action or (strip.frame_start, strip.scale, strip.repeat) != (strip.action_frame_start, 1, 1):
        return
    play(data, strip.action, getattr(strip, "action_slot", None))
    data.action_blend_type, data.action_extrapolation = strip.blend_type, strip.extrapolation
    data.action_influence = strip.influence if strip.use_animated_influence else 1
    data.nla_tracks.remove(track)
