"""What goes into the folder beyond what PyInstaller finds by itself, and what stays out."""

import re
import sys
from collections.abc import Callable
from importlib.metadata import distribution, requires
from pathlib import Path

from emoticon_app.inputs.gamepad.sdl import LIBRARY, library_path
from emoticon_app.packaged.libraries import SPARE_FOLDER, SPARE_LIBRARIES

Entry = tuple[str, str, str]  # PyInstaller's: the place in the folder, the source, and the kind

ROOT = Path(__file__).resolve().parents[2]
FOLDER, WORK, ICON = ROOT / "dist/EmotiCon", ROOT / "build/package", ROOT / "assets/icon.png"
EXTRAS = ("ufbx", "opengl_basisu", "sklearn", "pocketsphinx", "pxr")
# These load their own modules by name, or from C.
WHOLE_PACKAGES = ("glcontext", "mido", "opengl_basisu", "psygnal", "pxr", "ufbx")
PACKAGES_WITH_DATA = ("pocketsphinx", "pxr", "pyspacemouse")
# Libraries import these if they happen to be installed.
UNWANTED = (
    "_pytest", "embreex", "hypothesis", "imageio", "mypy", "psutil", "pydantic.mypy", "pydantic.v1.mypy", "pygments",
    "pytest", "readline", "rich", "setuptools", "tkinter", "PySide6.QtNetwork",
    "cyndilib",  # holds Vizrt's library, which has terms of its own
    "mediapipe", "cv2", "matplotlib",  # the `face` extra would double the app's size
)  # fmt: skip
# A copy of these would hide the system's, which its graphics driver, fonts and sound server need.
_OF_THE_SYSTEM = re.compile(
    r"lib(stdc\+\+|gcc_s|asound|fontconfig|freetype|expat|gbm|drm|X11|X11-xcb|xcb-(dri\d|glx|present)|wayland-\w+)\.so"
)
# The window has its own theme, and GTK would bring a hundred libraries.
_UNWANTED_PLUGINS = re.compile(r"libqgtk3|egldeviceintegrations|libq(eglfs|linuxfb|vnc|vkkhr|minimalegl|tuio|evdev)")


def own_modules() -> list[str]:
    """All of them, since commands and panels are imported by name."""
    paths = (each.relative_to(ROOT).with_suffix("") for each in (ROOT / "emoticon_app").rglob("*.py"))
    modules = [".".join(each.parts).removesuffix(".__init__") for each in paths if each.name != "__main__"]
    return [*sorted(modules), "hidraw" if sys.platform == "linux" else "hid", "_cffi_backend"]


def own_data() -> list[tuple[str, str]]:
    """Sources and their folders, as in the wheel."""
    folders = {"assets": "assets", "rigs": "rigs", "emoticon_app/render/shaders": "render/shaders"}
    return [(str(ROOT / source), f"emoticon_app/{place}") for source, place in folders.items()]


def own_libraries() -> list[tuple[str, str]]:
    """SDL is loaded by its path. Its siblings for pictures, sound and fonts stay out."""
    return [(str(library_path()), str(Path("sdl2dll/dll", LIBRARY).parent))]


def versions() -> list[tuple[str, str]]:
    """For --version, About and the diagnostics."""
    names = {"emoticon-app", *(re.split(r"[^\w.-]", each)[0] for each in requires("emoticon-app") or ())}
    return [
        (str(file.locate()), file.parent.name)
        for name in sorted(names.difference(UNWANTED))
        for file in distribution(name).files or ()
        if file.name == "METADATA" and len(file.parts) == 2
    ]


def trimmed_for_linux(
    binaries: list[Entry], data: list[Entry], needs: Callable[[str], set[str]]
) -> tuple[list[Entry], list[Entry]]:
    """`needs` names every library that a file loads, however indirectly."""
    binaries = [
        each for each in binaries if not _UNWANTED_PLUGINS.search(each[0]) and not _OF_THE_SYSTEM.match(each[0])
    ]
    # The system's libraries lie at the top. Those that only an unwanted plugin needed go with it.
    loose = {place for place, _, kind in binaries if kind == "BINARY" and "/" not in place}
    loose = {place for place in loose if not place.startswith(("libpython", *SPARE_LIBRARIES))}
    needed = {
        name for place, source, kind in binaries if place not in loose and kind != "SYMLINK" for name in needs(source)
    }
    binaries = [
        (f"{SPARE_FOLDER}/{place}" if place in SPARE_LIBRARIES else place, source, kind)
        for place, source, kind in binaries
        if place not in loose - needed
    ]
    places = {place for place, _, _ in binaries + data}

    def unbroken(entries: list[Entry]) -> list[Entry]:
        return [each for each in entries if each[2] != "SYMLINK" or "/" in each[0] or each[1] in places]

    return unbroken(binaries), unbroken(data)


def megabytes(folder: Path) -> int:
    return round(sum(each.lstat().st_size for each in folder.rglob("*")) / 1e6)
