"""Opening, importing, saving and closing takes."""

from dataclasses import replace
from functools import partial, reduce
from pathlib import Path

from emoticon_app.files import bundled
from emoticon_app.formats.media.audio import SOUND_SUFFIXES, read_sound
from emoticon_app.formats.media.video_reader import VIDEO_SUFFIXES
from emoticon_app.formats.native.take_file import TAKE_SUFFIX, read_take
from emoticon_app.formats.rigs.character import RIG_SUFFIXES
from emoticon_app.live.show import SHOW_SUFFIX
from emoticon_app.offline.frames import Progress
from emoticon_app.offline.importing import IMPORT_SUFFIXES, ImportOptions, import_take
from emoticon_app.saving import unused_name
from emoticon_app.takes.layering import with_layer
from emoticon_app.takes.take import Sound, Take
from emoticon_app.vision.model import check_tracking_is_installed
from emoticon_app.workspace.commands.cast import open_rig
from emoticon_app.workspace.commands.command import Section
from emoticon_app.workspace.commands.exporting import export, export_again, export_many
from emoticon_app.workspace.commands.reference import load_reference
from emoticon_app.workspace.face_model import with_face_model
from emoticon_app.workspace.takes.open_take import OpenTake
from emoticon_app.workspace.takes.recovery import recovered_takes
from emoticon_app.workspace.workspace import Workspace

TAKES, EXCHANGE, SHOWS = (Section("File") for _ in range(3))
_TAKES, _SHOWS = f"Takes (*{TAKE_SUFFIX})", f"Shows (*{SHOW_SUFFIX})"


def open_anything(workspace: Workspace, path: Path) -> None:
    """For a file dropped on the window."""
    if not workspace.show_mode.allows("drop", f"Open {path.name}"):
        return
    suffix = path.suffix.lower()
    if path.is_dir() or suffix in RIG_SUFFIXES:
        open_rig(workspace, str(path))
    elif suffix in VIDEO_SUFFIXES:
        _open_video(workspace, path)
    elif suffix in SOUND_SUFFIXES:
        load_sound(workspace, path)
    elif suffix == SHOW_SUFFIX:
        workspace.cast.open_show(path)
    else:
        (open_take if suffix == TAKE_SUFFIX else import_file)(workspace, path)


def _open_video(workspace: Workspace, path: Path) -> None:
    question = f"Play {path.name} beside the face as a reference, use its sound, or make a take from the face in it?"
    use = workspace.user.ask.choice(question, "Reference", "Sound", "Both", "Track the face")
    if use == "Track the face":
        track_video(workspace, path)
        return
    if use == "Both":
        workspace.editor.start_take(path.stem)
    if use != "Sound":
        load_reference(workspace, path)
    if use != "Reference":
        load_sound(workspace, path)


def offer_recovered(workspace: Workspace) -> None:
    for entry in recovered_takes():
        workspace.bring_in(entry)
        workspace.user.tell("Work that was never saved has been recovered. Save the take, or close it.")


@TAKES.command("take.open", "&Open take…", "Ctrl+O")
def open_take(workspace: Workspace, path: Path | None = None) -> None:
    source = path or workspace.user.ask.file("Open a take", _TAKES)

    def commit(entry: OpenTake) -> None:
        known = workspace.takes.opened_from(source)
        if known and known.saved and known.changed_elsewhere:
            workspace.takes.discard(known)
            known = None
        workspace.bring_in(known or entry)
        workspace.user.tell(f"{source.name} is open already" if known else f"Opened {source.name}")

    workspace.jobs.start("Opening", lambda _: OpenTake.read(source), commit)


def open_demo(workspace: Workspace, name: str) -> None:
    workspace.bring_in(OpenTake(name.capitalize(), read_take(bundled(f"assets/{name}{TAKE_SUFFIX}")), saved=True))
    workspace.user.tell("Space plays the take")


