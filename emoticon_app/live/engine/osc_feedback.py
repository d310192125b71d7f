"""What OSC output says of the show."""

from typing import Any

from emoticon_app.live.ipc.snapshot import Snapshot
from emoticon_app.live.show import Show
from emoticon_app.sources.supervisor import Supervisor
from emoticon_app.streams.osc_in import OscInput
from emoticon_app.streams.osc_out import OscOutput


def feed_back(sources: Supervisor[Any], snapshot: Snapshot, show: Show) -> None:
    if not (output := sources.opened(OscOutput)):
        return
    listener = sources.opened(OscInput)
    if listener and listener.take_refresh_request():
        output.start_over()
    in_hand = listener.in_hand if listener else ()
    output.send(_labels(snapshot, show), snapshot.desk, snapshot.layout, len(show.rigs), in_hand)


def _labels(snapshot: Snapshot, show: Show) -> dict[str, str | int]:
    """States have addresses of their own, since a `play` that came back would pause."""
    labels: dict[str, str | int] = {}
    for role, cue_id in (("standby", snapshot.standby_id), ("current", snapshot.cue_id)):
        found = (
            (cue.name, cue.number or str(at), cue.notes) for at, cue in enumerate(show.cues, 1) if cue.id == cue_id
        )
        labels |= zip(
            (f"cue/{role}", f"cue/{role}/number", f"cue/{role}/notes"), next(found, ("", "", "")), strict=True
        )
    for state, target in (("playing", "play"), ("recording", "record"), ("looping", "loop")):
        labels[f"state/{state}"] = int(snapshot.level(target))
    return labels | {"state/guarded": int(snapshot.go_guarded)}
