import numpy as np
import pytest

import emoticon_app
from emoticon_app import EmoticonError, Face


def test_the_public_names():
    assert emoticon_app.__all__ == ["EmoticonError", "Face"]


def test_a_few_lines_give_weights_and_a_picture(opengl):
    with Face("mei") as face:
        neutral = np.asarray(face.picture(96, 64), int)
        assert face.set("rage", {"au2.left": 0.2}, joy=0.1).name() == "rage" and face.weights()["browDownLeft"] > 0.9
        assert neutral.shape == (64, 96, 3) and np.abs(np.asarray(face.picture(96, 64)) - neutral).max() > 50
        with pytest.raises(EmoticonError, match="outside its range"):
            face.set(fear=0.5, joy=2)
        assert "fear" not in face.channels() and face.reset().action_units() == {}
