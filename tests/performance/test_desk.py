import numpy as np
import pytest

from emoticon_app.channels.events import MoveFader
from emoticon_app.performance.desk import Desk


# A number is a move of the physical fader; a string is the same value set from the screen.
@pytest.mark.parametrize(
    ("moves", "value", "ghost"),
    [
        pytest.param([0.7], 0.7, None, id="the first move just works"),
        pytest.param([0.1, 0.9, 0.0], 0.0, None, id="once engaged it stays engaged"),
        pytest.param([0.1, "0.6"], 0.6, 0.1, id="a ghost stays where the fader is"),
        pytest.param([0.1, "0.6", 0.3], 0.6, 0.3, id="far away it is ignored"),
        pytest.param([0.1, "0.6", 0.5], 0.6, 0.5, id="a fast approach does not engage early"),
        pytest.param([0.1, "0.6", 0.59], 0.59, None, id="nearness engages"),
        pytest.param([0.1, "0.6", 0.95], 0.95, None, id="leaping across engages"),
        pytest.param([0.0, "0.0", 0.4], 0.4, None, id="a quick start from an end stop engages"),
        pytest.param(["0.6", 0.1], 0.6, 0.1, id="an unseen fader waits if the screen moved first"),
    ],
)
def test_soft_takeover(moves, value, ghost):
    desk = Desk()
    for move in moves:
        if isinstance(move, str):
            desk.set("joy", float(move))
        else:
            desk.move_fader(MoveFader("mixer 0", "joy", move))
    assert desk.advance()[0, 0] == value
    assert np.isnan(desk.ghosts[0, 0]) if ghost is None else desk.ghosts[0, 0] == ghost
