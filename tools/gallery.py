"""python -m tools.gallery [RIG...]   Draws the sheets in docs/pictures, and the icon. Further rigs join the smiles."""

import sys
from collections.abc import Mapping, Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from emoticon_app.channels.names import row_of
from emoticon_app.emotion.plutchik import DYADS, INTENSITY_NAMES, WORDS
from emoticon_app.facs.recipe import default_recipe
from emoticon_app.files import bundled
from emoticon_app.formats.character import bundled_rigs, open_character
from emoticon_app.offline.sampling import drawn_smiles, drawn_variants
from emoticon_app.performance.evaluate import evaluate
from emoticon_app.render.headless import Studio
from emoticon_app.rig.retarget import figure_of
from emoticon_app.ui.theme import COLOURS, STAGE
from emoticon_app.variety.smile import CLASSES

_WIDTH, _HEIGHT, _COLUMNS = 220, 280, 8


def faces(rig: str, mixes: Mapping[str, Mapping[str, float]]) -> list[Image.Image]:
    character, recipe, pictures = open_character(rig), default_recipe(), []
    with Studio([character.rig], (2 * _WIDTH, 2 * _HEIGHT)) as studio:
        studio.camera = studio.camera.zoomed(1.18)
        for caption, mix in mixes.items():
            picture = studio.picture([figure_of(evaluate(row_of(mix), recipe), character.mapping)]).reduce(2)
            pen = ImageDraw.Draw(picture, "RGBA")
            pen.rectangle((0, _HEIGHT - 22, _WIDTH, _HEIGHT), (0, 0, 0, 170))
            pen.text((_WIDTH / 2, _HEIGHT - 11), caption, font=ImageFont.load_default(14), anchor="mm")
            pictures.append(picture)
    return pictures


def write_sheet(name: str, pictures: Sequence[Image.Image]) -> None:
    sheet = Image.new("RGB", (_COLUMNS * _WIDTH, len(pictures) // _COLUMNS * _HEIGHT))
    for place, picture in enumerate(pictures):
        sheet.paste(picture, (place % _COLUMNS * _WIDTH, place // _COLUMNS * _HEIGHT))
    sheet.save(bundled(f"docs/pictures/{name}.jpg"), quality=86)


def smiles(rig: str) -> dict[str, dict[str, float]]:
    """The same points of facial space on every head."""
    character, random = open_character(rig), np.random.default_rng(0)
    return {
        f"{kind} {number}": units
        for kind in CLASSES
        for number, units in enumerate(drawn_smiles(character, default_recipe(), kind, 0.9, 2, random), 1)
    }


def write_icon() -> None:
    """Plutchik's flower, in the mixer's colours."""
    picture = Image.new("RGBA", (1024, 1024))
    pen = ImageDraw.Draw(picture)
    pen.rounded_rectangle((0, 0, 1023, 1023), 200, STAGE)
    for place, emotion in enumerate(INTENSITY_NAMES):
        petal = Image.new("RGBA", picture.size)
        ImageDraw.Draw(petal).ellipse((422, 70, 602, 430), COLOURS[emotion])
        picture.alpha_composite(petal.rotate(-45 * place, Image.Resampling.BICUBIC))
    picture.reduce(4).save(bundled("assets/icon.png"))


def main() -> None:
    by_level = {word: WORDS[word] for level in zip(*INTENSITY_NAMES.values(), strict=True) for word in level}
    write_sheet("levels", faces("ada", by_level))
    write_sheet("dyads", faces("mei", {word: WORDS[word] for word in list(DYADS)[:24]}))
    at_full = {emotion: {emotion: 1.0} for emotion in INTENSITY_NAMES}
    write_sheet("cast", [face for rig in bundled_rigs() for face in faces(rig, at_full)])
    random, recipe = np.random.default_rng(0), default_recipe()
    varied = [{emotion: 0.85, "variety": 0.5} for emotion in ("joy", "anger", "sadness") for _ in range(_COLUMNS)]
    drawn = {
        f"{next(iter(mix))} {place % _COLUMNS + 1}": drawn_variants(mix, "ada", recipe, random) | mix
        for place, mix in enumerate(varied)
    }
    write_sheet("variants", faces("ada", drawn))
    write_sheet("smiles", [face for rig in (*bundled_rigs(), *sys.argv[1:]) for face in faces(rig, smiles(rig))])
    write_icon()


if __name__ == "__main__":
    main()