TAKES.add("take.demo", "Open the &demo take", partial(open_demo, name="demo"))
TAKES.add("take.duet", "Open the demo d&uet", partial(open_demo, name="duet"))


@TAKES.command("take.save", "&Save take", "Ctrl+S")
def save(workspace: Workspace, entry: OpenTake | None = None) -> None:
    entry = entry or workspace.takes.required()
    if not (path := entry.path):
        return save_as(workspace, entry)
    if entry.changed_elsewhere:
        question = f"Another window or program has changed {path.name} since it was opened here."
        path = (
            unused_name(path) if workspace.user.ask.choice(question, "Keep both", "Replace it") == "Keep both" else path
        )
    return _save(workspace, entry, path)


@TAKES.command("take.save-as", "Save take &as…", "Ctrl+Shift+S")
def save_as(workspace: Workspace, entry: OpenTake | None = None) -> None:
    entry = entry or workspace.takes.required()
    path = workspace.user.ask.file("Save the take", _TAKES, entry.file_name + TAKE_SUFFIX)
    rig = None if workspace.show.path else workspace.show.now.rig
    # A demo is tried on any character without counting as edited, so it learns its own only now.
    if rig and entry is workspace.takes.current and not (entry.path or entry.take.rig):
        workspace.takes.edit(entry, "Choose a character", replace(entry.take, rig=rig))
    _save(workspace, entry, path)


def _save(workspace: Workspace, entry: OpenTake, path: Path) -> None:
    workspace.takes.save(entry, path)
    workspace.user.tell(f"Saved {path}")


@TAKES.command("take.rename", "Re&name take…")
def rename(workspace: Workspace) -> None:
    entry = workspace.takes.required()
    workspace.takes.rename(entry, workspace.user.ask.text("The take's name", entry.name) or entry.name)


@TAKES.command("take.duplicate", "Du&plicate take")
def duplicate(workspace: Workspace) -> None:
    entry = workspace.takes.required()
    workspace.takes.add(OpenTake(f"{entry.name} copy", replace(entry.take, starred=False, export=None)))


@TAKES.command("take.star", "S&tar the take", remote=True)
def star(workspace: Workspace) -> None:
    workspace.editor.apply("Star", replace(take := workspace.editor.take, starred=not take.starred))


@TAKES.command("take.close", "&Close take", "Ctrl+W")
def close(workspace: Workspace) -> None:
    entry = workspace.takes.required()
    workspace.takes.check_stopped("close the take")
    declined = None
    # An answer holds for the take as it was asked about: a controller may overdub while the question is open.
    while not entry.saved and (asked := entry.take) is not declined:
        if workspace.user.wants_to_save(entry.name):
            save(workspace, entry)
        else:
            declined = asked
    workspace.takes.discard(entry)
    workspace.user.tell(f"Closed {entry.name}")


def settle(workspace: Workspace) -> None:
    """Before quitting. Raises CancelledError if the user would rather stay."""
    workspace.finish_recording()
    for job in workspace.jobs.running[:1]:
        workspace.user.ask.choice(f"This is still under way: {job.title}.", "Quit anyway")
    workspace.cast.settle()
    declined: dict[OpenTake, Take] = {}
    while unsaved := _still_unsaved(workspace, declined):
        entry = next(iter(unsaved))
        answer = workspace.user.ask.choice(
            f"Save {entry.name}?", "Save", "Discard", *["Discard all"] * (len(unsaved) > 1)
        )
        if answer == "Save":
            save(workspace, entry)
        else:
            declined |= unsaved if answer == "Discard all" else {entry: unsaved[entry]}
    for entry in workspace.takes.unsaved:
        workspace.takes.discard(entry)


def _still_unsaved(workspace: Workspace, declined: dict[OpenTake, Take]) -> dict[OpenTake, Take]:
    """With whatever a controller has recorded while a question was open."""
    workspace.finish_recording()
    return {entry: entry.take for entry in workspace.takes.unsaved if entry.take is not declined.get(entry)}


