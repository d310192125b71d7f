"""The command line's grammar."""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from emoticon_app.errors import EmoticonError

_COMMANDS = {
    "live": ("live", "perform without a window"),
    "pose": ("pose", "make one still face"),
    "import": ("import_", "make a take from a CSV of curves"),
    "export": ("export", "write a take as keyframes"),
    "rig": ("rig", "report on a rig, or list the bundled ones"),
    "devices": ("devices", "list controllers, and how to mend those that do not open"),
    "recover": ("recover", "save interrupted recordings as takes"),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise EmoticonError(f"{message} (see {self.prog} --help)")


def _size(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d{1,9})x(\d{1,9})", text.lower())):
        raise argparse.ArgumentTypeError(f"{text!r} is not a size such as 1280x720")
    return int(match[1]), int(match[2])


def _seconds(text: str) -> float:
    if not re.fullmatch(r"\d{0,9}[.,]?\d{1,9}", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds")
    return float(text.replace(",", "."))


def _count(text: str) -> int:
    if not re.fullmatch(r"[1-9]\d{0,8}", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def parse(words: Sequence[str]) -> argparse.Namespace:
    command = words[0] if words and words[0] in _COMMANDS else None
    if command:
        module, summary = _COMMANDS[command]
        parser = _Parser(f"emoticon {command}", description=f"{summary.capitalize()}.", allow_abbrev=False)
    else:
        listing = "\n".join(f"  {name:9}{summary}" for name, (_, summary) in _COMMANDS.items())
        module, parser = (
            "window",
            _Parser(
                "emoticon",
                description="Perform a virtual character's emotions. Without a command, opens the window.",
                epilog=f"commands (each has its own --help):\n{listing}",
                formatter_class=argparse.RawDescriptionHelpFormatter,
                allow_abbrev=False,
            ),
        )
    parser.set_defaults(module=module)
    _add_arguments(parser, command)
    return parser.parse_intermixed_args(words[1:] if command else words)


def _add_arguments(parser: argparse.ArgumentParser, command: str | None) -> None:
    add = parser.add_argument
    match command:
        case None:
            add("take", nargs="?", type=Path, metavar="TAKE", help="a take to open")
        case "pose":
            add("terms", nargs="*", metavar="CHANNEL=VALUE|WORD", help="such as joy=0.8, au12.left=1, rage or love")
            add("-o", "--output", type=Path, metavar="IMAGE", help="write a PNG, JPEG or WebP picture")
            add("--size", type=_size, default=(1024, 1024), metavar="WxH", help="default: 1024x1024")
        case "import":
            add("file", type=Path, metavar="FILE")
            add("-o", "--output", type=Path, required=True, metavar="TAKE")
        case "export":
            add("take", type=Path, metavar="TAKE")
            add("-o", "--output", type=Path, required=True, metavar="FILE", help="its extension picks the format")
            add("--format", type=str.lower, help="for .csv: channels (default) or weights")
            add("--fps", default="30", metavar="RATE", help="default: 30")
            add("--max-shapes", type=_count, metavar="N", help="keep the N shapes that matter most to the take")
        case "rig":
            add("named", nargs="?", metavar="RIG", help="a bundled name, or a glTF or GLB file")
        case "recover":
            add("-o", "--output", type=Path, default=Path(), metavar="FOLDER", help="default: this folder")
    if command in (None, "live"):
        add("--record", type=Path, metavar="TAKE", help="record from the start, and save here")
        add("--duration", type=_seconds, metavar="SECONDS", help="end after this long")
    if command not in ("devices", "recover"):
        add("--rig", metavar="NAME_OR_PATH", help="a bundled head, or a glTF or GLB file")
    if command in ("pose", "rig", "devices"):
        add("--json", action="store_true", help="print JSON")
