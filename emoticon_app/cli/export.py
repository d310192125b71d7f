"""`emoticon export`"""

import glob
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from functools import partial
from pathlib import Path

from emoticon_app.channels.ticks import parse_rate
from emoticon_app.cli.progress import progress_bar
from emoticon_app.errors import EmoticonError
from emoticon_app.files import protecting
from emoticon_app.formats.native.take_file import read_take
from emoticon_app.formats.rigs.character import Character, source_of
from emoticon_app.offline.exporting.batch import Shot, export_shots, paths_in
from emoticon_app.offline.exporting.formats import FORMATS, Format, choose_format, format_named
from emoticon_app.offline.exporting.options import ExportOptions
from emoticon_app.offline.exporting.take import check_options, export_take
from emoticon_app.offline.rig_warning import open_with_warning


def run(arguments: Namespace) -> None:
    given = {each.name: getattr(arguments, each.name) for each in fields(ExportOptions)}
    options = replace(ExportOptions(**given), fps=parse_rate(arguments.fps) if arguments.fps else None)
    sources, output = _expanded(arguments.takes), Path(arguments.output)
    is_folder = arguments.output.endswith(("/", os.sep)) or output.is_dir() or not output.suffix
    with protecting(sources):
        if len(sources) > 1 or (is_folder and options.format):
            _export_many(sources, output, options)
            return
        if is_folder and not output.suffix:
            raise EmoticonError(f"{output}: give a file an extension, such as .glb, or a folder a --format")
        take, kind = read_take(sources[0]), choose_format(output, options.format)
        with progress_bar("Exporting") as progress:
            export_take(take, output, options, progress, _opener(kind, options), sources[0].stem)


def _export_many(sources: Sequence[Path], folder: Path, options: ExportOptions) -> None:
    """What is wrong for every take is said once, before any is begun."""
    named_as_a_file = any(folder.suffix.lower() == each.suffix for each in FORMATS.values())
    if not options.format or (not folder.is_dir() and (folder.exists() or named_as_a_file)):
        raise EmoticonError(f"{folder}: many takes go into a folder, as in -o FOLDER --format glb")
    check_options(kind := format_named(options.format), options, folder)
    for rig in filter(None, (options.rig, options.partner)):
        source_of(rig)
    paths = paths_in(folder, [source.stem for source in sources], kind.suffix)
    shots = [
        Shot(source.stem, partial(read_take, source), path, options)
        for source, path in zip(sources, paths, strict=True)
    ]
    failures = []
    with progress_bar("Exporting") as progress:
        for source, (shot, failure) in zip(sources, export_shots(shots, progress, _opener(kind, options)), strict=True):
            if failure:
                failures.append(f"{source}: {failure.removeprefix(f'{source}: ')}")
            else:
                print(shot.path, flush=True)
    if len(failures) == len(shots) == 1:
        raise EmoticonError(failures[0])
    for failure in failures:
        print("emoticon:", failure, file=sys.stderr)
    if failures:
        raise EmoticonError(f"{len(failures)} of {len(shots)} takes failed")


def _expanded(names: Sequence[Path]) -> list[Path]:
    """Each take once. Windows' shells leave `*.emotake` to the program."""
    paths: dict[str, Path] = {}
    for name in names:
        matches = sorted(glob.glob(str(name))) if "*" in str(name) and not os.path.lexists(name) else ()  # noqa: PTH207
        for path in map(Path, matches or [str(name)]):
            paths.setdefault(os.path.realpath(path), path)
    return list(paths.values())


def _opener(kind: Format, options: ExportOptions) -> Callable[[str | None], Character]:
    def opened(rig: str | None) -> Character:
        character = open_with_warning(rig)
        if character.licence and kind.holds_mesh and not options.animation_only:
            print(
                f"The licence of {character.name}, whose mesh this export holds:\n{character.licence}", file=sys.stderr
            )
        return character

    return opened
