"""Exporting: the current take on the cast as it stands, the same again, and many takes at once."""

import os
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from emoticon_app.channels.ticks import to_ticks
from emoticon_app.errors import EmoticonError
from emoticon_app.files import plain_text, protecting
from emoticon_app.formats.rigs.character import Character, character_name, open_character
from emoticon_app.formats.rigs.fbx_writer import NO_BLENDER, program_at
from emoticon_app.formats.rigs.gltf.document import read_document, reading
from emoticon_app.formats.rigs.gltf.vrm import licence_of
from emoticon_app.offline.exporting import memory
from emoticon_app.offline.exporting.batch import Shot, export_shots, paths_in
from emoticon_app.offline.exporting.filming import pictures_named
from emoticon_app.offline.exporting.formats import FORMATS, Format, format_named
from emoticon_app.offline.exporting.options import ExportOptions
from emoticon_app.offline.frames import Progress
from emoticon_app.partner.settings import Partner
from emoticon_app.takes.export_settings import ExportSettings
from emoticon_app.takes.take import plays_partner
from emoticon_app.workspace.base.user import User
from emoticon_app.workspace.takes.open_take import OpenTake
from emoticon_app.workspace.workspace import Workspace

_ALSO_SOURCES = (".csv", ".json", ".mp4", ".mov")
_MOST_LISTED = 12


def export(workspace: Workspace) -> None:
    entry, ask, duet = workspace.takes.required(), workspace.user.ask, len(workspace.cast.characters) > 1
    usual, span, kept = _usual(workspace, entry), workspace.editor.marked, entry.take.export
    if kept and usual.end is not None:
        span = span or (to_ticks(usual.start), to_ticks(usual.end))
    workspace.export_options = chosen = ask.export_options(usual, span, duet, workspace.editor.rate)
    options = _on_the_cast(workspace, chosen if duet else replace(chosen, who="lead"), duet)
    _prepare(workspace, kind := _kind_of(chosen), [options])
    workspace.burns_in = chosen.burn_in if kind.filmed else workspace.burns_in
    name, title = entry.file_name + _ending(kind), kind.title
    if chosen.curves == "bezier":
        name, title = f"{entry.file_name}-blender{kind.suffix}", "For the Blender add-on"
    if kept and kept.format == chosen.format and memory.was_named_here(kept):
        name = kept.path
    path = ask.file("Export", f"{title} (*{kind.suffix})", name)
    _start(workspace, {_shot(entry, path, options): entry})


def export_again(workspace: Workspace) -> None:
    entry = workspace.takes.required()
    if not (kept := entry.take.export):
        return export(workspace)
    if not (memory.was_named_here(kept) and Path(kept.path).parent.is_dir()):
        workspace.user.tell(f"{entry.name} was last exported somewhere else, so choose where it goes")
        return export(workspace)
    _prepare(workspace, format_named(kept.format), [])
    return _start(workspace, {_shot(entry, Path(kept.path), memory.options_of(kept)): entry})


def export_many(workspace: Workspace) -> None:
    ask, usual = workspace.user.ask, replace(_usual(workspace, workspace.takes.required()), fps=None, start=0, end=None)
    listed, lead = list(workspace.takes.entries), workspace.cast.characters[0]
    duets = [plays_partner(entry.take.audible) for entry in listed]
    # A show's cast is the show's.
    usual = replace(usual, rig=lead.source if workspace.show.path else None)
    chosen, places = ask.takes_to_export(usual, [(each.name, each.take.starred) for each in listed], any(duets), lead)
    workspace.export_options, entries, options = chosen, [listed[place] for place in places], []
    for entry, duet in ((listed[place], duets[place]) for place in places):
        cast = _on_the_cast(workspace, chosen if any(duets) else replace(chosen, who=None), duet)
        options.append(replace(cast, rig=chosen.rig or entry.take.rig or lead.source))
    _prepare(workspace, kind := _kind_of(chosen), options)
    folder, names = ask.folder("Export into a folder"), [entry.file_name for entry in entries]
    paths = paths_in(folder, names, kind.suffix)
    if there := [path.name for path in paths if _is_there(path)]:
        answer = ask.choice(f"{folder} already has:\n\n{_listed(there)}", "Keep both", "Replace")
        paths = paths if answer == "Replace" else paths_in(folder, names, kind.suffix, _is_there)
    _start(workspace, {_shot(*each): each[0] for each in zip(entries, paths, options, strict=True)}, in_bulk=True)


def _is_there(path: Path) -> bool:
    return bool(pictures_named(path)) if path.suffix == ".png" else os.path.lexists(path)


def _usual(workspace: Workspace, entry: OpenTake) -> ExportOptions:
    """Another take's choices carry over, but for its frame rate."""
    kept = entry.take.export
    last = replace(workspace.export_options, fps=None)
    if not (kept and kept.format in FORMATS):
        return last
    usual = memory.options_of(kept)
    return usual if _kind_of(usual).filmed else replace(usual, size=last.size, burn_in=workspace.burns_in)


def _displaces(kept: ExportSettings | None, options: ExportOptions, *, in_bulk: bool) -> bool:
    """A review movie or a hand-over must not take Export again away from the file that a scene reads."""
    if not (kept and kept.format in FORMATS):
        return True
    return not in_bulk and (FORMATS[kept.format].filmed or not _kind_of(options).filmed)


