"""The add-on's three commands."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, IntProperty, StringProperty
from bpy_extras.io_utils import ExportHelper

from .character import Character, selected_character
from .errors import RefusedError, listed
from .notes import LAST, read_note, write_note
from .performing import Options, Report, put_on, take_away
from .reading import read_shot
from .sending import export_character, start_app

# Noted on the character, for Import Again.
SETTINGS = ("filepath", "start_frame", "use_head", "use_shoulders", "use_sound", "use_markers", "mute_drivers")


def _run(operator: Any, context: Any, work: Callable[[Character], Report]) -> set[str]:
    try:
        report = work(selected_character(context))
    except RefusedError as error:
        operator.report({"ERROR"}, str(error))
        return {"CANCELLED"}
    for warning in report.warnings:
        operator.report({"WARNING"}, warning)
    # The status bar shows only the last.
    more = ". See the notes in the sidebar's EmotiCon tab" if report.warnings else ""
    operator.report({"WARNING" if more else "INFO"}, report.summary + more)
    return {"FINISHED"}


def _can_start(operator: Any, context: Any) -> Character | None:
    """Asked before the file browser opens."""
    try:
        return selected_character(context)
    except RefusedError as error:
        operator.report({"ERROR"}, str(error))
        return None


def _switch(name: str, description: str, *, on: bool = True) -> Any:
    """Blender would carry it over to the next character, and into scripts."""
    return BoolProperty(name=name, description=description, default=on, options={"SKIP_SAVE"})


class ImportPerformance(bpy.types.Operator):
    """Put a performance from EmotiCon on the selected character, in place of an earlier one"""

    bl_idname = "emoticon.import_performance"
    bl_label = "Import Performance"
    bl_options = {"REGISTER", "UNDO"}

    filepath: StringProperty(name="File", subtype="FILE_PATH", options={"SKIP_SAVE", "HIDDEN"})
    filter_glob: StringProperty(default="*.json", options={"HIDDEN"})
    start_frame: IntProperty(
        name="Start Frame",
        description="Where the performance begins; by default, at the scene's start",
        min=-1_000_000,
        max=1_000_000,
        options={"SKIP_SAVE"},
    )
    use_head: _switch("Head and Eyes", "Add their turns to the body's animation")
    use_shoulders: _switch("Shoulders", "Add shrugs and breaths, which move the arms too")
    use_sound: _switch("Sound", "Add the take's sound to the sequencer")
    use_markers: _switch("Markers", "Add the take's markers to the timeline")
    mute_drivers: _switch("Mute Drivers", "Mute the drivers that would overrule the new keys", on=False)

    def invoke(self, context: Any, _: Any) -> set[str]:
        if not (character := _can_start(self, context)):
            return {"CANCELLED"}
        if self.filepath:
            return self.execute(context)
        last = {"start_frame": context.scene.frame_start} | read_note(character.root, LAST)
        for name in last.keys() & SETTINGS:
            setattr(self, name, last[name])
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def execute(self, context: Any) -> set[str]:
        if not self.properties.is_property_set("start_frame"):
            self.start_frame = context.scene.frame_start

        def work(character: Character) -> Report:
            shot = read_shot(Path(bpy.path.abspath(self.filepath)).resolve())
            options = Options(
                self.start_frame, self.use_head, self.use_shoulders, self.use_sound, self.use_markers, self.mute_drivers
            )
            report = put_on(context.scene, character, shot, options)
            settings = {name: getattr(self, name) for name in SETTINGS}
            write_note(character.root, LAST, settings | {"report": [report.summary, *report.warnings]})
            return report

        return _run(self, context, work)


class RemovePerformance(bpy.types.Operator):
    """Take EmotiCon's curves, sound and markers off the selected character, and leave the rest"""

    bl_idname = "emoticon.remove_performance"
    bl_label = "Remove Performance"
    bl_options = {"REGISTER", "UNDO"}

    def execute(self, context: Any) -> set[str]:
        def work(character: Character) -> Report:
            report = take_away(context.scene, character)
            write_note(character.root, LAST, {})
            return report

        return _run(self, context, work)


class SendCharacter(bpy.types.Operator, ExportHelper):
    """Save the selected character as a .glb, and open EmotiCon on it"""

    bl_idname = "emoticon.send_character"
    bl_label = "Send to EmotiCon"

    filename_ext = ".glb"
    filter_glob: StringProperty(default="*.glb", options={"HIDDEN"})
    start: BoolProperty(name="Open EmotiCon", default=True)

    def invoke(self, context: Any, event: Any) -> set[str]:
        if not (character := _can_start(self, context)):
            return {"CANCELLED"}
        folder = Path(bpy.data.filepath).parent if bpy.data.filepath else Path.home()
        self.filepath = str(folder / f"{bpy.path.clean_name(character.root.name)}-emoticon.glb")
        return set(ExportHelper.invoke(self, context, event))

    def execute(self, context: Any) -> set[str]:
        def work(character: Character) -> Report:
            if (path := Path(bpy.path.abspath(self.filepath)).absolute()).suffix.lower() != ".glb":
                raise RefusedError(f"{path}: name a .glb file")
            saved = f"Saved {path}, with {listed(export_character(context, character, path))}"
            addon = context.preferences.addons.get(__package__)
            if not self.start:
                return Report(saved)
            if start_app(addon.preferences.program if addon else "", path):
                return Report(f"{saved}. EmotiCon is starting on it")
            raise RefusedError(
                f"Saved {path}, but EmotiCon was not found. Start it and drop that file on its window,"
                " or choose its program in this add-on's preferences"
            )

        return _run(self, context, work)
