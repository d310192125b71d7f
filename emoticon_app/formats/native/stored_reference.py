"""Where a take's reference video lies, as the take's file names it."""

import os
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any

from pydantic import Field

from emoticon_app.channels.ticks import MOST_TICKS
from emoticon_app.tables import Table
from emoticon_app.takes.take import Reference


class StoredReference(Table):
    path: Annotated[str, Field(pattern=r"^[^\x00]+$", max_length=4096)]
    start: Annotated[float, Field(ge=-MOST_TICKS, le=MOST_TICKS)]

    def restored(self, folder: Path) -> Reference:
        """By the name alone: on Windows, even a look at another computer's share would call that computer."""
        folder, name = folder.resolve(), self.path
        if name.replace("\\", "/").startswith(("//", "/??/")) and PureWindowsPath(name).drive != folder.drive:
            name = PureWindowsPath(name).name
        return Reference(Path(os.path.normpath(folder / name)), self.start)


def stored_reference(reference: Reference, folder: Path) -> dict[str, Any]:
    """A video in the take's folder, or in one beside it, is named from there, so that a project can travel."""
    path, folder = reference.path, folder.resolve()
    near = path.is_relative_to(folder.parent)
    return {"path": (Path(os.path.relpath(path, folder)) if near else path).as_posix(), "start": reference.start}
