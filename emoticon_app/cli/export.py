"""`emoticon export`"""

from argparse import Namespace
from functools import partial

from emoticon_app.channels.ticks import parse_rate
from emoticon_app.formats.character import open_character
from emoticon_app.formats.take_file import read_take
from emoticon_app.offline.export import ExportJob, export
from emoticon_app.offline.frames import Frames


def run(arguments: Namespace) -> None:
    frames = Frames(read_take(arguments.take), parse_rate(arguments.fps))
    job = ExportJob(frames, partial(open_character, arguments.rig), arguments.output, arguments.max_shapes)
    export(job, arguments.format)
