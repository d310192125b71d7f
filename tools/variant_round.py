"""python -m tools.variant_round SEED FOLDER KEY.json   A blind round of variants, which tools.blind_round scores."""

import json
from argparse import ArgumentParser
from pathlib import Path

import numpy as np

from emoticon_app import Face
from emoticon_app.emotion.circumplex import FEELINGS
from emoticon_app.facs.recipe import default_recipe
from emoticon_app.formats.native.rated_sets import load_pools
from emoticon_app.formats.rigs.names import bundled_people
from emoticon_app.offline.sampling import variant_channels
from tools.blind_round import write_task
from tools.variety_study import LEVEL, VARIETY

_OF_EACH = 4


def write_round(seed: int, folder: Path) -> dict[str, tuple[str, str]]:
    """Four ways of each emotion, on two heads. The key has each picture's emotion, then its head and way."""
    random, table, shown = np.random.default_rng(seed), default_recipe().table, []
    rigs = random.choice(list(bundled_people()), 2, replace=False).tolist()
    for emotion, pool in zip(FEELINGS, load_pools("", table), strict=False):
        assert pool
        ways = list(table.feelings[emotion].ways)
        variants = pool.assortment(VARIETY, len(ways), random)
        for turn, way in enumerate(random.permutation(len(ways))[:_OF_EACH]):
            shown.append((emotion, rigs[turn % 2], ways[way], variant_channels(emotion, variants[way])))
    folder.mkdir(parents=True)
    faces, key = {rig: Face(rig) for rig in rigs}, dict[str, tuple[str, str]]()
    for number, place in enumerate(random.permutation(len(shown)), 1):
        emotion, rig, way, worn = shown[place]
        faces[rig].reset().set({emotion: LEVEL, "variety": VARIETY}, worn).picture().save(folder / f"{number:02}.png")
        key[f"{number:02}"] = emotion, f"{rig} ({way})"
    for face in faces.values():
        face.close()
    write_task(key, folder)
    return key


if __name__ == "__main__":
    parser = ArgumentParser(usage=__doc__)
    for name, kind in (("seed", int), ("folder", Path), ("key", Path)):
        parser.add_argument(name, type=kind)
    given = parser.parse_args()
    if given.folder.exists() or given.key.resolve().is_relative_to(given.folder.resolve()):
        parser.error("the folder must be new, and the key outside it")
    given.key.write_text(json.dumps(write_round(given.seed, given.folder), indent=1), "utf-8")
