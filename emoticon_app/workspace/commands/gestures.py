"""Gestures: on the timeline, the user's own, and on a controller's pads."""

from emoticon_app.workspace.commands.command import Section
from emoticon_app.workspace.workspace import Workspace

GESTURES, TEACHING = Section("Edit", "&Gesture"), Section("Play")

GESTURES.add(
    "gesture.place", "&Put the last one played at the playhead", lambda each: each.gestures.place(), "T", remote=True
)
GESTURES.add("gesture.keep", "&Keep the range as a gesture…", lambda each: each.gestures.keep())
GESTURES.add("gesture.reload", "&Read my gesture files again", lambda each: each.gestures.reload())


@TEACHING.command("teach.gestures", "Teach the &gesture pads…")
def teach(workspace: Workspace) -> None:
    workspace.devices.learn(*workspace.devices.gesture_targets)
