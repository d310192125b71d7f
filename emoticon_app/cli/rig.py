"""`emoticon rig`"""

import json
from argparse import Namespace

from emoticon_app.channels.names import UNIT_TITLES
from emoticon_app.facs.recipe import default_recipe
from emoticon_app.formats.character import bundled_rigs, open_character
from emoticon_app.rig.report import coverage, missing_units


def run(arguments: Namespace) -> None:
    if not (source := arguments.named or arguments.rig):
        print(json.dumps(bundled_rigs()) if arguments.json else "\n".join(bundled_rigs()))
        return
    character = open_character(source)
    rig, mapping = character.rig, character.mapping
    emotions, missing = coverage(mapping, default_recipe().table), missing_units(mapping)
    if arguments.json:
        rounded = {emotion: round(share, 3) for emotion, share in emotions.items()}
        report = {"vertices": len(rig.positions), "shapes": mapping.names, "emotions": rounded, "missing": missing}
        print(json.dumps(report, indent=1))
        return
    print(f"{character.name}: {len(rig.positions):,} vertices, {len(rig.shapes)} shapes\n\nEmotions that it can make")
    for emotion, share in emotions.items():
        print(f"  {emotion:13}{share:5.0%}")
    if missing:
        print("\nUnits without a shape of their own, most visible first")
        for unit in missing:
            print(f"  {unit:6}{UNIT_TITLES[unit]}")
