"""`emoticon export`"""

import logging
import sys
from argparse import Namespace
from functools import partial

from emoticon_app.channels.ticks import MOST_TICKS, parse_rate, to_ticks
from emoticon_app.cli.progress import progress_bar
from emoticon_app.errors import EmoticonError
from emoticon_app.formats.character import Character, open_character
from emoticon_app.formats.take_file import read_take
from emoticon_app.offline.export import FORMATS, choose_format, export
from emoticon_app.offline.export_job import ExportJob
from emoticon_app.offline.frames import Frames
from emoticon_app.partner.settings import Partner
from emoticon_app.takes.take import plays_partner

log = logging.getLogger(__name__)


def run(arguments: Namespace) -> None:
    take, kind = read_take(arguments.take), choose_format(arguments.output, arguments.format)
    rate = parse_rate(arguments.fps or "30")
    if arguments.fps and kind.rate not in (None, rate):
        log.warning("this format is always written at %d frames a second", kind.rate)
    who = arguments.who or ("both" if kind.holds_two and (arguments.partner or plays_partner(take.audible)) else "lead")
    if who == "both" and not kind.holds_two and kind is not FORMATS["channels"]:
        raise EmoticonError(f"{arguments.output}: this format holds one character; use --who lead, then --who partner")

    def opened(rig: str | None) -> Character:
        character = open_character(rig)
        if character.licence and kind.holds_mesh:
            print(
                f"The licence of {character.name}, whose mesh this export holds:\n{character.licence}", file=sys.stderr
            )
        return character

    partner = arguments.partner or (arguments.rig if who == "partner" else None) or Partner().rig
    span = to_ticks(arguments.start), MOST_TICKS if arguments.end is None else to_ticks(arguments.end)
    with progress_bar("Exporting") as progress:
        job = ExportJob(
            Frames(take, rate, progress, span, partner=who == "partner"),
            partial(opened, partner if who == "partner" else arguments.rig),
            arguments.output,
            arguments.max_shapes,
            arguments.size,
            partial(opened, partner) if who == "both" else None,
            arguments.view,
        )
        export(job, arguments.format)
