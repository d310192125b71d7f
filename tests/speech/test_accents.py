from dataclasses import replace

import numpy as np
import pytest
from scipy.signal import find_peaks

from emoticon_app.channels.names import ACCENTS
from emoticon_app.channels.ticks import SAMPLE_RATE, TICK_RATE
from emoticon_app.facs.pose import UNIT_INDEX
from emoticon_app.formats.media.audio import read_sound, sound_of
from emoticon_app.offline.lip_sync import accent_layer
from emoticon_app.performance.evaluate import evaluate
from emoticon_app.takes.mix import mix, sample
from tools.accent_checks import accent_figures
from tools.espeak import speak
from tools.lip_checks import PHRASES, overheard, spoken_apart
from tools.real_lips import clips_in

BOTH = pytest.mark.parametrize("accents_for", [accent_layer, overheard])
STORY = (
    "My brother bought a map of the moon, and we looked at it all evening. Nobody believed him! Why would they? "
    "The rain kept falling on the roof, the lamp went out, and then somebody knocked at the kitchen door. "
)


def curves_of(layer):
    return sample([layer], np.arange(layer.length), ACCENTS)


def sound_from(samples):
    return sound_of("made", [np.asarray(samples, np.int16)[:, None]])


def syllable(hertz, size):
    times = np.arange(SAMPLE_RATE // 4) / SAMPLE_RATE
    buzz = sum(np.sin(2 * np.pi * hertz * n * times) / n for n in range(1, 12))
    return size * buzz * np.sin(4 * np.pi * times) ** 2


@pytest.fixture(scope="module")
def phrases(espeak, tmp_path_factory):
    return spoken_apart(PHRASES, tmp_path_factory.mktemp("phrases"), 2.6)


@BOTH
def test_silence_is_exactly_still_and_each_phrase_is_marked(phrases, accents_for):
    sound, spans = phrases
    curves = curves_of(accents_for(sound))
    times = np.arange(len(curves)) / TICK_RATE
    near = [(times > start - 0.5) & (times < end + 0.55) for start, end in spans]
    assert not curves[~np.any(near, axis=0)].any()
    assert all(np.abs(curves[each, ACCENTS.index("accent.pitch")]).max() > 0.04 for each in near)


@BOTH
def test_blinks_fall_at_the_ends_of_phrases(phrases, accents_for):
    sound, spans = phrases
    blinks = find_peaks(accents_for(sound).samples("accent.blink"), 0.85)[0] / TICK_RATE
    assert blinks - np.array(spans)[:, 1] == pytest.approx([0.15] * 4, abs=0.2)


def test_a_breath_is_drawn_before_each_phrase_and_the_mouth_is_left_alone(phrases, recipe):
    sound, spans = phrases
    layer = accent_layer(sound)
    assert find_peaks(layer.samples("accent.breath"), 0.3)[0] / TICK_RATE == pytest.approx(
        np.array(spans)[:, 0], abs=0.1
    )
    units = evaluate(mix([layer], np.arange(layer.length))[:, 0], recipe).units
    assert {unit for unit, row in UNIT_INDEX.items() if units[:, row].any()} == {"au1", "au2", "au43"}


@BOTH
@pytest.mark.parametrize("stressed", [(150, 4000), (120, 8000)], ids=["higher", "louder"])
def test_the_stressed_syllables_are_the_ones_marked_and_not_all_of_them(accents_for, stressed):
    random = np.random.default_rng(0)
    plain = [syllable(random.uniform(116, 124), random.uniform(3600, 4400)) for _ in range(90)]
    sound = sound_from(np.concatenate([syllable(*stressed) if n % 3 == 1 else each for n, each in enumerate(plain)]))
    layer = accents_for(sound)
    for curve in (-layer.samples("accent.pitch"), layer.samples("accent.brows")):
        after = (find_peaks(curve, 0.07, prominence=0.07)[0] / TICK_RATE - 0.375 + 0.15) % 0.75 - 0.15
        usual = np.median(after)
        assert 6 < len(after) < 28 and -0.1 < usual < 0.3 and np.mean(np.abs(after - usual) < 0.1) > 0.75


@BOTH
def test_rates_and_sizes_are_near_those_of_real_speakers(espeak, tmp_path, accents_for):
    figures = accent_figures(accents_for(read_sound(speak(STORY * 2, tmp_path / "a.wav", speed=165))))
    real = {"dips_a_minute": 46, "dip_degrees": 4.7, "raises_a_minute": 28, "raise_height": 0.36}
    assert {name: figures[name] for name in real} == pytest.approx(real, rel=0.35)
    assert figures["head_degrees_a_second"] > 6 and 8 < figures["blinks_a_minute"] < 20


@BOTH
def test_every_real_talker_gets_an_accent(shared, accents_for):
    for clip in clips_in(shared / "data/video"):
        assert np.abs(accents_for(clip.sound).samples("accent.pitch")).max() > 0.06


def test_a_seed_repeats_them_and_another_varies_them(phrases):
    first, again, other = (curves_of(accent_layer(phrases[0], seed=seed)) for seed in (1, 1, 2))
    assert (first == again).all() and np.abs(first - other).max() > 0.1


@BOTH
@pytest.mark.parametrize("size", [0, 30, 3000])
def test_neither_silence_nor_noise_is_speech(accents_for, size):
    assert not curves_of(accents_for(sound_from(np.random.default_rng(0).normal(0, size, 3 * SAMPLE_RATE)))).any()


@pytest.mark.parametrize("ticks", [1, 2, 20, 40, 130])
def test_a_sound_cut_off_anywhere_begins_and_ends_at_rest(ticks):
    sound = replace(sound_from(np.tile(syllable(120, 6000), 5)), length=ticks)
    curves = curves_of(accent_layer(sound))
    assert len(curves) == ticks and not curves[[0, -1]].any() and np.abs(np.diff(curves, axis=0)).max(initial=0) < 0.2
