"""python -m tools.gallery [RIG...]   Draws the sheets in docs/pictures, and the icon. Further rigs join the smiles."""

import math
import sys
from collections.abc import Mapping, Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from emoticon_app import Take
from emoticon_app.emotion.circumplex import FEELINGS, Feeling
from emoticon_app.emotion.plutchik import DYADS, INTENSITY_NAMES, WORDS
from emoticon_app.facs.expressions import WAYS
from emoticon_app.facs.recipe import default_recipe
from emoticon_app.files import bundled
from emoticon_app.formats.native.rated_sets import load_pools
from emoticon_app.formats.rigs.character import open_character
from emoticon_app.formats.rigs.names import PUPPET, bundled_people, bundled_rigs
from emoticon_app.live.ipc.snapshot import Snapshot
from emoticon_app.live.setup import Setup
from emoticon_app.live.show import Show
from emoticon_app.offline.sampling import drawn_smiles, variant_channels
from emoticon_app.performance.cues import Cue
from emoticon_app.performance.evaluate import pose_of
from emoticon_app.performance.staging.moods import MOODS
from emoticon_app.performance.staging.state import StageState
from emoticon_app.render.headless import Studio, windowless_context
from emoticon_app.rig.retarget import rig_pose_of
from emoticon_app.ui.widgets.theme import COLOURS, STAGE
from emoticon_app.variety.smile import CLASSES
from emoticon_app.workspace.stage.audience import AudiencePicture
from emoticon_app.workspace.stage.production import Production

_WIDTH, _HEIGHT, _COLUMNS = 220, 280, 8


def faces(rig: str, mixes: Mapping[str, Mapping[str, float]], zoom: float = 1.18) -> list[Image.Image]:
    character, recipe, pictures = open_character(rig), default_recipe(), []
    with Studio([character.rig], (2 * _WIDTH, 2 * _HEIGHT)) as studio:
        studio.camera = studio.camera.zoomed(0.92 if rig == PUPPET else zoom)  # its ears need room
        for caption, mix in mixes.items():
            picture = studio.picture([rig_pose_of(pose_of(mix, recipe), character.mapping)])
            pictures.append(captioned(picture, caption))
    return pictures


def captioned(large: Image.Image, caption: str) -> Image.Image:
    picture = large.reduce(2)
    pen = ImageDraw.Draw(picture, "RGBA")
    pen.rectangle((0, _HEIGHT - 22, _WIDTH, _HEIGHT), (0, 0, 0, 170))
    pen.text((_WIDTH / 2, _HEIGHT - 11), caption, font=ImageFont.load_default(14), anchor="mm")
    return picture


def write_sheet(name: str, pictures: Sequence[Image.Image], columns: int = _COLUMNS) -> None:
    sheet = Image.new("RGB", (columns * _WIDTH, math.ceil(len(pictures) / columns) * _HEIGHT))
    for place, picture in enumerate(pictures):
        sheet.paste(picture, (place % columns * _WIDTH, place // columns * _HEIGHT))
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


def write_words() -> None:
    """From further off than the rest, to take in the head's carriage and the shoulders."""
    by_level = {word: WORDS[word] for level in zip(*INTENSITY_NAMES.values(), strict=True) for word in level}
    write_sheet("levels", faces("ada", by_level, 1))
    write_sheet("dyads", faces("mei", {word: WORDS[word] for word in DYADS}, 1), 7)


def write_variants() -> None:
    """The plain face, then one variant of each way."""
    table, random, pictures = default_recipe().table, np.random.default_rng(0), []
    rigs: dict[Feeling, str] = {"sadness": "ada", "anger": "kofi", "joy": "mei"}
    for emotion, rig in rigs.items():
        pool = load_pools(rig, table)[FEELINGS.index(emotion)]
        assert pool
        plain, ways = {emotion: 0.8, "variety": 0.6}, table.feelings[emotion].ways
        drawn = zip(ways, pool.assortment(plain["variety"], len(ways), random), strict=True)
        pictures += faces(rig, {emotion: plain} | {way: plain | variant_channels(emotion, each) for way, each in drawn})
    write_sheet("variants", pictures, 1 + WAYS)


def write_gestures() -> None:
    pictures = []
    for gesture, feeling in (("laugh", "joy"), ("laugh", "sadness"), ("double-take", "trust"), ("shrug", "trust")):
        take = Take().key(feeling, {0: 0.3 if feeling == "trust" else 0.6}).gesture(gesture, seed=1)
        mixes = {
            f"{gesture} {at:.1f} s": {name: float(take.sample(name, at)) for name in take.channels}
            for at in np.linspace(0, 0.85 * take.duration, _COLUMNS).tolist()
        }
        pictures += faces("kofi", mixes, 1)
    write_sheet("gestures", pictures)


def write_moods() -> None:
    context, pictures = windowless_context(), []
    target = context.simple_framebuffer((2 * _WIDTH, 2 * _HEIGHT))
    looks = dict(zip(MOODS, ("grey", "dusk", "stars", "plain", "curtain", "city", "dusk"), strict=True))
    cues = tuple(Cue(name=mood, backdrop=backdrop) for mood, backdrop in looks.items())
    for rig in bundled_rigs():
        audience = AudiencePicture(Production.of(Setup(show=Show(rig=rig, cues=cues)), "high"), print)
        audience.wait()
        for mood, backdrop in looks.items():
            staging = StageState(lights=((mood, 1.0),), backdrops=((backdrop, 1.0),))
            audience.draw(context, target, Snapshot(staging=staging))
            picture = Image.frombytes("RGB", target.size, target.read(), "raw", "RGB", 0, -1)
            pictures.append(captioned(picture, f"{mood}, on {backdrop}"))
        audience.release()
    context.release()
    write_sheet("moods", pictures, len(looks))


def main() -> None:
    write_moods()
    write_words()
    write_gestures()
    at_full = {emotion: {emotion: 1.0} for emotion in INTENSITY_NAMES}
    write_sheet("cast", [face for rig in bundled_rigs() for face in faces(rig, at_full)])
    write_variants()
    write_sheet("smiles", [face for rig in (*bundled_people(), *sys.argv[1:]) for face in faces(rig, smiles(rig))])
    write_icon()


if __name__ == "__main__":
    main()
