import numpy as np
import pytest

from emoticon_app.takes.blinks import blinks_in, lifted
from emoticon_app.takes.clips import with_clip
from emoticon_app.takes.mix import sample
from emoticon_app.takes.take import Take, layer_of_curves

TICKS = np.arange(3000)


def blink_at(tick):
    return 0.7 * np.maximum(1 - np.abs(TICKS - tick) / 14, 0)


def lids(take, *channels):
    return sample(take.audible, TICKS, channels).sum(axis=1)


@pytest.fixture(params=["blink", "life.blink", "accent.blink", "au43"])
def channel(request):
    return request.param


def test_blinks_are_found_and_lids_that_stay_shut_are_not(recipe, channel):
    curve = blink_at(300) + blink_at(2400) + ((TICKS > 900) & (TICKS < 1300))
    found = blinks_in(Take((layer_of_curves({channel: curve}),), recipe), 0, 3000)
    assert [each.peak for each in found] == [300, 2400]


def test_a_blink_comes_out_of_heavy_lids_whole_and_goes_in_elsewhere(recipe, channel):
    take = Take((layer_of_curves({channel: 0.2 + blink_at(300) + blink_at(600)}),), recipe)
    without, clip = lifted(take, blinks_in(take, 0, 400)[0])
    assert lids(without, channel) == pytest.approx(0.2 + blink_at(600), abs=1e-5)
    moved = with_clip(without, clip, clip.start + 100)
    assert lids(moved, *{channel, "blink"}) == pytest.approx(0.2 + blink_at(400) + blink_at(600), abs=1e-5)
