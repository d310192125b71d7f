"""`emoticon devices`"""

import json
from argparse import Namespace
from dataclasses import asdict

from emoticon_app.inputs.profiles import load_profiles
from emoticon_app.live.devices import Devices
from emoticon_app.live.show import working_show


def run(arguments: Namespace) -> None:
    with Devices(load_profiles(), working_show().controls) as devices:
        statuses = devices.statuses()
    if arguments.json:
        print(json.dumps([asdict(status) for status in statuses], indent=1))
        return
    for status in statuses:
        if status.problem:
            print(f"{status.problem}. {status.cure}")
        else:
            print(status.name + (f": profile {status.profile}" if status.profile else "") + f". {status.cure or ''}")
