"""The command line's grammar."""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from emoticon_app.errors import EmoticonError
from emoticon_app.version import VERSION

_COMMANDS = {
    "live": ("live", "perform without a window"),
    "pose": ("pose", "make one still face"),
    "import": ("import_", "make a take from curves, a MIDI file, a capture, speech or a video"),
    "export": ("export", "write takes as keyframes or video"),
    "addon": ("addon", "write the add-on for Blender, or the tablet layout for Open Stage Control"),
    "rig": ("rig", "report on a rig, or list the bundled ones"),
    "devices": ("devices", "list controllers, and how to mend those that do not open"),
    "recover": ("recover", "save interrupted recordings as takes"),
    "pvl": ("pvl", "show the precision-variety curve of a table of ratings"),
    "partner": ("partner", "learn a partner's reactions from duet takes"),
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


def _seed(text: str) -> int:
    return 0 if text == "0" else _count(text)


def _share(text: str) -> float:
    if (share := _seconds(text) if re.fullmatch(r"[\d.,]+", text) else 2) > 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 to 1")
    return share


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        print("emoticon", VERSION)
        parser.exit()


def parse(words: Sequence[str]) -> argparse.Namespace:
    command = words[0] if words and words[0] in _COMMANDS else None
    if command:
        module, summary = _COMMANDS[command]
        parser = _Parser(f"emoticon {command}", description=f"{summary[0].upper()}{summary[1:]}.", allow_abbrev=False)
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
            add("take", nargs="?", type=Path, metavar="TAKE", help="a take or a show to open")
            add("--show-mode", action="store_true", help="start on the performer's screen, with editing locked")
            add("--version", action=_Version, nargs=0, help="print the version")
        case "pose":
            add("terms", nargs="*", metavar="CHANNEL=VALUE|WORD", help="such as joy=0.8, au12.left=1, rage or love")
            add("-o", "--output", type=Path, metavar="IMAGE", help="write a PNG, JPEG or WebP picture")
            add("--size", type=_size, default=(1024, 1024), metavar="WxH", help="default: 1024x1024")
            add(
                "--smile",
                type=str.lower,
                choices=("none", "slight", "partial", "full"),
                help="draw a smile of this class",
            )
        case "import":
            add("file", type=Path, metavar="FILE")
            add("-o", "--output", type=Path, required=True, metavar="TAKE")
            add("--profile", help="the controller that a MIDI file was played on")
            add("--text", help="what is said in a sound, or a .txt file of it")
            add(
                "--language",
                type=str.lower,
                default="en",
                help="default: en; others get phonemes with --text and eSpeak NG",
            )
            add("--accents", action="store_true", help="add a layer of head and brow accents, blinks and breaths")
            add("--face", action="store_true", help="track the face in a video, and keep its sound")
            add("--sound", type=Path, metavar="FILE", help="a sound to go with curves or mouth cues")
        case "export":
            _add_export_arguments(parser)
        case "addon":
            add("program", type=str.lower, choices=("blender", "open-stage-control"))
            add("-o", "--output", type=Path, required=True, metavar="FILE", help="a .zip for Blender, or a .json")
        case "rig":
            add("named", nargs="?", metavar="RIG", help="a bundled name, a file, or a folder of meshes")
        case "devices":
            add("--show", type=Path, metavar="SHOW", help="use this show's profiles, and leave alone what it ignores")
        case "recover":
            add("-o", "--output", type=Path, default=Path(), metavar="FOLDER", help="default: this folder")
        case "pvl":
            add("ratings", type=Path, metavar="RATINGS", help="a CSV, or a bundled set: smile, or an emotion")
            add("--target", required=True, metavar="LABEL", help="`any` is every label but none")
            add("--label", default="label", metavar="COLUMN", help="default: label")
            add("--features", metavar="A,B,...", help="default: the action-unit columns, or else all numbers")
            add("--classifier", choices=("neighbours", "svm", "forest"), default="neighbours")
            add("-k", type=_count, default=6, help="the least witnesses; default: 6")
            add("-r", type=_seconds, help="their greatest distance, with each feature scaled from -1 to 1")
            add("-t", type=_share, default=0.3, help="their least positive share; default: 0.3")
            add("--plot", type=Path, metavar="IMAGE", help="draw the curve")
        case "partner":
            add("takes", nargs="+", type=Path, metavar="TAKE")
            add("-o", "--output", type=Path, required=True, metavar="MODEL")
    if command in (None, "live"):
        _add_performance_arguments(parser)
    if command in (None, "live", "pose", "import"):
        add(
            "--seed",
            type=_seed,
            default=None if command in (None, "live") else 0,
            metavar="N",
            help="for variants, idle life and accents",
        )
    if command in ("pose", "pvl"):
        add("--precision", type=_share, default=0.9, help="the least precision to keep; default: 0.9")
    if command in (None, "live", "export"):
        add("--partner", metavar="NAME_OR_PATH", help="the second character's rig")
    if command not in ("addon", "devices", "recover", "pvl", "partner"):
        add("--rig", metavar="NAME_OR_PATH", help="a bundled head, a glTF, GLB, VRM or FBX file, or a folder of meshes")
    if command in ("pose", "rig", "devices", "pvl", "partner"):
        add("--json", action="store_true", help="print JSON")


def _add_export_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("takes", nargs="+", type=Path, metavar="TAKE")
    add(
        "-o",
        "--output",
        required=True,
        metavar="FILE|FOLDER",
        help="a file, whose extension picks the format; or a folder, where each take's file has that take's name",
    )
    add(
        "--format",
        type=str.lower,
        help="for .csv: channels (default), weights, livelink or openface; for a folder, one of those or an extension",
    )
    add("--animation-only", action="store_true", help="for .glb and .gltf: leave out the geometry and textures")
    add("--burn-in", action="store_true", help="for video and frames: show the take's name and the frame number")
    add(
        "--curves",
        type=str.lower,
        choices=("linear", "bezier"),
        default="linear",
        help="for .json: bezier gives few keys with handles, for the Blender add-on",
    )
    add("--fps", metavar="RATE", help="default: the rate chosen for the take, or else 30")
    add("--start", type=_seconds, default=0.0, metavar="SECONDS")
    add("--end", type=_seconds, metavar="SECONDS")
    add("--size", type=_size, default=(1280, 720), metavar="WxH", help="of video; default: 1280x720")
    add("--max-shapes", type=_count, metavar="N", help="keep the N shapes that matter most to the take")
    add("--who", choices=("lead", "partner", "both"), help="default: both of a duet, where the format holds two")
    add("--view", choices=("facing", "side-by-side", "leads-eyes", "partners-eyes"), default="facing")


def _add_performance_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--record", type=Path, metavar="TAKE", help="record from the start, and save here")
    add("--duration", type=_seconds, metavar="SECONDS", help="end after this long")
    add("--show", type=Path, metavar="SHOW", help="a show file: rig, cues, bindings and outputs")
    add("--livelink", metavar="HOST[:PORT]", help="stream Live Link Face; default port: 11111")
    add("--subject", help="the Live Link subject; default: EmotiCon")
    add("--vmc", metavar="HOST[:PORT]", help="stream VMC; default port: 39539")
    add(
        "--vmc-names", choices=("jawOpen", "JawOpen", "vrm0", "vrm1"), help="ARKit's in either spelling, or VRM presets"
    )
    add("--vmc-bones", action="store_true", default=None, help="VMC also turns Neck, Head, LeftEye and RightEye")
    add("--osc-in", metavar="[HOST:]PORT", help="listen for OSC; without HOST, from this computer only")
    add("--osc-out", metavar="HOST:PORT", help="send the desk's values and the cues' names as OSC")
    add("--microphone", nargs="?", const="", metavar="NAME", help="let a microphone move the mouth")
    add(
        "--accents",
        action=argparse.BooleanOptionalAction,
        help="let it move the head and brows too, as the window does",
    )
    add("--livelink-in", metavar="[HOST:]PORT", help="a face from Live Link Face; for a phone, 0.0.0.0:11111")
    add("--vmc-in", metavar="[HOST:]PORT", help="a face from a VMC sender; without HOST, on this computer only")
    add("--ifacialmocap", metavar="HOST", help="a face from iFacialMocap on the phone with this address")
    add("--vtube-studio", metavar="HOST", help="a face from VTube Studio or MeowFace on the phone with this address")
    add("--camera", nargs="?", const="0", metavar="NAME", help="a face from a webcam: its number, or a video file")
    add("--mirror", action=argparse.BooleanOptionalAction, help="swap the tracked face's left and right")
    add("--react", metavar="RULE_OR_MODEL", help="how the partner is played: hand, mirror, oppose, comfort or a model")
    add("--partner-subject", help="default: Partner")
    add("--partner-vmc", metavar="HOST[:PORT]")
    add("--picture-out", metavar="[HOST:]PORT", help="serve the picture to OBS; without HOST, to this computer only")
    add("--ndi", metavar="NAME", help="offer the picture to the local network as an NDI source")
    add("--picture-size", metavar="WxH", help="of both; default: 1280x720")
    add("--picture-fps", type=_count, metavar="RATE", help="of both, up to 60; default: 30")
