"""`emoticon live`"""

import sys
from argparse import Namespace

from emoticon_app.channels.ticks import to_ticks
from emoticon_app.facs.recipe import recipe_of
from emoticon_app.files import check_writable
from emoticon_app.formats.character import character_name, open_character
from emoticon_app.live.headless import perform
from emoticon_app.live.messages import Alarm, DevicesChanged, Notice
from emoticon_app.live.setup import Setup


def run(arguments: Namespace) -> None:
    if arguments.record:
        check_writable(arguments.record)
    if arguments.rig:
        open_character(arguments.rig)
    heading = "ready"

    def tell(notice: Notice) -> None:
        nonlocal heading
        match notice:
            case DevicesChanged(statuses):
                print(
                    f"{heading}:",
                    "; ".join(each.problem or each.name for each in statuses),
                    file=sys.stderr,
                    flush=True,
                )
                heading = "devices"
            case Alarm(text):
                print("alarm:", text, file=sys.stderr, flush=True)

    setup = Setup(recipe_of(character_name(arguments.rig)))
    perform(setup, arguments.record, None if arguments.duration is None else to_ticks(arguments.duration), tell)
