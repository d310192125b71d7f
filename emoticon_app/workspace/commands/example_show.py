"""The example show. Every change to a show is saved at once, so the user gets a copy of their own."""

from emoticon_app.files import blaming, bundled, data_folder
from emoticon_app.saving import replacing
from emoticon_app.workspace.commands.command import Section
from emoticon_app.workspace.workspace import Workspace

EXAMPLE = Section("File")
_FILES = {
    "doorbell.flac": "example-show/doorbell.flac",
    "parcel.emotake": "demo.emotake",
    "Example.emoshow": "example-show/Example.emoshow",
}


@EXAMPLE.command("show.example", "Open the e&xample show")
def open_example(workspace: Workspace) -> None:
    """What the user has changed in it stays."""
    with blaming(folder := data_folder() / "Example show"):
        folder.mkdir(parents=True, exist_ok=True)
    for name, source in _FILES.items():
        if not (folder / name).exists():
            with replacing(folder / name) as file:
                file.write(bundled(f"assets/{source}").read_bytes())
    workspace.cast.open_show(folder / "Example.emoshow")
