import pytest

from emoticon_app.inputs.learn import Learning
from emoticon_app.inputs.signals import Signal


def cc(number, *values):
    return [Signal("cc", 2, number, value) for value in values]


def halves(order):
    return [
        Signal("cc", 2, number, divmod(value, 128)[number > 31]) for value in range(0, 9000, 171) for number in order
    ]


def learned(signals, target="joy", heard=None):
    learning = Learning(target, 10, heard or {})
    for signal in signals:
        learning.hear("it", signal, 10.1)
    assert learning.result(10.2) is None
    return (found := learning.result(11)) and found[1]


@pytest.mark.parametrize(
    ("signals", "expected"),
    [
        (cc(9, 3, 4, 3) + cc(7, *range(20, 90)), ("cc", 7, "fader")),
        (cc(0, *range(90)) + cc(32, 127, 0), ("cc", 0, "fader")),
        (halves((7, 39)), ("cc14", 7, "fader")),
        (halves((39, 7)), ("cc14-low-first", 7, "fader")),
        (
            [Signal("note", 2, 104, 127), *(Signal("bend", 2, 0, value) for value in range(0, 9000, 300))],
            ("bend", 0, "fader"),
        ),
        ([Signal("note", 2, 36, 90), Signal("pressure", 2, -1, 99), Signal("note", 2, 36, 0)], ("note", 36, "key")),
        (cc(7, 1, 1, 2, 1, 1, 127, 127, 126), ("cc", 7, "twos-complement")),
        (cc(7, 65, 65, 66, 65, 63, 63, 63), ("cc", 7, "offset")),
        (cc(7, 1, 1, 2, 1, 1, 65, 65, 66), ("cc", 7, "sign-magnitude")),
        (cc(7, 127, 0), ("cc", 7, "key")),
    ],
)
def test_the_control_that_moved_most_and_its_kind(signals, expected):
    binding = learned(signals)
    assert (binding.message, binding.number, binding.acts_as, binding.channel) == (*expected, 2)


def test_a_message_that_keeps_repeating_is_not_a_gesture():
    assert learned(cc(7, *[1] * 50), heard={("it", "cc", 2, 7): (1, 9.9)}) is None
    assert Learning("joy", 0, {}).timed_out(60)
