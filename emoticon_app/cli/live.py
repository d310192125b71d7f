"""`emoticon live`"""

import sys
from argparse import Namespace
from dataclasses import replace

from emoticon_app.channels.ticks import to_ticks
from emoticon_app.cli.performance import show_of
from emoticon_app.formats.character import open_character
from emoticon_app.live.headless import perform
from emoticon_app.live.messages import Alarm, DevicesChanged, Notice, TrafficChanged
from emoticon_app.live.setup import Setup, called_for_by, pools_for


def run(arguments: Namespace) -> None:
    show = show_of(arguments)
    for rig in filter(None, show.rigs):
        open_character(rig)
    heading, dropped = "ready", 0

    def tell(notice: Notice) -> None:
        nonlocal heading, dropped
        match notice:
            case DevicesChanged(statuses):
                print(
                    f"{heading}:",
                    "; ".join(each.problem or each.name for each in statuses),
                    file=sys.stderr,
                    flush=True,
                )
                heading = "devices"
            case TrafficChanged(traffic):
                dropped = sum(each.dropped for each in traffic)
            case Alarm(text):
                print("alarm:", text, file=sys.stderr, flush=True)

    setup = Setup(**called_for_by(show), seed=arguments.seed)
    setup = replace(setup, pools=pools_for(show, setup.recipe))
    perform(setup, arguments.record, None if arguments.duration is None else to_ticks(arguments.duration), tell)
    if dropped:
        print(f"OSC: {dropped} malformed or unknown messages were dropped", file=sys.stderr)
