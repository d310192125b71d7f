"""Packs the Blender add-on as an extension."""

import json
import sys
import zipfile
from pathlib import Path

from emoticon_app.errors import EmoticonError
from emoticon_app.files import bundled
from emoticon_app.saving import replacing

ADDON_NAME = "emoticon-blender.zip"
HOW_TO_INSTALL = "Drop it on Blender 4.2 or later, or choose Install from Disk in Preferences > Add-ons."


def write_addon(path: Path) -> None:
    if path.suffix.lower() != ".zip":
        raise EmoticonError(f"{path}: Blender installs a .zip; name one, such as {ADDON_NAME}")
    folder = bundled("assets/blender_addon")
    with replacing(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for source in sorted([*folder.glob("*.py"), folder / "blender_manifest.toml"]):
            archive.writestr(source.name, source.read_bytes())
        archive.writestr("launcher.json", json.dumps(_window_command()))


def _window_command() -> list[str]:
    """What the add-on runs to open this copy of the app, which is seldom on Blender's PATH."""
    if getattr(sys, "frozen", False):
        return [str(Path(sys.executable).with_stem("EmotiCon"))]
    return [sys.executable, "-m", "emoticon_app"]
