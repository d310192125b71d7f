"""`emoticon partner`"""

import json
import logging
from argparse import Namespace
from dataclasses import asdict

from emoticon_app.cli.progress import progress_bar
from emoticon_app.files import blaming
from emoticon_app.formats.native.partner_model import write_model
from emoticon_app.formats.native.take_file import read_take
from emoticon_app.offline.duets import duet_of
from emoticon_app.partner.learning import learn
from emoticon_app.saving import check_writable

log = logging.getLogger(__name__)


def run(arguments: Namespace) -> None:
    check_writable(arguments.output)
    duets = []
    for path in arguments.takes:
        take = read_take(path)
        with blaming(path):
            duets.append(duet_of(take))
    with progress_bar("Learning") as progress:
        network, verdict = learn(duets, progress)
    write_model(network, arguments.output)
    print(json.dumps(asdict(verdict) | {"learned": verdict.learned}, indent=1) if arguments.json else verdict)
    if arguments.json and not verdict.learned:
        log.warning("%s", verdict)
