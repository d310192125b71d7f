"""Keying the pose that is on the face, notes and holds."""

from functools import partial

from emoticon_app.channels.regions import REGIONS
from emoticon_app.workspace.commands.command import Section
from emoticon_app.workspace.workspace import Workspace

POSES, HOLDS = Section("Edit"), Section("Edit", "Hol&d through the range")

POSES.add("key.pose", "&Key the pose", lambda each: each.poser.key(), "K", remote=True)
POSES.add("key.auto", "Auto-key", lambda each: each.poser.toggle_auto_key(), checked=lambda each: each.poser.auto_key)
POSES.add("pose.note", "Make a &note", lambda each: each.poser.note(), "Alt+K", remote=True)
POSES.add("pose.reset", "Reset the pose to neutral", lambda each: each.poser.reset())


def hold(workspace: Workspace, region: str) -> None:
    workspace.poser.hold(region)


for _region in REGIONS:
    HOLDS.add(f"hold.{_region.replace(' ', '-')}", f"The {_region}", partial(hold, region=_region))
