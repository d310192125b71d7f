"""The one table of commands. It gives the menus, the keys, MIDI learn, OSC and the help page."""

from functools import partial

from emoticon_app.errors import EmoticonError, suggestion
from emoticon_app.workspace.commands import addon, cast, clips, edits, files, gestures, keys, playing, poses, transport
from emoticon_app.workspace.commands.example_show import EXAMPLE
from emoticon_app.workspace.commands.reference import REFERENCE
from emoticon_app.workspace.workspace import Workspace

# In the order of the menus.
SECTIONS = (
    files.TAKES, files.EXCHANGE, REFERENCE, addon.ADDONS, files.SHOWS, EXAMPLE,
    edits.UNDO, clips.COPYING, poses.POSES, poses.HOLDS, keys.KEYS, keys.CHOSEN, keys.INTERPOLATIONS,
    edits.RANGES, edits.LAYERS, clips.CLIPS, gestures.GESTURES,
    edits.GENERATING,
    transport.ROLLING, transport.ARMING, transport.COUNT_IN, transport.SPEED, transport.PLACES, transport.RATE,
    playing.PANIC, playing.BLACKOUT, playing.CUES, clips.LIVE, playing.TEACHING, gestures.TEACHING, playing.TRACKER,
    cast.BUNDLED, cast.CHARACTERS, cast.RECIPE,
)  # fmt: skip
COMMANDS = {command.name: command for section in SECTIONS for command in section.commands}


def accept_remote_commands(workspace: Workspace) -> None:
    workspace.command_wanted.connect(partial(_run_remote, workspace))


def _run_remote(workspace: Workspace, name: str) -> None:
    with workspace.user.away():
        if name not in (offered := [each.name for each in COMMANDS.values() if each.remote]):
            raise EmoticonError(
                f"A control asks for the command {name!r}, which is not offered{suggestion(name, offered)}"
            )
        COMMANDS[name].perform(workspace)
