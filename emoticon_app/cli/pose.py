"""`emoticon pose`"""

import json
from argparse import Namespace

from emoticon_app.channels.names import EMOTIONS, row_of
from emoticon_app.emotion.plutchik import name_mix
from emoticon_app.facs.pose import named_units
from emoticon_app.facs.recipe import recipe_of
from emoticon_app.formats.character import open_character
from emoticon_app.offline.still import parse_terms, write_picture
from emoticon_app.performance.evaluate import evaluate
from emoticon_app.rig.retarget import retarget


def run(arguments: Namespace) -> None:
    values = parse_terms(arguments.terms)
    character = open_character(arguments.rig)
    pose = evaluate(row_of(values), recipe_of(character.name))
    weights = retarget(pose, character.mapping)
    if arguments.output:
        write_picture(character.rig, weights, arguments.size, arguments.output)
    name, units = name_mix(pose.emotions.tolist()), named_units(pose.units)
    if arguments.json:
        shapes = dict(zip(character.mapping.names, weights.astype(float).round(6).tolist(), strict=True))
        channels = dict.fromkeys(EMOTIONS, 0.0) | values
        print(json.dumps({"name": name, "channels": channels, "action_units": units, "weights": shapes}, indent=1))
    elif not arguments.output:
        print(name, *(f"{unit}={value:.2f}" for unit, value in units.items()))
