"""Lip sync, the partner and PVL, on generated material."""

import itertools
import tempfile
import time
from pathlib import Path

import numpy as np

from emoticon_app.channels.names import EMOTIONS
from emoticon_app.facs.recipe import default_recipe
from emoticon_app.facs.visibility import unit_visibility
from emoticon_app.formats.audio import read_sound
from emoticon_app.formats.character import open_character
from emoticon_app.formats.rated_sets import load_pools
from emoticon_app.offline.duets import duet_of
from emoticon_app.offline.lip_sync import speech_layer
from emoticon_app.partner.learning import learn
from emoticon_app.partner.network import NetworkReaction
from emoticon_app.variety.pvl import Points
from tools.espeak import speak
from tools.lip_checks import closures, timing_errors
from tools.performances import duet
from tools.ratings import RULES, judged, variant_pose

_TEXT = "My brother bought a map of the moon, and we looked at it all evening while the rain kept falling. " * 11
_FACES, _LEVELS = 48, (1, 0.7)


def speech(rig: str | None) -> dict[str, float]:
    figures = {}
    with tempfile.TemporaryDirectory() as name:
        sound = read_sound(speak(_TEXT, (folder := Path(name)) / "a.wav"))
        for method, text, english in (("text", _TEXT, True), ("phonemes", None, True), ("sound_alone", None, False)):
            began = time.perf_counter()
            speech_layer(sound, text, english=english)
            figures[f"{method}_s_a_minute"] = (time.perf_counter() - began) * 7200 / sound.length
            figures[f"{method}_worst_timing_ms"] = (
                1000 * np.abs(timing_errors(folder, with_text=bool(text), english=english)).max()
            )
        return figures | {
            f"lips_meet_at_joy_{joy}": float(np.mean(closures(folder, open_character(rig), joy))) for joy in (0, 1)
        }


def partner(rig: str | None) -> dict[str, float]:
    figures = {}
    for name, related in (("related", True), ("unrelated", False)):
        duets, began = (
            [duet_of(duet(default_recipe(), 300, seed, related=related)) for seed in range(10, 14)],
            time.perf_counter(),
        )
        network, verdict = learn(duets)
        figures[f"{name}_training_s"] = time.perf_counter() - began
        figures |= {f"{name}_{key}": getattr(verdict, key) for key in ("error", "error_of_mean", "error_of_mirror")}
    reaction, began = NetworkReaction(network), time.perf_counter()
    for row in duets[0][0]:
        reaction.advance(row)
    return figures | {"reaction_ms_a_tick": 1000 * (time.perf_counter() - began) / len(duets[0][0])}


def variety(rig: str | None) -> dict[str, float]:
    """At variety 0.5, beside uniform jitter about the table's face that is scaled to the same visible spread."""
    figures, random = {}, np.random.default_rng(2024)

    def spread(emotion: str, points: Points) -> float:
        seen = np.array([unit_visibility(variant_pose(emotion, 1, point).units) for point in points])
        return float(np.sqrt(seen.var(axis=0).mean(axis=1).sum()))

    for emotion, pool in zip(EMOTIONS, load_pools("", default_recipe().table), strict=True):
        if pool and emotion not in RULES:
            drawn, jitter = (
                random.permutation(pool.accepted(0.5))[:_FACES].astype(float),
                random.uniform(-1, 1, (_FACES, 5)),
            )
            figures[f"{emotion}_spread"] = wanted = spread(emotion, drawn)
            scale = min(np.linspace(0.3, 1, 29), key=lambda each: abs(spread(emotion, each * jitter) - wanted))
            figures[f"{emotion}_jitter_spread"] = spread(emotion, scale * jitter)
            for level, (name, points) in itertools.product(_LEVELS, (("pvl", drawn), ("jitter", scale * jitter))):
                seen = judged([variant_pose(emotion, level, point) for point in points], 512)
                named = [max(each, key=each.__getitem__) == emotion for each in seen]
                figures[f"{emotion}_{name}_named_at_{level}"] = float(np.mean(named))
    return figures
