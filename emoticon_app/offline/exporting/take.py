"""From a take and an export's options to its file."""

import logging
from collections.abc import Callable
from pathlib import Path
from textwrap import shorten

from emoticon_app.channels.ticks import DEFAULT_RATE, MOST_TICKS, to_ticks
from emoticon_app.errors import EmoticonError
from emoticon_app.files import blaming, plain_text, protecting
from emoticon_app.formats.rigs.character import Character
from emoticon_app.formats.rigs.names import is_bundled
from emoticon_app.offline.exporting.formats import FORMATS, Format, choose_format, export
from emoticon_app.offline.exporting.job import ExportJob
from emoticon_app.offline.exporting.memory import blender
from emoticon_app.offline.exporting.options import ExportOptions
from emoticon_app.offline.frames import Frames, Progress
from emoticon_app.offline.rig_warning import open_with_warning
from emoticon_app.partner.settings import Partner
from emoticon_app.takes.take import Take, plays_partner

log = logging.getLogger(__name__)


def check_options(kind: Format, options: ExportOptions, path: Path) -> None:
    with blaming(path):
        if options.curves == "bezier" and kind is not FORMATS["json"]:
            raise EmoticonError("only a .json file holds Bézier curves")
        if options.who == "both" and not kind.holds_two and kind is not FORMATS["channels"]:
            raise EmoticonError("this format holds one character; use --who lead, then --who partner")
        if options.animation_only and (kind.holds_mesh or kind.filmed) and not kind.is_gltf:
            raise EmoticonError("only .glb and .gltf can leave the character out")
        if options.burn_in and not kind.filmed:
            raise EmoticonError("a name and frame numbers are burned into .mp4, .mov and .png only")
        if kind is FORMATS["fbx"]:
            blender()


def files_named_by(take: Take, options: ExportOptions) -> list[Path]:
    """No export may replace them, even one that does not read them."""
    rigs = [Path(rig) for rig in (take.rig, options.rig, options.partner) if rig and not is_bundled(rig)]
    return [*rigs, take.reference.path] if take.reference else rigs


def export_take(
    take: Take,
    path: Path,
    options: ExportOptions,
    progress: Progress = lambda _: None,
    opened: Callable[[str | None], Character] = open_with_warning,
    name: str | None = None,
) -> None:
    """`name` is the take's, for burning in; without one, the file's serves."""
    check_options(kind := choose_format(path, options.format), options, path)
    if options.fps and kind.rate not in (None, options.fps):
        log.warning("this format is always written at %d frames a second", kind.rate)
    audible = take.audible
    if left_out := [each.name for each in take.layers if not (each.muted or each in audible)]:
        log.warning("a layer is soloed, so this export leaves out: %s", shorten(", ".join(left_out), 200))
    who = options.who or ("both" if kind.holds_two and (options.partner or plays_partner(audible)) else "lead")
    partner = options.partner or (options.rig if who == "partner" else None) or Partner().rig
    span = to_ticks(options.start), MOST_TICKS if options.end is None else to_ticks(options.end)

    def lead() -> Character:
        if take.rig and not (options.rig or is_bundled(take.rig) or Path(take.rig).exists()):
            raise EmoticonError(f"the take's own character is missing: {take.rig}; name another with --rig")
        return opened(options.rig or take.rig)

    job = ExportJob(
        Frames(take, options.fps or take.rate or DEFAULT_RATE, progress, span, partner=who == "partner"),
        (lambda: opened(partner)) if who == "partner" else lead,
        path,
        options.max_shapes,
        options.size,
        (lambda: opened(partner)) if who == "both" else None,
        options.view,
        options.curves,
        options.animation_only,
        plain_text(name or path.stem) if options.burn_in else None,
    )
    with protecting(files_named_by(take, options)):
        export(job, options.format)
