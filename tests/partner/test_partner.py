import json

import numpy as np
import pytest

from emoticon_app.channels.events import Action, SetDesk
from emoticon_app.errors import EmoticonError
from emoticon_app.files import bundled
from emoticon_app.formats.native.partner_model import read_model
from emoticon_app.formats.native.take_file import write_take
from emoticon_app.inputs.controls import Controls
from emoticon_app.live.setup import Setup, called_for_by
from emoticon_app.live.show import Show
from emoticon_app.offline.duets import duet_of
from emoticon_app.partner.learning import learn
from emoticon_app.partner.network import NetworkReaction
from tests.support.commands import in_blender, succeed_here, validate_gltf
from tests.support.engine import run
from tests.support.midi import bench
from tests.support.rows import at
from tools.jack import SimulatedDevice
from tools.performances import duet


@pytest.fixture(scope="module")
def learned(recipe, tmp_path_factory):
    folder = tmp_path_factory.mktemp("duets")
    for seed in range(2):
        write_take(duet(recipe, 300, seed), folder / f"{seed}.emotake")
    return json.loads(
        succeed_here("partner", *sorted(folder.iterdir()), "-o", folder / "model", "--json")
    ), folder / "model"


def test_reactions_that_need_memory_are_learned(learned):
    report, _ = learned
    assert report["learned"] and report["error"] <= min(report["error_of_mean"], report["error_of_mirror"]) / 2


def test_unrelated_or_short_duets_say_so(recipe):
    assert "learned nothing" in str(learn([duet_of(duet(recipe, 240, 5, related=False))])[1])
    with pytest.raises(EmoticonError, match="too little material: 20 s"):
        learn([duet_of(duet(recipe, 20, 0))])


def test_on_stage_it_fears_only_sustained_anger_and_is_recorded_as_a_layer(learned, engine, takes):
    engine.use(Setup(**called_for_by(Show(partner={"reacts": "model", "model": str(learned[1])}))))
    script = {0: [Action("record"), SetDesk("anger", 0.9)], 80: [SetDesk("anger", 0)], 900: [SetDesk("anger", 0.9)]}
    rows = run(
        engine,
        script | {1900: [SetDesk("anger", 0)], 2200: [SetDesk("partner.trust", 1)], 2260: [Action("stop")]},
        2261,
    )
    assert (
        rows[:900][at("partner.fear")].max() < 0.2
        and rows[1900][at("partner.fear")] > 0.7
        and rows[2200][at("partner.fear")] > 0.4
    )
    layer = takes.entries[0].take.layers[1]
    assert (
        np.array_equal(layer.samples("partner.fear"), rows[:2260][at("partner.fear")])
        and layer.samples("partner.trust")[-1] == 1
    )


def test_arbitrary_input_stays_in_range_and_dies_away_without_oscillation(learned):
    reaction, random = NetworkReaction(read_model(learned[1])), np.random.default_rng(0)
    inputs = np.repeat(
        random.integers(0, 2, (7200, 8)) * random.random((7200, 1)), random.integers(1, 120, 7200), axis=0
    )
    made = np.array([reaction.advance(row) for row in inputs[:108_000].astype(np.float32)])
    assert 0 <= made.min() <= made.max() <= 1 and np.abs(np.diff(made, axis=0)).max() < 0.1
    held = np.array([reaction.advance(np.full(8, 0.5, np.float32)) for _ in range(14_400)])
    assert np.ptp(held[-1200:], axis=0).max() < 1e-3
    assert (np.abs(np.diff(held, axis=0)).sum(axis=0) <= 3 * np.ptp(held, axis=0) + 1e-3).all()


def test_a_rule_has_its_delay_and_strength(engine):
    engine.use(Setup(**called_for_by(Show(partner={"reacts": "oppose", "delay": 1, "strength": 0.5}))))
    fear = run(engine, {0: [SetDesk("anger", 1)]}, 480)[at("partner.fear")]
    assert not fear[:120].any() and fear[-1] == pytest.approx(0.5, abs=0.01)


def test_one_mixer_switches_with_soft_takeover_while_another_stays_with_the_partner(jack):
    show = Show(partner={}, controls=Controls().with_device("MIDI Mix:MIDI 1", plays="partner"))
    with (
        SimulatedDevice("nanoKONTROL2") as mixer,
        SimulatedDevice("MIDI Mix") as other,
        bench(**called_for_by(show)) as playing,
    ):
        mixer.send([0xB0, 0, 127])
        other.send([0xB0, 27, 127])
        playing.reaches("joy", 1)
        playing.reaches("partner.fear", 1)
        playing.tick(Action("switch"))
        mixer.send([0xB0, 0, 100])
        playing.until(lambda: abs(playing.snapshot.ghosts[at("partner.joy")] - 100 / 127) < 1e-3)
        assert playing.value("partner.joy") == 0
        mixer.send([0xB0, 0, 0], [0xB0, 0, 64])
        playing.reaches("partner.joy", 64 / 127)
        assert (playing.value("joy"), playing.value("fear")) == (1, 0)


def test_the_demo_duet_exports_together_and_alone(shared, tmp_path):
    take, scanned = bundled("assets/duet.emotake"), shared / "data/rigs/ict-facekit.glb"
    succeed_here("export", take, "-o", tmp_path / "both.glb", "--partner", scanned, "--end", 5)
    succeed_here("export", take, "-o", tmp_path / "alone.glb", "--who", "partner", "--end", 5)
    validate_gltf(shared, tmp_path / "both.glb", tmp_path / "alone.glb")
    (both,), (alone,) = (in_blender(shared, tmp_path / name, 4) for name in ("both.glb", "alone.glb"))
    assert both["weights"]["browDownLeft"] > 0.9 and both["weights"]["mouthStretch_L"] > 0.8
    assert alone["weights"]["mouthStretchLeft"] == pytest.approx(both["weights"]["mouthStretch_L"])
