"""FBX, which the user's own Blender makes from our GLB."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import BinaryIO

from emoticon_app.errors import EmoticonError
from emoticon_app.files import bundled
from emoticon_app.formats.rigs.gltf.writer import GlbWriter

NO_BLENDER = "FBX is written by Blender, which was not found"
_USUAL_PLACES = (
    (os.environ.get("PROGRAMFILES"), "Blender Foundation/*/blender.exe"),
    (os.environ.get("PROGRAMFILES(X86)"), "Steam/steamapps/common/Blender/blender.exe"),
    ("/Applications", "Blender*.app/Contents/MacOS/Blender"),
    ("~/Applications", "Blender*.app/Contents/MacOS/Blender"),
    ("/opt", "blender*/blender"),
)
_POLL_SECONDS = 0.1


def find_blender(chosen: str | None) -> Path:
    """`EMOTICON_BLENDER`, the one that the user has chosen, the path, and then the newest in a usual folder."""
    if named := os.environ.get("EMOTICON_BLENDER"):
        if not (program := program_at(named)):
            raise EmoticonError(f"EMOTICON_BLENDER names {named}, which is not a program")
        return program
    installed = [each for folder, name in _USUAL_PLACES if folder for each in Path(folder).expanduser().glob(name)]
    installed.sort(key=lambda each: [*map(int, re.findall(r"\d+", str(each)))], reverse=True)
    if not (program := next(filter(None, map(program_at, filter(None, (chosen, "blender", *installed)))), None)):
        raise EmoticonError(f"{NO_BLENDER}; install it, set EMOTICON_BLENDER to its program, or export .glb")
    return program


def program_at(name: str | Path) -> Path | None:
    """On macOS, people point at the bundle."""
    found = shutil.which(name) or shutil.which(Path(name, "Contents/MacOS/Blender"))
    return Path(found).absolute() if found else None


def write_fbx(
    file: BinaryIO, blender: Path, glb: GlbWriter, rate: Fraction, frames: int, waiting: Callable[[], object]
) -> None:
    """The GLB's times are frame numbers. `waiting` is called while Blender works; it may raise, to cancel."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        with (folder / "take.glb").open("wb") as source:
            glb.write(source)
        (folder / "title.txt").write_text(glb.json["animations"][0]["name"], encoding="utf-8")
        script = ["--python-exit-code", "1", "--python", str(bundled("assets/glb_to_fbx.py"))]
        command = [str(blender), "--background", "--factory-startup", *script, "--", name, str(rate), str(frames - 1)]
        with (folder / "said.txt").open("wb") as said:
            status = _run(command, said, waiting)
        if status or not (folder / "take.fbx").exists():
            lines = (folder / "said.txt").read_text(encoding="utf-8", errors="replace").strip().splitlines()
            causes = [line for line in lines if re.match(r"\w+(Error|Exception)\b", line)] or lines
            raise EmoticonError(f"{blender} made no FBX: {causes[-1][:300] if causes else f'it ended with {status}'}")
        with (folder / "take.fbx").open("rb") as made:
            shutil.copyfileobj(made, file)


def _run(command: list[str], said: BinaryIO, waiting: Callable[[], object]) -> int:
    # Blender has a Python of its own, and must not load the libraries that are packaged with ours.
    environment = {name: value for name, value in os.environ.items() if name not in ("PYTHONHOME", "PYTHONPATH")}
    if getattr(sys, "frozen", False):
        environment["LD_LIBRARY_PATH"] = environment.get("LD_LIBRARY_PATH_ORIG", "")
    try:
        process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=said,
            stderr=said,
            env=environment,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except OSError as error:
        raise EmoticonError(f"{command[0]} does not start: {error.strerror}") from error
    with process:
        try:
            while True:
                with suppress(subprocess.TimeoutExpired):
                    return process.wait(_POLL_SECONDS)
                waiting()
        finally:
            process.kill()
