"""`emoticon addon`"""

import sys
from argparse import Namespace

from emoticon_app.offline.blender_addon import HOW_TO_INSTALL, write_addon
from emoticon_app.offline.tablet_layout import HOW_TO_LOAD, write_layout

_PROGRAMS = {"blender": (write_addon, HOW_TO_INSTALL), "open-stage-control": (write_layout, HOW_TO_LOAD)}


def run(arguments: Namespace) -> None:
    write, advice = _PROGRAMS[arguments.program]
    write(arguments.output)
    print(f"Saved {arguments.output}. {advice}", file=sys.stderr)
