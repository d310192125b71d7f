"""What the engine does at the press of a button. It does these itself, so they work while the window is frozen."""

from typing import NamedTuple


class EngineAction(NamedTuple):
    title: str
    key: str = ""
    word: str = ""  # on a button; without one, the button shows an icon


ACTIONS = {
    "rewind": EngineAction("To start", "Home"),
    "play": EngineAction("Play or pause", "Space"),
    "stop": EngineAction("Stop; when paused, go live", "S"),
    "record": EngineAction("Record", "R"),
    "overdub": EngineAction("Overdub a layer", "Shift+R", "Overdub"),
    "forward": EngineAction("Five seconds on", "", "Forward"),
    "loop": EngineAction("Loop the range", "L", "Loop"),
    "keep": EngineAction("Keep the last two minutes", "Ctrl+K", "Keep"),
    "panic": EngineAction("Panic: fade to neutral", "Esc", "Neutral"),
    "go": EngineAction("GO: fire the cue on standby", "G", "GO"),
    "standby.next": EngineAction("Stand by the next cue", "PgDown", "Down"),
    "standby.previous": EngineAction("Stand by the cue before", "PgUp", "Up"),
    "cue.next": EngineAction("Next cue, without GO's guard", "", "Next"),
    "cue.previous": EngineAction("Previous cue", "Shift+G", "Back"),
    "cue.top": EngineAction("Reset the show to the top", "", "Top"),
    "blackout": EngineAction("Fade to black, or back", "Ctrl+B", "Blackout"),
    "blackout.on": EngineAction("Fade to black", "", "Black"),
    "blackout.off": EngineAction("Fade up from black", "", "Up"),
    "random": EngineAction("Surprise me", "U", "Surprise me"),
    "reroll": EngineAction("Reroll the variants", "V", "Reroll"),
    "calibrate.neutral": EngineAction("Calibrate the tracker: your neutral face", "", "Neutral face"),
    "calibrate.range": EngineAction("Calibrate the tracker: your range", "", "Range"),
    "switch": EngineAction("Switch the controls to the other character", "X", "Switch the controls"),
}
