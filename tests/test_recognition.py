"""An independent recogniser names the faces. It is a model's judgement, and a floor: the eye has the last word."""

import json
import subprocess

import pytest

from emoticon_app.formats.rigs.character import open_character
from emoticon_app.formats.rigs.names import bundled_people
from emoticon_app.render.headless import Studio
from tests.support.faces import figure

SIX = ("joy", "sadness", "anger", "fear", "disgust", "surprise")
ROUNDS = [(1, ("neutral", *SIX), 21), (0.5, SIX, 16)]


def judged(shared, paths):
    result = subprocess.run(["bash", shared / "tools/judge", *paths], capture_output=True, text=True, check=True)
    return [json.loads(line).get("top") for line in result.stdout.splitlines()]


@pytest.fixture(scope="module")
def seen(shared, opengl, recipe, tmp_path_factory):
    """By character, level and emotion."""
    folder, paths = tmp_path_factory.mktemp("faces"), {}
    for character in map(open_character, bundled_people()):
        with Studio([character.rig], (512, 512)) as studio:
            for level, emotion in ((level, each) for level, emotions, _ in ROUNDS for each in emotions):
                path = paths[character.name, level, emotion] = folder / f"{character.name}-{level}-{emotion}.png"
                face = figure(character, recipe, {} if emotion == "neutral" else {emotion: level})
                studio.picture([face]).save(path, compress_level=1)
    return dict(zip(paths, judged(shared, paths.values()), strict=True))


@pytest.mark.parametrize(("level", "emotions", "least"), ROUNDS)
def test_the_judge_names_the_bundled_heads(seen, level, emotions, least):
    named = {(name, meant): seen[name, level, meant] for name in bundled_people() for meant in emotions}
    wrong = {(name, meant): each for (name, meant), each in named.items() if each != meant}
    assert len(named) - len(wrong) >= least, wrong
