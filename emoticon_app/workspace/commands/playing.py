"""Live play: panic, cues, and teaching the controllers."""

from emoticon_app.channels.names import EMOTIONS
from emoticon_app.workspace.commands.command import Section

PANIC, CUES, TEACHING = (Section("Play") for _ in range(3))

PANIC.add_actions("panic")
BLACKOUT = Section("Play", "Blackout")
BLACKOUT.add_actions("blackout", "blackout.on", "blackout.off")
CUES.add("cue.add", "&Add this face as a cue", lambda workspace: workspace.cues.add(), "C", remote=True)
CUES.add_actions(
    "go", "standby.next", "standby.previous", "cue.next", "cue.previous", "cue.top", "random", "reroll", "switch"
)
TRACKER = Section("Play", "Tracker")
TRACKER.add_actions("calibrate.neutral", "calibrate.range")
TEACHING.add("teach", "&Teach eight faders…", lambda workspace: workspace.devices.learn(*EMOTIONS))
TEACHING.add("calibrate", "Calibrate the &keys…", lambda workspace: workspace.devices.calibrate())
