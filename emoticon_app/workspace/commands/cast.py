"""Choosing a character."""

from dataclasses import replace
from functools import partial

from emoticon_app.formats.rigs.names import bundled_rigs
from emoticon_app.offline.rig_warning import warning_of
from emoticon_app.rig.report import coverage
from emoticon_app.workspace.commands.command import Section
from emoticon_app.workspace.show.cast import RIGS
from emoticon_app.workspace.workspace import Workspace

BUNDLED, CHARACTERS, RECIPE = Section("Character", "By &name"), Section("Character"), Section("Character")
_POOR_COVERAGE = 0.6


def open_rig(workspace: Workspace, source: str | None = None) -> None:
    """For the character that the controls are on. A lead is chosen for the current take too, unless a show is open."""
    source, entry = source or str(workspace.user.ask.file("Open a rig", RIGS)), workspace.takes.current
    if workspace.console.role:
        workspace.cast.change_partner(rig=source)
        return

    def opened() -> None:
        lead = workspace.cast.characters[0]
        untouched_demo = entry and entry.saved and not entry.path
        if entry in workspace.takes.entries and not (
            untouched_demo or workspace.show.path or entry.take.rig == lead.source
        ):
            workspace.takes.edit(entry, "Choose a character", replace(entry.take, rig=lead.source))
        poor = min(coverage(lead.mapping, workspace.engine.setup.recipe.table).values()) < _POOR_COVERAGE
        if poor and not warning_of(lead):  # a warning has its own place, under the face
            workspace.user.tell("This rig cannot make every emotion well. Panels > Rig says what it lacks.")

    workspace.cast.open_lead(source, "Choose a character", opened)


for _name in bundled_rigs():
    BUNDLED.add(f"rig.{_name}", _name.capitalize(), partial(open_rig, source=_name))
CHARACTERS.add("rig.open", "&Open rig…", open_rig, "Ctrl+Shift+O")
CHARACTERS.add("rig.forget", "&Forget the recent characters", lambda workspace: workspace.roster.forget())


@RECIPE.command("recipe.apply", "&Apply its expressions to the take")
def apply_recipe(workspace: Workspace) -> None:
    workspace.editor.apply("Apply expressions", replace(workspace.editor.take, recipe=workspace.engine.setup.recipe))
