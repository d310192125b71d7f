"""`emoticon pose`"""

import json
from argparse import Namespace

import numpy as np

from emoticon_app.channels.names import EMOTIONS
from emoticon_app.emotion.plutchik import name_mix
from emoticon_app.facs.pose import named_units
from emoticon_app.facs.recipe import recipe_of
from emoticon_app.offline.rig_warning import open_with_warning
from emoticon_app.offline.sampling import drawn_smiles, drawn_variants
from emoticon_app.offline.still import bearing_of, parse_terms, write_picture
from emoticon_app.performance.evaluate import pose_of
from emoticon_app.rig.retarget import rig_pose_of


def run(arguments: Namespace) -> None:
    values, character = parse_terms(arguments.terms), open_with_warning(arguments.rig)
    recipe, random = recipe_of(character.name), np.random.default_rng(arguments.seed)
    if arguments.smile:
        values = drawn_smiles(character, recipe, arguments.smile, arguments.precision, 1, random)[0] | values
    pose = pose_of(drawn_variants(values, character.name, recipe, random) | values, recipe)
    rig_pose = rig_pose_of(pose, character.mapping)
    if arguments.output:
        write_picture(character.rig, rig_pose, arguments.size, arguments.output)
    name, units = name_mix(pose.emotions.tolist()), named_units(pose.units)
    if arguments.json:
        shapes = dict(zip(character.mapping.names, rig_pose.weights.astype(float).round(6).tolist(), strict=True))
        channels = dict.fromkeys(EMOTIONS, 0.0) | values
        face = {"name": name, "channels": channels, "action_units": units, "weights": shapes}
        print(json.dumps(face | bearing_of(pose), indent=1))
    elif not arguments.output:
        print(name, *(f"{unit}={value:.2f}" for unit, value in units.items()))
