"""Files to takes."""

import itertools
from dataclasses import dataclass, replace
from pathlib import Path

from emoticon_app.channels.names import PARTNER
from emoticon_app.errors import EmoticonError
from emoticon_app.facs.recipe import Recipe
from emoticon_app.files import blaming
from emoticon_app.formats.media.audio import SOUND_SUFFIXES, read_sound
from emoticon_app.formats.media.video_reader import VIDEO_SUFFIXES
from emoticon_app.formats.native.rated_sets import load_pools
from emoticon_app.formats.rigs.names import DEFAULT_RIG
from emoticon_app.offline.frames import Progress
from emoticon_app.offline.generating import KINDS, generated
from emoticon_app.offline.lip_sync import accent_layer, speech_layer
from emoticon_app.offline.table_import import TABLE_SUFFIXES, read_table_layer
from emoticon_app.speech.languages import ENGLISH
from emoticon_app.takes.layering import with_layer
from emoticon_app.takes.take import Layer, Take

MIDI_SUFFIXES = (".mid", ".midi", ".rmi")
IMPORT_SUFFIXES = (*TABLE_SUFFIXES, *MIDI_SUFFIXES, *SOUND_SUFFIXES)


@dataclass(frozen=True)
class ImportOptions:
    character: str = DEFAULT_RIG
    profile: str | None = None
    text: str | None = None
    language: str = ENGLISH
    sound: Path | None = None  # to go with a file that has none
    seed: int | None = 0
    progress: Progress = lambda _: None
    accents: bool = False
    face: bool = False  # track the one in a video


def import_take(path: Path, recipe: Recipe, options: ImportOptions | None = None) -> Take:
    options = options or ImportOptions()
    take = _read_take(path, recipe, options)
    if not options.accents:
        return take
    if not take.sound:
        raise EmoticonError(f"{path}: accents come from a voice, and this file has no sound")
    return with_layer(take, accent_layer(take.sound, seed=options.seed, progress=options.progress))


def _read_take(path: Path, recipe: Recipe, options: ImportOptions) -> Take:
    if options.face:
        from emoticon_app.offline.video_face import take_of_video  # a window starts without it

        take = take_of_video(path, recipe, options.progress)
        return replace(
            take, sound=read_sound(options.sound) if options.sound else take.sound, transcript=options.text or ""
        )
    if path.suffix.lower() in SOUND_SUFFIXES:
        sound = read_sound(path)
        with blaming(path):
            spoken = speech_layer(sound, options.text, language=options.language, progress=options.progress)
        return Take((spoken,), recipe, sound, transcript=options.text or "")
    with blaming(path):
        layer = _read_layer(path, recipe, options)
    return _brought_to_life(Take((layer,), recipe, read_sound(options.sound) if options.sound else None), options)


def _read_layer(path: Path, recipe: Recipe, options: ImportOptions) -> Layer:
    suffix = path.suffix.lower()
    if suffix in MIDI_SUFFIXES:
        from emoticon_app.offline.midi_file import play_midi_file  # mido is slow to import

        return replace(play_midi_file(path, options.profile, recipe, options.progress), name=path.stem)
    if suffix in TABLE_SUFFIXES:
        return read_table_layer(path, recipe)
    if suffix in VIDEO_SUFFIXES:
        raise EmoticonError("to track the face in a video, add --face")
    raise EmoticonError(f"cannot import this extension; use one of {', '.join(IMPORT_SUFFIXES)}")


def _brought_to_life(take: Take, options: ImportOptions) -> Take:
    """A file that asks for idle life or variety, and does not bring its own, gets them made."""
    layer = take.layers[0]
    curves = layer.curves
    for partner, (kind, (amount, names)) in itertools.product((False, True), KINDS.items()):
        prefix = PARTNER * partner
        if (
            prefix + amount in curves
            and layer.samples(prefix + amount).any()
            and not any(prefix + name in curves for name in names)
        ):
            pools = load_pools(options.character, take.recipe.table) if amount == "variety" else ()
            seed = None if options.seed is None else options.seed + 7919 * partner
            take = generated(take, kind, pools, partner=partner, seed=seed, progress=options.progress)
    return take
