"""Saving the add-on for Blender, and the layout for Open Stage Control."""

from emoticon_app.offline.blender_addon import ADDON_NAME, HOW_TO_INSTALL, write_addon
from emoticon_app.offline.tablet_layout import HOW_TO_LOAD, LAYOUT_NAME, write_layout
from emoticon_app.workspace.commands.command import Section
from emoticon_app.workspace.workspace import Workspace

ADDONS = Section("File")


@ADDONS.command("addon.blender", "Save the &Blender add-on…")
def save_blender_addon(workspace: Workspace) -> None:
    write_addon(path := workspace.user.ask.file("Save the Blender add-on", "Blender add-ons (*.zip)", ADDON_NAME))
    workspace.user.tell(f"Saved {path.name}. {HOW_TO_INSTALL}")


@ADDONS.command("addon.open-stage-control", "Save the Open Stage Control layout…")
def save_tablet_layout(workspace: Workspace) -> None:
    write_layout(path := workspace.user.ask.file("Save the tablet layout", "Sessions (*.json)", LAYOUT_NAME))
    workspace.user.tell(f"Saved {path.name}. {HOW_TO_LOAD}")
