"""The take's reference video."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

from emoticon_app.formats.media.video_reader import VIDEO_SUFFIXES, VideoReader
from emoticon_app.takes.take import Reference
from emoticon_app.workspace.commands.command import Section
from emoticon_app.workspace.workspace import Workspace

REFERENCE = Section("File", "Re&ference video")


@REFERENCE.command("reference.load", "&Choose a video…")
def load_reference(workspace: Workspace, path: Path | None = None) -> None:
    entry = workspace.takes.current
    source = path or workspace.user.ask.file("Choose a reference video", f"Video (*{' *'.join(VIDEO_SUFFIXES)})")

    def check(_: object) -> Path:
        with closing(VideoReader(source)):
            return source.resolve()

    def commit(found: Path) -> None:
        onto = entry or workspace.editor.start_take(source.stem)
        # A file that has been found again keeps its offset.
        start = known.start if (known := onto.take.reference) and known.path.name == found.name else 0
        workspace.editor.commit(onto, "Reference video", replace(onto.take, reference=Reference(found, start)))
        workspace.reference.show(True)

    workspace.jobs.start("Opening the video", check, commit)


@REFERENCE.command("reference.show", "&Show the video", "Ctrl+Shift+V", checked=lambda each: each.reference.shown)
def toggle(workspace: Workspace) -> None:
    workspace.reference.required()
    workspace.reference.show(not workspace.reference.shown)


@REFERENCE.command("reference.remove", "&Remove the video")
def remove(workspace: Workspace) -> None:
    workspace.reference.required()
    workspace.editor.apply("Remove the reference", replace(workspace.editor.take, reference=None))
