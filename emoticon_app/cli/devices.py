"""`emoticon devices`"""

import json
from argparse import Namespace
from dataclasses import asdict

from emoticon_app.inputs.gamepad.source import NO_GAMEPAD, Gamepads
from emoticon_app.inputs.profiles import load_profiles
from emoticon_app.live.engine.source_list import SOURCES, SourceSettings
from emoticon_app.live.show import Show, read_show, working_show
from emoticon_app.sources.status import DeviceStatus
from emoticon_app.sources.supervisor import Supervisor


class _ListedGamepads(Gamepads):
    """The instrument neither waits for gamepads nor speaks of their absence. A list does both."""

    delays_start = True

    def statuses(self) -> list[DeviceStatus]:
        return super().statuses() or [NO_GAMEPAD]


def run(arguments: Namespace) -> None:
    # Only a show's controls count here: listing devices opens neither the network nor the microphone.
    show = Show(controls=read_show(arguments.show).controls) if arguments.show else working_show()
    entries = [(_ListedGamepads if source is Gamepads else source, pick) for source, pick in SOURCES]
    with Supervisor(entries, SourceSettings(show, load_profiles())) as sources:
        statuses = sources.statuses()
    if arguments.json:
        print(json.dumps([asdict(status) for status in statuses], indent=1))
        return
    for status in statuses:
        if status.problem:
            print(f"{status.problem}. {status.cure}")
        else:
            print(status.name + (f": profile {status.profile}" if status.profile else "") + f". {status.cure or ''}")
