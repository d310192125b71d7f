"""Hands out the bundled layout for Open Stage Control."""

from pathlib import Path

from emoticon_app.errors import EmoticonError
from emoticon_app.files import bundled
from emoticon_app.saving import replacing

LAYOUT_NAME = "emoticon-open-stage-control.json"
HOW_TO_LOAD = "Load it in Open Stage Control, with its send set to EmotiCon's OSC input, and OSC output to its port."


def write_layout(path: Path) -> None:
    if path.suffix.lower() != ".json":
        raise EmoticonError(f"{path}: Open Stage Control loads a .json; name one, such as {LAYOUT_NAME}")
    with replacing(path) as file:
        file.write(bundled("assets/open-stage-control.json").read_bytes())