@EXCHANGE.command("sound.load", "&Load sound…", "Ctrl+L")
def load_sound(workspace: Workspace, path: Path | None = None) -> None:
    entry = workspace.takes.current
    source = path or workspace.user.ask.file(
        "Load dialogue or music", f"Sound and video (*{' *'.join(SOUND_SUFFIXES)})"
    )

    def commit(sound: Sound) -> None:
        workspace.imported.add(source.absolute())
        if entry:
            workspace.editor.commit(entry, "Load sound", replace(entry.take, sound=sound))
        else:
            workspace.takes.add(workspace.takes.new(Take((), workspace.engine.setup.recipe, sound), source.stem))

    workspace.jobs.start("Reading the sound", partial(read_sound, source), commit)


@EXCHANGE.command("sound.remove", "Remove sound")
def remove_sound(workspace: Workspace) -> None:
    workspace.editor.apply("Remove sound", replace(workspace.editor.take, sound=None))


@EXCHANGE.command("import", "&Import…", "Ctrl+I")
def import_file(workspace: Workspace, path: Path | None = None, onto: OpenTake | None = None) -> None:
    source = path or workspace.user.ask.file(
        "Import", f"Curves, MIDI, captures and speech (*{' *'.join(IMPORT_SUFFIXES)})"
    )
    recipe, speech, spoken = workspace.engine.setup.recipe, workspace.speech, source.suffix.lower() in SOUND_SUFFIXES
    options = ImportOptions(
        workspace.console.character.name, language=speech.language, accents=spoken and speech.accents
    )

    def commit(imported: Take) -> None:
        workspace.imported.add(source.absolute())
        if onto:
            workspace.editor.commit(onto, "Import", reduce(with_layer, imported.layers, onto.take))
        else:
            workspace.bring_in(workspace.takes.new(imported, source.stem))
            workspace.user.tell(f"Imported {source.name}")

    workspace.jobs.start(
        "Importing", lambda progress: import_take(source, recipe, replace(options, progress=progress)), commit
    )


@EXCHANGE.command("import.face", "Track the face in a &video…")
def track_video(workspace: Workspace, path: Path | None = None) -> None:
    check_tracking_is_installed()
    source = path or workspace.user.ask.file("Track the face in a video", f"Video (*{' *'.join(VIDEO_SUFFIXES)})")
    recipe, options = workspace.engine.setup.recipe, ImportOptions(face=True)

    def track(progress: Progress) -> Take:
        return import_take(source, recipe, replace(options, progress=progress))

    def commit(tracked: Take) -> None:
        workspace.bring_in(entry := workspace.takes.new(tracked, source.stem))
        workspace.reference.show(True)
        if workspace.takes.take is entry.take and not workspace.editor.is_watched():
            workspace.editor.seek(0)
        workspace.user.tell(
            f"Tracked {source.name}. Overdub feelings on it; Panels > Tracker sets its share of the face."
        )

    with_face_model(workspace.services, lambda: workspace.jobs.start("Tracking the face", track, commit))


EXCHANGE.add(
    "import.layer", "Import as a la&yer…", lambda workspace: import_file(workspace, onto=workspace.takes.required())
)
EXCHANGE.add("export", "&Export…", export, "Ctrl+E")
EXCHANGE.add("export.again", "Export a&gain", export_again, "Ctrl+Shift+E")
EXCHANGE.add("export.many", "Export &many takes…", export_many)
SHOWS.add(
    "show.open",
    "Open s&how…",
    lambda workspace: workspace.cast.open_show(workspace.user.ask.file("Open a show", _SHOWS)),
)


@SHOWS.command("show.save-as", "Save sho&w as…")
def save_show(workspace: Workspace) -> None:
    workspace.show.save_as(path := workspace.user.ask.file("Save the show", _SHOWS, f"show{SHOW_SUFFIX}"))
    workspace.user.tell(f"Saved {path}. Changes to the show are saved there as you make them.")
