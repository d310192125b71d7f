"""Puts a performance on a character, or takes it off. All that can be refused is refused before anything changes."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from . import timeline
from .actions import Channel, Clock, new_action
from .character import Character
from .curves import Curve, derived
from .errors import RefusedError, listed
from .layers import Layering, take_off
from .names import match_shapes
from .reading import Shot
from .skeleton import PARENTS, find_bones, is_overruled
from .turning import bone_channels

_LAST_FRAME = 1_048_574
_FLAT = Curve.flat(0)
_NO_ARMATURE = "No armature, so the head stays still. Export a .glb from EmotiCon and import that: it has bones"


@dataclass(frozen=True)
class Options:
    start: int
    head: bool = True
    shoulders: bool = True
    sound: bool = True
    markers: bool = True
    mute_drivers: bool = False


@dataclass
class Report:
    summary: str = ""
    warnings: list[str] = field(default_factory=list)

    def warn(self, what: str, names: list[str]) -> None:
        if names:
            self.warnings.append(f"{what}: {listed(names, 100)}")


def put_on(scene: Any, character: Character, shot: Shot, options: Options) -> Report:
    clock, report = Clock(options.start, scene.render.fps / scene.render.fps_base), Report()
    if (last := math.ceil(clock.frames(shot.duration))) > _LAST_FRAME:
        raise RefusedError(f"{shot.path}: it would end on frame {last:,}, past Blender's last")
    frames = range(min(scene.frame_start, clock.start), max(scene.frame_end, last) + 1)
    owners, shot = _owners(character, report), _as_chosen(shot, options)
    wanted = [*shot.shapes, *shot.still]
    matches = {
        each: match_shapes(wanted, each.key_blocks.keys()[1:], character.titles_of(each))
        for each in character.shape_sets
        if each in owners
    }
    armature = character.armature if character.armature in owners else None
    bones = find_bones(armature, shot.bones) if armature else {}
    turns = bone_channels(armature, bones, shot) if bones else []
    matched = shot.shapes.keys() & {name for each in matches.values() for names in each.values() for name in names}
    if not matched and (shot.shapes or shot.degrees) and not turns:
        cause = report.warnings[0] if report.warnings else f"it moves {listed(shot.shapes or shot.degrees, 3)}"
        cause = cause if shot.shapes or character.armature else _NO_ARMATURE
        raise RefusedError(f"{shot.path}: nothing in it fits {character.root.name} ({cause})")

    report.warn("No shape key for", [name for name in shot.shapes if name not in matched])
    _clear(scene, character, owners, report)
    keys = _put_shapes(matches, shot, options, clock, frames, report)
    if turns:
        action = new_action(f"{shot.path.stem} head", "OBJECT", turns, clock)
        Layering(armature).lay(action, turns, clock, frames, adding=True)
    _check_bones(character, bones, shot, report)
    if options.markers:
        timeline.add_markers(scene, character, shot, clock)
    if options.sound and shot.sound:
        report.warnings += timeline.add_sound(scene, character, shot.sound, clock)
    report.warn("The NLA is off, or another track is soloed, on", [_name(each) for each in owners if _is_hidden(each)])
    report.warnings += _timing_notes(scene, shot, clock, last)
    scene.frame_set(scene.frame_current)
    meshes, turned = sum(map(bool, matches.values())), len({each.group for each in turns})
    report.summary = (
        f"{shot.path.name}: {len(matched)} of {len(shot.shapes)} shapes on {_count(meshes, 'mesh', 'meshes')}"
        f" with {keys:,} keys, and {_count(turned, 'bone', 'bones')}, on frames {clock.start} to {last}"
    )
    return report


def take_away(scene: Any, character: Character) -> Report:
    report = Report(f"The performance is off {character.root.name}")
    _clear(scene, character, _owners(character, report), report)
    scene.frame_set(scene.frame_current)
    return report


def _as_chosen(shot: Shot, options: Options) -> Shot:
    degrees = {
        name: curve
        for name, curve in shot.degrees.items()
        if (options.shoulders if name.startswith(("shoulder", "arm")) else options.head)
    }
    return replace(shot, degrees=degrees, shifts=shot.shifts if options.shoulders else {})


def _owners(character: Character, report: Report) -> list[Any]:
    """What can be given an action."""
    owners = [*character.shape_sets, *filter(None, [character.armature])]
    if tweaked := [_name(each) for each in owners if each.animation_data and each.animation_data.use_tweak_mode]:
        raise RefusedError(f"Leave the NLA's tweak mode on {listed(tweaked)} first")
    report.warn("Linked from a library, so make an override of", [_name(each) for each in owners if each.library])
    return [each for each in owners if not each.library]


def _clear(scene: Any, character: Character, owners: list[Any], report: Report) -> None:
    report.warn("Your edits of the earlier curves are kept in the action", take_off(owners))
    timeline.clear(scene, character)


def _put_shapes(
    matches: Mapping[Any, Mapping[str, tuple[str, ...]]],
    shot: Shot,
    options: Options,
    clock: Clock,
    frames: range,
    report: Report,
) -> int:
    """Returns the number of keys. Meshes with the same shapes share an action, so that one edit moves them all."""
    actions: dict[frozenset[Any], Any] = {}
    driven, muted, covered, keys = list[str](), list[str](), list[str](), 0
    for shapes, found in matches.items():
        layering, channels, names_of = Layering(shapes), [], {}
        drivers = {each.data_path: each for each in getattr(shapes.animation_data, "drivers", ()) if not each.mute}
        for key, names in found.items():
            block = shapes.key_blocks[key]
            names_of[path := block.path_from_id("value")] = key
            if shot.shapes.keys().isdisjoint(names):
                layering.set(path, 0)
                continue
            if path in drivers and options.mute_drivers:
                layering.mute(drivers[path])
            elif path in drivers:
                driven.append(key)
            muted += [key] * block.mute
            channels.append(Channel(path, 0, "", curve := _curve_of(names, shot)))
            if (least := curve.keys[:, 1].min()) < block.slider_min:
                layering.set(block.path_from_id("slider_min"), math.floor(least))
            if (most := curve.keys[:, 1].max()) > block.slider_max:
                layering.set(block.path_from_id("slider_max"), math.ceil(most))
        if not channels:
            continue
        if (same := frozenset((each.path, found[names_of[each.path]]) for each in channels)) not in actions:
            actions[same] = new_action(f"{shot.path.stem} {_name(shapes)}", "KEY", channels, clock)
            keys += sum(len(each.curve.keys) for each in channels)
        covered += map(names_of.__getitem__, layering.lay(actions[same], channels, clock, frames, adding=False))
    report.warn("Drivers overrule the keys (import with Mute Drivers) of", driven)
    report.warn("These shape keys are muted", muted)
    report.warn("While it plays, it covers your keys on", covered)
    return keys


def _curve_of(names: tuple[str, ...], shot: Shot) -> Curve:
    """One shape's, or the mean of two halves."""
    curves = [shot.shapes.get(name, _FLAT) for name in names]
    if len(curves) == 1:
        return curves[0]
    return derived(curves, lambda halves: halves.mean(axis=1, keepdims=True), math.inf, shot.fps)[0]


