"""Makes the takes and sounds of a show ready before they are fired, and says which cues will not work."""

from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path

from emoticon_app.errors import EmoticonError
from emoticon_app.facs.recipe import Recipe
from emoticon_app.files import blaming
from emoticon_app.formats.media.audio import read_sound
from emoticon_app.formats.native.take_file import read_take
from emoticon_app.live.ipc.handover import HandedTake, TakeSender
from emoticon_app.performance.cues import Cue, Need, new_cue_id
from emoticon_app.takes.clips import clip_of, performed_in
from emoticon_app.takes.take import Take

# Each file stays open in the engine, and each character in memory.
MOST = {"take": 80, "sound": 80, "character": 8}


def needs_of(cues: Iterable[Cue]) -> tuple[list[Need], dict[Need, str]]:
    """Those to make ready, in the order of the cues; and why each of the others is not."""
    wanted, refused, counts = [], {}, dict.fromkeys(MOST, 0)
    for need in dict.fromkeys(need for cue in cues for need in cue.needs):
        counts[need.kind] += 1
        if counts[need.kind] <= MOST[need.kind]:
            wanted.append(need)
        else:
            refused[need] = f"{need.source}: the cues of one show hold {MOST[need.kind]} {need.kind}s at most"
    return wanted, refused


def hand_over(need: Need, recipe: Recipe, folder: Path, progress: Callable[[float], None]) -> HandedTake:
    """Reads a take or a sound, and decodes it into `folder` for the engine to map."""
    path = Path(need.source)
    if not path.is_file():
        raise EmoticonError(f"{path}: the {need.kind} is missing")
    take = Take((), recipe, read_sound(path, progress)) if need.kind == "sound" else read_take(path)
    with blaming(path):
        moves = take.length > 1 and performed_in(take)
        if not (moves or take.sound):
            raise EmoticonError("it has neither motion nor sound")
        played = Take(clip_of(take, path.stem).layers if moves else (), recipe, take.sound)
        return TakeSender(folder, f"cue-{new_cue_id()}").send(played, None, take.length)


def problems_of(cues: Iterable[Cue], failures: Mapping[Need, str], gestures: Collection[str]) -> dict[str, str]:
    """By cue id."""

    def causes(cue: Cue) -> list[str]:
        unknown = cue.gesture and cue.gesture not in gestures
        files = [failures[need] for need in cue.needs if need in failures]
        return files + [f"this computer has no gesture called {cue.gesture!r}"] * bool(unknown)

    return {cue.id: "; ".join(found) for cue in cues if (found := causes(cue))}
