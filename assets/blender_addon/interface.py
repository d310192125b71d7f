"""The sidebar's panels, the entry in File > Import, and the preferences."""

import textwrap
from typing import Any

import bpy
from bpy.props import StringProperty

from . import notes
from .character import Character, selected_character
from .errors import RefusedError
from .operators import SETTINGS, ImportPerformance, RemovePerformance, SendCharacter

_LETTER_PIXELS, _MARGIN_LETTERS = 6.5, 10


class Preferences(bpy.types.AddonPreferences):
    bl_idname = __package__

    program: StringProperty(
        name="EmotiCon", description="Its program; by default, the one that saved this add-on", subtype="FILE_PATH"
    )

    def draw(self, _: Any) -> None:
        self.layout.prop(self, "program")


def _character(context: Any) -> Character | None:
    try:
        return selected_character(context)
    except RefusedError:
        return None


def _paragraph(layout: Any, context: Any, text: str, icon: str) -> None:
    """Labels do not wrap."""
    letters = context.region.width / (_LETTER_PIXELS * context.preferences.system.ui_scale) - _MARGIN_LETTERS
    column = layout.column(align=True)
    column.scale_y = 0.8
    for number, line in enumerate(textwrap.wrap(text, max(int(letters), 16), max_lines=5, placeholder=" …")):
        column.label(text=line, icon="BLANK1" if number else icon, translate=False)


class _InTheSidebar:
    bl_space_type, bl_region_type, bl_category = "VIEW_3D", "UI", "EmotiCon"


class PerformancePanel(_InTheSidebar, bpy.types.Panel):
    bl_idname, bl_label = "EMOTICON_PT_performance", "Performance"

    def draw(self, context: Any) -> None:
        layout = self.layout
        if not (character := _character(context)):
            layout.label(text="Select a character", icon="INFO")
            return
        layout.label(text=character.root.name, icon="USER", translate=False)
        layout.operator(SendCharacter.bl_idname, text="Send to EmotiCon…", icon="EXPORT")
        layout.operator(ImportPerformance.bl_idname, text="Import Performance…", icon="IMPORT")
        if last := notes.read_note(character.root, notes.LAST):
            row = layout.row(align=True)
            again = row.operator(ImportPerformance.bl_idname, text="Import Again", icon="FILE_REFRESH")
            for name in SETTINGS:
                setattr(again, name, last[name])
            row.operator(RemovePerformance.bl_idname, text="", icon="X")
            for number, line in enumerate(last["report"]):
                _paragraph(layout, context, line, "ERROR" if number else "CHECKMARK")


class BonesPanel(_InTheSidebar, bpy.types.Panel):
    bl_idname, bl_label, bl_parent_id = "EMOTICON_PT_bones", "Bones", PerformancePanel.bl_idname
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        return bool((character := _character(context)) and character.armature)

    def draw(self, context: Any) -> None:
        armature = selected_character(context).armature
        _paragraph(self.layout, context, "An empty one is found by its name.", "INFO")
        for joint, name in notes.CHOSEN_BONES.items():
            title = joint.title().replace(".Left", " L").replace(".Right", " R")
            self.layout.prop_search(armature, name, armature.data, "bones", text=title)


def _in_the_menu(menu: Any, _: Any) -> None:
    menu.layout.operator(ImportPerformance.bl_idname, text="EmotiCon Performance (.json)")


_CLASSES = Preferences, ImportPerformance, RemovePerformance, SendCharacter, PerformancePanel, BonesPanel


def register() -> None:
    notes.register()
    for each in _CLASSES:
        bpy.utils.register_class(each)
    bpy.types.TOPBAR_MT_file_import.append(_in_the_menu)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_import.remove(_in_the_menu)
    for each in reversed(_CLASSES):
        bpy.utils.unregister_class(each)
    notes.unregister()
