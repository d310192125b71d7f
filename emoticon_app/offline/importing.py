"""Files to takes."""

import itertools
from dataclasses import dataclass
from pathlib import Path

from emoticon_app.channels.names import PARTNER, Floats
from emoticon_app.channels.ticks import to_ticks
from emoticon_app.errors import EmoticonError
from emoticon_app.facs.recipe import Recipe
from emoticon_app.files import blaming
from emoticon_app.formats.audio import SOUND_SUFFIXES, read_sound
from emoticon_app.formats.channels_csv import is_channels, read_channels
from emoticon_app.formats.character import DEFAULT_RIG
from emoticon_app.formats.livelink_csv import is_livelink, read_livelink
from emoticon_app.formats.openface import is_openface, read_openface
from emoticon_app.formats.rated_sets import load_pools
from emoticon_app.formats.rhubarb import looks_like_cues, read_cues
from emoticon_app.formats.spreadsheet import table_rows
from emoticon_app.offline.frames import Progress
from emoticon_app.offline.generating import KINDS, generated
from emoticon_app.offline.lip_sync import speech_layer, viseme_layer
from emoticon_app.speech.articulation import articulated
from emoticon_app.takes.take import Layer, Take, layer_of_curves

_TABLE_SUFFIXES, MIDI_SUFFIXES = (".csv", ".tsv", ".txt"), (".mid", ".midi")
_CUE_SUFFIXES = (".json", ".xml")
IMPORT_SUFFIXES = (*_TABLE_SUFFIXES, *_CUE_SUFFIXES, *MIDI_SUFFIXES, *SOUND_SUFFIXES)
_TABLES = ((is_livelink, read_livelink), (is_openface, read_openface), (is_channels, read_channels))


@dataclass(frozen=True)
class ImportOptions:
    character: str = DEFAULT_RIG
    profile: str | None = None
    text: str | None = None
    english: bool = True
    lip_sync: bool = True
    sound: Path | None = None  # to go with a file that has none
    seed: int | None = 0
    progress: Progress = lambda _: None


def import_take(path: Path, recipe: Recipe, options: ImportOptions | None = None) -> Take:
    options = options or ImportOptions()
    if path.suffix.lower() in SOUND_SUFFIXES:
        sound = read_sound(path)
        with blaming(path):
            spoken = (
                [speech_layer(sound, options.text, english=options.english, progress=options.progress)]
                if options.lip_sync
                else []
            )
        return Take(tuple(spoken), recipe, sound)
    with blaming(path):
        layer = _read_layer(path, recipe, options)
    return _brought_to_life(Take((layer,), recipe, read_sound(options.sound) if options.sound else None), options)


def _read_layer(path: Path, recipe: Recipe, options: ImportOptions) -> Layer:
    suffix = path.suffix.lower()
    if suffix in MIDI_SUFFIXES:
        from emoticon_app.offline.midi_file import play_midi_file  # mido is slow to import

        return layer_of_curves(play_midi_file(path, options.profile, recipe, options.progress), path.stem)
    if suffix in _CUE_SUFFIXES or (suffix in _TABLE_SUFFIXES and looks_like_cues(path)):
        cues = read_cues(path)
        return viseme_layer(articulated(cues, to_ticks(max(cue.end for cue in cues)) + 1))
    if suffix in _TABLE_SUFFIXES:
        return layer_of_curves(_read_table(path), path.stem)
    raise EmoticonError(f"cannot import this extension; use one of {', '.join(IMPORT_SUFFIXES)}")


def _brought_to_life(take: Take, options: ImportOptions) -> Take:
    """A file that asks for idle life or variety, and does not bring its own, gets them made."""
    curves = take.layers[0].curves
    for partner, (kind, (amount, names)) in itertools.product((False, True), KINDS.items()):
        prefix = PARTNER * partner
        if (
            prefix + amount in curves
            and curves[prefix + amount].any()
            and not any(prefix + name in curves for name in names)
        ):
            pools = load_pools(options.character, take.recipe.table) if amount == "variety" else ()
            seed = None if options.seed is None else options.seed + 7919 * partner
            take = generated(take, kind, pools, partner=partner, seed=seed, progress=options.progress)
    return take


def _read_table(path: Path) -> dict[str, Floats]:
    rows = table_rows(path, lambda cells: any(recognises(cells) for recognises, _ in _TABLES))
    _, header = next(rows, (0, []))
    for recognises, read in _TABLES:
        if recognises(header):
            return read(header, rows)
    raise EmoticonError("no header row with `time` and a channel such as `joy`; is it a CSV saved as UTF-8?")