def _check_bones(character: Character, bones: Mapping[str, Any], shot: Shot, report: Report) -> None:
    moving = [joint for joint in PARENTS if any(name.rpartition(".")[0] == joint for name in shot.degrees)]
    # A head turns for a missing neck.
    missing = [joint for joint in moving if joint not in bones and not (joint == "neck" and "head" in bones)]
    used = [bones[joint] for joint in moving if joint in bones]
    if character.armature:
        report.warn("No bone for", missing)
    elif missing:
        report.warnings.append(_NO_ARMATURE)
    report.warn("A constraint overrules the keys of", [each.name for each in used if is_overruled(each)])
    report.warn("Axis-angle bones are left alone", [each.name for each in used if each.rotation_mode == "AXIS_ANGLE"])


def _is_hidden(owner: Any) -> bool:
    data = owner.animation_data
    if not data or not any(track.name.startswith("EmotiCon") for track in data.nla_tracks):
        return False
    return not data.use_nla or any(track.is_solo for track in data.nla_tracks)


def _timing_notes(scene: Any, shot: Shot, clock: Clock, last: int) -> Iterator[str]:
    if abs((ratio := clock.fps / shot.fps) - max(round(ratio), 1)) > 1e-5:
        yield f"The timing is true, but keys lie between frames; export at {clock.fps:.5g} fps, not {shot.fps:.5g}"
    if last > scene.frame_end:
        yield f"It runs to frame {last}, and the scene ends at {scene.frame_end}"


def _name(owner: Any) -> str:
    return str((owner.user if owner.id_type == "KEY" else owner).name)


def _count(number: int, one: str, many: str) -> str:
    return f"{number} {one if number == 1 else many}"
