"""What a bug report needs to know about this computer, as plain text."""

import platform
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, distributions, version
from pathlib import Path

from PySide6.QtGui import QGuiApplication, QOffscreenSurface, QOpenGLContext, QSurfaceFormat

from emoticon_app.inputs.status import DeviceStatus
from emoticon_app.live.log import log_path
from emoticon_app.version import VERSION

_LOG_LINES, _LOG_CHARACTERS = 60, 12_000
_OPENGL_STRINGS = {"vendor": 0x1F00, "renderer": 0x1F01, "version": 0x1F02}


def diagnostics(devices: Sequence[DeviceStatus]) -> str:
    parts = {
        "System": _system(),
        "OpenGL": _opengl(),
        "Devices": [_device(each) for each in devices],
        "Libraries": [", ".join(_libraries())],
        "End of the log": _end_of_log(),
    }
    heading = f"EmotiCon {VERSION}" + ", packaged" * hasattr(sys, "frozen")
    sections = ("\n  ".join([title, *(lines or ["none"])]) for title, lines in parts.items())
    return _without_home("\n\n".join([heading, *sections]) + "\n")


def _system() -> list[str]:
    screens = (
        f"{each.size().width()}x{each.size().height()} at {each.devicePixelRatio():.0%}"
        for each in QGuiApplication.screens()
    )
    return [
        platform.platform(),
        f"Python {platform.python_version()}",
        f"Screens ({QGuiApplication.platformName()}): {', '.join(screens)}",
    ]


def _opengl() -> list[str]:
    """Of the kind of context that draws the face, or else of the oldest kind, to show what falls short."""
    oldest = QSurfaceFormat()
    for wanted in (QSurfaceFormat.defaultFormat(), oldest):
        context, surface = QOpenGLContext(), QOffscreenSurface()
        context.setFormat(wanted)
        surface.setFormat(wanted)
        surface.create()
        if context.create() and context.makeCurrent(surface):
            lines = [f"{name}: {context.functions().glGetString(key)}" for name, key in _OPENGL_STRINGS.items()]
            context.doneCurrent()
            return lines
    return []


def _device(status: DeviceStatus) -> str:
    return f"{status.kind}: {status.problem or status.name}" + f", profile {status.profile}" * bool(status.profile)


def _libraries() -> list[str]:
    found, needed = [], (each for ours in distributions(name="emoticon-app") for each in ours.requires or ())
    for name in dict.fromkeys(re.split(r"[^\w.-]", each)[0] for each in needed):
        try:
            found.append(f"{name} {version(name)}")
        except PackageNotFoundError:
            found.append(f"no {name}")
    return found


def _end_of_log() -> list[str]:
    with suppress(OSError):
        return log_path().read_text(encoding="utf-8", errors="replace")[-_LOG_CHARACTERS:].splitlines()[-_LOG_LINES:]
    return []


def _without_home(text: str) -> str:
    """Its name is usually the user's. A log spells it with either slash, doubled in a repr, and in any case."""
    with suppress(RuntimeError):
        for home in (Path.home(), Path.home().resolve()):
            if home.name:
                spelling = r"[\\/]+".join(map(re.escape, re.split(r"[\\/]", str(home))))
                text = re.sub(rf"(?<!\w){spelling}(?![\w-])", "~", text, flags=re.IGNORECASE)
    return text
