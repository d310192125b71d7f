"""python -m tools.gallery   Draws the faces in docs/pictures: emotions by level, the dyads, and the cast."""

from collections.abc import Mapping, Sequence

from PIL import Image, ImageDraw, ImageFont

from emoticon_app.channels.names import row_of
from emoticon_app.emotion.plutchik import DYADS, INTENSITY_NAMES, WORDS
from emoticon_app.facs.recipe import default_recipe
from emoticon_app.files import bundled
from emoticon_app.formats.character import bundled_rigs, open_character
from emoticon_app.performance.evaluate import evaluate
from emoticon_app.render.headless import Studio
from emoticon_app.rig.retarget import retarget

_WIDTH, _HEIGHT, _COLUMNS = 220, 280, 8


def faces(rig: str, mixes: Mapping[str, Mapping[str, float]]) -> list[Image.Image]:
    character, recipe, pictures = open_character(rig), default_recipe(), []
    with Studio(character.rig, (2 * _WIDTH, 2 * _HEIGHT)) as studio:
        studio.camera = studio.camera.zoomed(1.18)
        for caption, mix in mixes.items():
            picture = studio.picture(retarget(evaluate(row_of(mix), recipe), character.mapping)).reduce(2)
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


def main() -> None:
    by_level = {word: WORDS[word] for level in zip(*INTENSITY_NAMES.values(), strict=True) for word in level}
    write_sheet("levels", faces("ada", by_level))
    write_sheet("dyads", faces("mei", {word: WORDS[word] for word in list(DYADS)[:24]}))
    at_full = {emotion: {emotion: 1.0} for emotion in INTENSITY_NAMES}
    write_sheet("cast", [face for rig in bundled_rigs() for face in faces(rig, at_full)])


if __name__ == "__main__":
    main()
