import pytest

from emoticon_app.errors import EmoticonError
from emoticon_app.inputs.bindings import Binding
from emoticon_app.inputs.controller import Controller
from emoticon_app.inputs.controls import Controls
from emoticon_app.inputs.keys import fit_velocities
from emoticon_app.inputs.profiles import load_profiles
from emoticon_app.inputs.signals import Signal
from emoticon_app.performance.hands import Hands
from tests.support.rows import at


@pytest.fixture
def device(recipe):
    """Makes a keyboard with these settings. Playing it returns joy and fear once they have settled."""

    def make(**settings):
        events, hands = [], Hands(recipe.table)
        controller = Controller(
            "it", load_profiles()["keyboard"], Controls().with_device("it", **settings), events.append
        )

        def play(*signals):
            for kind, number, value in signals:
                controller.receive(Signal(kind, 1, number, value))
            rows = [hands.step(events if tick == 0 else []) for tick in range(200)]
            events.clear()
            return pytest.approx(rows[-1][at("joy", "fear")].tolist(), abs=1e-4)

        return play

    return make


@pytest.mark.parametrize(("message", "order"), [("cc14", (5, 37)), ("cc14-low-first", (37, 5))])
def test_14_bits_in_either_order_reach_both_ends(device, message, order):
    play = device(bindings=[Binding(message=message, number=5, target="joy")])
    for value in (16383, 8200, 127, 0):
        halves = dict(zip((5, 37), divmod(value, 128), strict=True))
        assert play(*(("cc", number, halves[number]) for number in order)) == [value / 16383, 0]


@pytest.mark.parametrize(
    ("behaviour", "up", "down"), [("twos-complement", 3, 127), ("offset", 67, 63), ("sign-magnitude", 3, 65)]
)
def test_relative_encoders(device, behaviour, up, down):
    play = device(bindings=[Binding(message="cc", number=5, target="joy", behaviour=behaviour)])
    assert play(*[("cc", 5, up)] * 10, *[("cc", 5, down)] * 5) == [0.25, 0]


def test_range_invert_and_curve(device):
    play = device(bindings=[Binding(message="bend", target="fear", low=0.2, high=0.6, invert=True, curve=2)])
    assert (play(("bend", 0, 0)), play(("bend", 0, 8192)), play(("bend", 0, 16383))) == ([0, 0.6], [0, 0.3], [0, 0.2])


def test_the_pedal_holds_and_pressure_and_the_wheel_refine(device):
    play, half = device(), 64 / 127
    assert play(("cc", 1, 100), ("cc", 64, 127), ("note", 60, 64), ("note", 60, 0), ("note", 64, 64)) == [half, half]
    assert play(("pressure", -1, 127)) == [half, 1]
    assert play(("pressure", -1, 0), ("cc", 1, 50), ("note", 64, 0)) == [half, half / 2]
    assert play(("cc", 64, 0)) == [0, 0]


def test_the_latch_holds_each_key_until_it_is_struck_again(device):
    play = device()
    assert play(("note", 59, 90), ("note", 60, 127), ("note", 60, 0), ("note", 64, 127), ("note", 64, 0)) == [1, 1]
    assert play(("note", 60, 30), ("note", 60, 0)) == [0, 1]
    assert play(("note", 59, 90)) == [0, 0]


def test_calibration_puts_a_players_touch_on_the_three_levels(device):
    play = device(velocities=fit_velocities([18, 20, 70], [40, 41, 39], [60, 62, 59]))
    assert play(("note", 60, 20), ("note", 64, 60)) == [1 / 3, 1]
    with pytest.raises(EmoticonError, match="fixed velocity"):
        fit_velocities([100], [100], [100])
