"""`emoticon live`"""

import sys
from argparse import Namespace
from dataclasses import replace

from emoticon_app.channels.ticks import to_ticks
from emoticon_app.cli.performance import show_of
from emoticon_app.errors import EmoticonError
from emoticon_app.formats.rigs.character import open_character
from emoticon_app.live.cue_media import needs_of
from emoticon_app.live.guests import present
from emoticon_app.live.ipc.messages import Alarm, DevicesChanged, Notice, TrafficChanged
from emoticon_app.live.setup import Setup, called_for_by, pools_for
from emoticon_app.live.show import connections_in_words
from emoticon_app.offline.rig_warning import warn_about
from emoticon_app.tracking.follower import Calibrated
from emoticon_app.workspace.headless import perform
from emoticon_app.workspace.picture.unattended import picture_of


def run(arguments: Namespace) -> None:
    show = show_of(arguments)
    if arguments.accents and not show.voice.on:
        raise EmoticonError("--accents come from a voice; add --microphone")
    cast = [open_character(rig) for rig in dict.fromkeys(show.rigs) if present(rig)]
    heading, dropped = "ready", dict[str, int]()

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
                if heading == "ready" and arguments.show and (started := connections_in_words(show)):
                    print(f"{arguments.show} starts: {'; '.join(started)}", file=sys.stderr, flush=True)
                for outlet in outlets if heading == "ready" else ():
                    print(f"{outlet.name}: {outlet.address}", file=sys.stderr, flush=True)
                # Only now, since scripts wait for a first line that says `ready`.
                while cast:
                    warn_about(cast.pop(0))
                heading = "devices"
            case TrafficChanged(traffic):
                dropped.update({each.name: each.dropped for each in traffic if each.dropped})
            case Calibrated(remark=remark):
                print(remark, file=sys.stderr, flush=True)
            case Alarm(text):
                print("alarm:", text, file=sys.stderr, flush=True)

    setup = Setup(**called_for_by(show), seed=arguments.seed)
    setup = replace(setup, pools=pools_for(show, setup.recipe))
    if show.picture.is_on:
        # Only the picture's process opens the guests, so any of them may sway.
        guests = {need.source for need in needs_of(show.cues)[0] if need.kind == "character"}
        setup = replace(setup, swaying=frozenset(guests | {"" for each in cast if each.mapping.sways}))
    ticks = None if arguments.duration is None else to_ticks(arguments.duration)
    with picture_of(setup, lambda text: tell(Alarm(text))) as (post, outlets):
        perform(setup, arguments.record, ticks, tell, post)
    for name, count in dropped.items():
        print(f"{name}: {count} malformed or unknown messages were dropped", file=sys.stderr)
