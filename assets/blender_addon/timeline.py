"""The sound and the markers. Each is tagged with its character, so that two in one scene keep their own."""

import filecmp
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import bpy

from .actions import SLOTTED, TAG, Clock
from .character import Character
from .reading import Shot

_MOST_CHANNELS = 128
_MARKERS = "emoticon_markers"


def add_markers(scene: Any, character: Character, shot: Shot, clock: Clock) -> None:
    there = {(each.frame, each.name) for each in scene.timeline_markers}
    wanted = dict.fromkeys((round(float(clock.frames(seconds))), text) for seconds, text in shot.markers)
    made = [scene.timeline_markers.new(text, frame=frame) for frame, text in wanted if (frame, text) not in there]
    # A marker holds no tag, so the scene notes them. One that is moved or renamed becomes the animator's.
    if made:
        note = {TAG: character.root, "markers": json.dumps([[each.frame, each.name] for each in made])}
        scene[_MARKERS] = [*(each.to_dict() for each in scene.get(_MARKERS, ())), note]


def add_sound(scene: Any, character: Character, sound: Path, clock: Clock) -> Iterator[str]:
    """Yields what went wrong."""
    if not sound.is_file():
        yield f"The sound is missing: keep {sound.name} beside the .json"
        return
    strips = _strips(scene.sequence_editor_create())
    # Both halves of a duet bring the same sound.
    if any(each.type == "SOUND" and each.frame_start == clock.start and _plays(each, sound) for each in strips):
        return
    channel = min(max((each.channel for each in strips), default=0) + 1, _MOST_CHANNELS)
    try:
        strip = strips.new_sound(sound.stem, str(sound), channel, clock.start)
    except RuntimeError:
        yield f"Blender cannot play {sound.name}"
        return
    strip[TAG], strip.show_waveform = character.root, True
    if bpy.data.filepath and sound.is_relative_to(Path(bpy.data.filepath).parent):
        strip.sound.filepath = bpy.path.relpath(str(sound))


def clear(scene: Any, character: Character) -> None:
    """This character's, and those of one that has since been deleted."""

    def is_ours(item: Any) -> bool:
        return TAG in item and (item[TAG] in character.objects or item[TAG] not in scene.objects.values())

    notes = [each.to_dict() for each in scene.get(_MARKERS, ())]
    ours = {tuple(marker) for note in filter(is_ours, notes) for marker in json.loads(note["markers"])}
    for marker in [each for each in scene.timeline_markers if (each.frame, each.name) in ours]:
        scene.timeline_markers.remove(marker)
    if notes:
        scene[_MARKERS] = [note for note in notes if not is_ours(note)]
    for strip in list(filter(is_ours, _strips(scene.sequence_editor) if scene.sequence_editor else ())):
        sound = strip.sound
        _strips(scene.sequence_editor).remove(strip)
        if sound and not sound.users:
            bpy.data.sounds.remove(sound)


def _strips(editor: Any) -> Any:
    return editor.strips if SLOTTED else editor.sequences  # renamed in the same release


def _plays(strip: Any, sound: Path) -> bool:
    path = Path(bpy.path.abspath(strip.sound.filepath if strip.sound else ""))
    return path.is_file() and filecmp.cmp(path, sound, shallow=False)
