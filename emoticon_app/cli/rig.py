"""`emoticon rig`"""

import json
from argparse import Namespace

from emoticon_app.channels.names import UNIT_TITLES
from emoticon_app.facs.recipe import recipe_of
from emoticon_app.formats.rigs.character import Character
from emoticon_app.formats.rigs.names import bundled_rigs
from emoticon_app.offline.rig_warning import open_with_warning
from emoticon_app.rig.importance import nonlinearity, shape_visibility
from emoticon_app.rig.report import coverage, missing_units
from emoticon_app.rig.structure.skeleton import JOINTS


def run(arguments: Namespace) -> None:
    if not (source := arguments.named or arguments.rig):
        print(json.dumps(bundled_rigs()) if arguments.json else "\n".join(bundled_rigs()))
        return
    character = open_with_warning(source)
    rig, mapping = character.rig, character.mapping
    emotions, missing = coverage(mapping, recipe_of(character.name).table), missing_units(mapping)
    ratings = zip(mapping.names, shape_visibility(rig, mapping).round(2).tolist(), strict=True)
    visibility = dict(sorted(ratings, key=lambda rated: -rated[1]))
    curved = {unit: round(share, 3) for unit, share in nonlinearity(rig, mapping).items()}
    if arguments.json:
        rounded = {emotion: round(share, 3) for emotion, share in emotions.items()}
        report = {"vertices": len(rig.positions), "shapes": mapping.names, "emotions": rounded, "missing": missing}
        found = {"bones": character.found_bones, "guessed": character.guessed}
        print(json.dumps(report | {"visibility": visibility, "nonlinearity": curved} | found, indent=1))
        return
    print(f"{character.name}: {len(rig.positions):,} vertices, {len(rig.shapes)} shapes\n\nEmotions that it can make")
    for emotion, share in emotions.items():
        print(f"  {emotion:13}{share:5.0%}")
    _print_findings(character)
    if missing:
        print("\nUnits without a shape of their own, most visible first")
        for unit in missing:
            print(f"  {unit:6}{UNIT_TITLES[unit]}")
    print("\nNonlinearity (Cosker et al.), as a share of the most curved unit; the others move in straight lines")
    for unit in sorted(filter(curved.get, curved), key=lambda unit: -curved[unit]):
        print(f"  {unit:6}{UNIT_TITLES[unit]:22}{curved[unit]:5.2f}")
    print("\nShapes by visibility (Carrigan et al.), from 1.4 for no change to 9")
    for name, rating in visibility.items():
        print(f"  {rating:4.1f}  {name}")


def _print_findings(character: Character) -> None:
    print("\nBones")
    for joint in JOINTS:
        print(f"  {joint:13}{character.found_bones.get(joint, '(none)') or '(supplied by EmotiCon)'}")
    if character.guessed:
        print("\nGuesses, from how each shape moves the face")
        width = max(map(len, character.guessed))
        for name, taken_for in character.guessed.items():
            own = character.own.shapes.get(name)
            verdict = "" if own is None else " (kept)" if own.as_found else " (rebound)" if own.gains else " (rejected)"
            print(f"  {name:{width}}  {taken_for}{verdict}")
