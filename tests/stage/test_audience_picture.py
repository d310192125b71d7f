from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from emoticon_app.live.ipc.snapshot import Snapshot
from emoticon_app.live.setup import Setup
from emoticon_app.live.show import Show
from emoticon_app.performance.staging.moods import MOODS
from emoticon_app.performance.staging.settings import Framing
from emoticon_app.performance.staging.state import StageState
from emoticon_app.render.headless import windowless_context
from emoticon_app.workspace.stage.audience import AudiencePicture
from emoticon_app.workspace.stage.production import Production

SIZE = (160, 90)


class Audience:
    def __init__(self):
        self.context, self.complaints = windowless_context(), []
        self.target = self.context.simple_framebuffer(SIZE)
        self.picture = AudiencePicture(Production.of(Setup()), self.complaints.append)

    def attend(self, **show):
        self.picture.use(Production.of(Setup(show=Show(**show)), "low"))
        self.picture.wait()

    def sees(self, snapshot=None, alpha=False):
        with self.context:
            self.picture.draw(self.context, self.target, snapshot or Snapshot(), alpha=alpha)
            return np.frombuffer(self.target.read(components=4), np.uint8).reshape(*SIZE[::-1], 4)[::-1].astype(int)


@pytest.fixture(scope="module")
def audience(opengl):
    yield (made := Audience())
    with made.context:
        made.picture.release()
    made.context.release()


def test_a_released_stage_keeps_its_colour_picture_and_transparency(audience, tmp_path):
    audience.attend()
    assert audience.sees()[0, 0].tolist() == [0, 0, 0, 255]
    clear = audience.sees(alpha=True)
    assert clear[0, 0].tolist() == [0, 0, 0, 0] and clear[45, 80, 3] == 255 and clear[45, 80, 0] > 60
    audience.attend(stage={"colour": "#00ff00"})
    assert audience.sees(alpha=True)[0, 0].tolist() == [0, 255, 0, 255]
    sky = Image.new("RGB", (40, 40), "red")
    sky.paste("blue", (0, 0, 40, 20))
    sky.save(tmp_path / "sky.png")
    audience.attend(stage={"image": str(tmp_path / "sky.png")})
    assert audience.sees(alpha=True)[[0, -1], 0].tolist() == [[0, 0, 255, 255], [255, 0, 0, 255]]
    audience.attend(stage={"image": str(tmp_path / "sky.png"), "transparent": True})
    assert audience.sees(alpha=True)[0, 0, 3] == 0


def staged(**state):
    return Snapshot(staging=StageState(**state))


def test_a_mood_starts_from_the_usual_look_and_each_differs_from_every_other(audience):
    audience.attend()
    usual = audience.sees()
    assert np.abs(audience.sees(staged(lights=(("studio", 0.9999), ("noir", 0.0001)))) - usual).max() <= 2
    face = audience.sees(alpha=True)[..., 3] == 255
    looks = [audience.sees(staged(lights=((mood, 1.0),)))[face, :3] for mood in MOODS]
    assert min(np.abs(one - other).mean() for one, other in combinations(looks, 2)) > 12


def test_a_shot_pans_and_zooms(audience):
    def columns(**framing):
        return np.flatnonzero(audience.sees(staged(framing=Framing(**framing)), alpha=True)[35, :, 3])

    audience.attend()
    usual = columns()
    # The face moves by 45, and the outline, which lies behind it, by a little less.
    assert 41 <= usual.mean() - columns(x=0.5).mean() <= 45
    assert len(columns(zoom=2)) == pytest.approx(2 * len(usual), rel=0.2)


def test_backdrops_crossfade_and_a_blackout_is_black_or_takes_a_bare_character_away(audience, tmp_path):
    Image.new("RGB", (4, 4), (200, 0, 0)).save(tmp_path / "red.png")
    lost = {"name": "Lost", "image": str(tmp_path / "lost.png"), "colour": "#000080"}
    backdrops = [{"name": "Red", "image": str(tmp_path / "red.png")}, lost]
    audience.attend(stage={"backdrops": backdrops}, cues=[{"name": "", "backdrop": "Dusk"}])
    assert audience.sees(staged(backdrops=(("red", 0.5), ("lost", 0.5))))[0, 0] == pytest.approx(
        [100, 0, 64, 255], abs=1
    )
    assert audience.sees(staged(backdrops=(("red", 0.5), ("plain", 0.5))), alpha=True)[0, 0, 3] in (127, 128)
    sky = audience.sees(staged(backdrops=(("dusk", 1.0),)), alpha=True)
    assert sky[0, 0, 2] > sky[0, 0, 0] and sky[60, 0, 0] > 200
    assert audience.complaints == [f"{lost['image']}: the stage cannot show this picture: it is missing"]
    assert (audience.sees(staged(backdrops=(("red", 1.0),), darkness=0.3), alpha=True)[..., 3] == 255).all()
    assert (audience.sees(staged(darkness=1.0)) == (0, 0, 0, 255)).all()
    assert not audience.sees(staged(darkness=1.0), alpha=True).any()


def test_it_shows_the_character_that_a_cue_has_put_on(audience):
    audience.attend(cues=[{"name": "", "character": "kofi"}])
    ada, kofi = audience.sees(), audience.sees(Snapshot(character="kofi"))
    assert kofi[40:50, 75:85, :3].mean() < ada[40:50, 75:85, :3].mean() - 30
    assert audience.picture.update(Snapshot()) and (audience.sees() == ada).all()
