"""An independent recogniser names the faces. It is a model's judgement, and a floor: the eye has the last word."""

import json
import subprocess

import pytest

from emoticon_app.formats.character import bundled_rigs, open_character
from emoticon_app.render.headless import Studio
from tests.support.faces import figure

SIX = ("joy", "sadness", "anger", "fear", "disgust", "surprise")


def judged(shared, paths):
    result = subprocess.run(["bash", shared / "tools/judge", *paths], capture_output=True, text=True, check=True)
    return [json.loads(line).get("top") for line in result.stdout.splitlines()]


@pytest.mark.parametrize(("level", "emotions", "least"), [(1, ("neutral", *SIX), 21), (0.7, SIX, 15)])
def test_the_judge_names_the_bundled_heads(shared, opengl, recipe, tmp_path, level, emotions, least):
    meant = {}
    for character in map(open_character, bundled_rigs()):
        with Studio([character.rig], (512, 512)) as studio:
            for emotion in emotions:
                meant[path := tmp_path / f"{character.name}-{emotion}.png"] = emotion
                studio.picture([figure(character, recipe, {} if emotion == "neutral" else {emotion: level})]).save(path)
    wrong = {path.stem: seen for path, seen in zip(meant, judged(shared, meant), strict=True) if seen != meant[path]}
    assert len(meant) - len(wrong) >= least, wrong