def _kind_of(options: ExportOptions) -> Format:
    return FORMATS[options.format or "glb"]


def _ending(kind: Format) -> str:
    """A take is named after the capture or the video that it came from, which lies in the same folder."""
    key = next(key for key, each in FORMATS.items() if each is kind)
    return f"-{'face' if kind.filmed else key}" * (kind.suffix in _ALSO_SOURCES) + kind.suffix


def _on_the_cast(workspace: Workspace, chosen: ExportOptions, duet: bool) -> ExportOptions:
    kind, (lead, *others) = _kind_of(chosen), workspace.cast.characters
    who = chosen.who or ("both" if duet and kind.holds_two else "lead")
    return replace(
        chosen,
        rig=lead.source,
        partner=None if who == "lead" else others[0].source if others else Partner().rig,
        who=who,
        view=workspace.cast.view,
        fps=None if kind.rate else chosen.fps,
    )


def _shot(entry: OpenTake, path: Path, options: ExportOptions) -> Shot:
    take = entry.take
    return Shot(entry.name, lambda: take, path, options)


def _prepare(workspace: Workspace, kind: Format, options: Iterable[ExportOptions]) -> None:
    if kind is FORMATS["fbx"]:
        _find_blender(workspace.user)
    for each in (each for each in options if kind.holds_mesh and not each.animation_only):
        for rig in filter(None, (None if each.who == "partner" else each.rig, each.partner)):
            if rig not in workspace.licences_seen and (licence := _licence(workspace, rig)):
                question = f"The export holds the mesh of {character_name(rig)}. Its licence:\n\n{licence}"
                workspace.user.ask.choice(question, "Export")
                workspace.licences_seen.add(rig)


def _licence(workspace: Workspace, rig: str) -> str | None:
    for character in workspace.cast.characters:
        if character.source == rig:
            return character.licence
    if (path := Path(rig)).suffix.lower() == ".vrm":
        with suppress(EmoticonError), reading(path):  # the export itself says what is wrong with it
            return licence_of(read_document(path))
    return None


def _find_blender(user: User) -> None:
    try:
        memory.blender()
    except EmoticonError as error:
        if not str(error).startswith(NO_BLENDER):
            raise
        user.ask.choice(f"{NO_BLENDER}. Install it, or say where it is. A .glb needs no Blender.", "Find Blender…")
        if not (program := program_at(chosen := user.ask.file("Where is Blender?", "Programs (*)"))):
            raise EmoticonError(f"{chosen} is not a program.") from None
        memory.remember_blender(program)


def _start(workspace: Workspace, shots: dict[Shot, OpenTake], *, in_bulk: bool = False) -> None:
    in_use, opened = workspace.files_in_use(), _opener(workspace.cast.characters)
    paths = tuple(shot.path.resolve() for shot in shots)
    # Or an earlier version of the take might arrive last.
    if earlier := workspace.exports_under_way.get(paths):
        earlier.cancel()

    def write(progress: Progress) -> dict[Shot, str | None]:
        if earlier:
            earlier.thread.join()
        with protecting(in_use):
            return dict(export_shots(list(shots), progress, opened))

    def commit(results: dict[Shot, str | None]) -> None:
        workspace.exports_under_way.pop(paths, None)
        done = [shot for shot in shots if results[shot] is None]
        done = [shot for shot in done if _displaces(shots[shot].take.export, shot.options, in_bulk=in_bulk)]
        kept = {shots[shot]: memory.settings_for(shot.path, shot.options, shots[shot].take.export) for shot in done}
        for entry, settings in kept.items():
            workspace.takes.keep_export(entry, settings)
        _report(workspace, results, repeatable=bool(kept))
        memory.remember_named(kept.values())

    title = "Exporting" + f" {len(shots)} takes" * (len(shots) > 1)
    if (job := workspace.jobs.start(title, write, commit)) in workspace.jobs.running:
        workspace.exports_under_way[paths] = job


def _opener(cast: Sequence[Character]) -> Callable[[str | None], Character]:
    """Those on stage may have a mapping that is not saved yet."""
    on_stage = {plain_text(character.source): character for character in cast}
    return lambda rig: on_stage.get(plain_text(rig or "")) or open_character(rig)


def _report(workspace: Workspace, results: dict[Shot, str | None], *, repeatable: bool) -> None:
    first, *others = results
    if others:
        failures = [f"{shot.name}: {why.removeprefix(f'{shot.path}: ')}" for shot, why in results.items() if why]
        news = f"Exported {len(results) - len(failures)} of {len(results)} takes to {first.path.parent}"
        workspace.user.tell(news)
        if failures:
            workspace.user.failed.emit(f"{news}. These failed:\n\n{_listed(failures)}")
    elif failure := results[first]:
        raise EmoticonError(failure)
    else:
        elsewhere = first.options.rig != plain_text(workspace.cast.characters[0].source)
        on = f", on {character_name(first.options.rig)}" if elsewhere else ""
        again = " Ctrl+Shift+E exports it again." * repeatable
        workspace.user.tell(f"Exported {first.path}{on} at {time.strftime('%X')}.{again}")


def _listed(lines: Sequence[str]) -> str:
    return "\n".join(lines[:_MOST_LISTED]) + f"\nand {len(lines) - _MOST_LISTED} more" * (len(lines) > _MOST_LISTED)
