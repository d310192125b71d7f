"""Plays a Standard MIDI File through a controller profile, as if the device were plugged in."""

import logging
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from emoticon_app.channels.events import Event
from emoticon_app.channels.names import EMOTIONS
from emoticon_app.channels.ticks import MOST_HOURS, MOST_TICKS, TICK_RATE, to_ticks
from emoticon_app.errors import EmoticonError, suggestion
from emoticon_app.facs.recipe import Recipe
from emoticon_app.files import check_size
from emoticon_app.formats.curves.standard_midi import read_score
from emoticon_app.gestures.table import load_gestures
from emoticon_app.inputs.controller import Controller
from emoticon_app.inputs.controls import Controls
from emoticon_app.inputs.profiles import FALLBACK_PROFILE, Profile, choose_profile, load_profiles
from emoticon_app.inputs.signals import Signal, signal_of
from emoticon_app.offline.frames import Progress
from emoticon_app.performance.hands import Hands
from emoticon_app.performance.live_gestures import LiveGestures
from emoticon_app.takes.chunks import Chunk, ChunkMaker, joined
from emoticon_app.takes.clips import MOST_CLIPS
from emoticon_app.takes.take import Layer

log = logging.getLogger(__name__)

_MOST_BYTES = 32 << 20
_LONGEST_TAIL = 2 * TICK_RATE


def play_midi_file(path: Path, profile_name: str | None, recipe: Recipe, progress: Progress) -> Layer:
    check_size(path, _MOST_BYTES)
    script, names, length = _read(path)
    profiles = {name: each for name, each in load_profiles().items() if not each.for_gamepad}
    if profile_name and profile_name.lower() not in profiles:
        raise EmoticonError(f"no profile is called {profile_name!r}{suggestion(profile_name, profiles)}")
    chosen = profile_name.lower() if profile_name else _fitting_profile(script, names, profiles)
    layer = joined(list(_played(script, length, profiles[chosen], recipe, progress)))
    if len(layer.clips) > MOST_CLIPS:
        raise EmoticonError(f"it plays more than the limit of {MOST_CLIPS} gestures")
    if not (layer.curves or layer.clips):
        raise EmoticonError(f"it plays nothing through the profile {chosen}; choose one of {', '.join(profiles)}")
    return layer


def _read(path: Path) -> tuple[list[tuple[int, Signal]], str, int]:
    score = read_score(path.read_bytes())
    if score.seconds * TICK_RATE >= MOST_TICKS - _LONGEST_TAIL:
        raise EmoticonError(f"it is longer than the limit of {MOST_HOURS} hours")
    signals = ((seconds, signal_of(message)) for seconds, message in score.messages)
    script = [(to_ticks(seconds), signal) for seconds, signal in signals if signal]
    return script, " ".join(["", *score.names]), to_ticks(score.seconds) + 1


def _fitting_profile(script: list[tuple[int, Signal]], names: str, profiles: dict[str, Profile]) -> str:
    """By a track's name; failing that, the profile through which most of it plays emotions."""
    if (named := choose_profile(names, profiles)) != FALLBACK_PROFILE:
        return named
    controls = {signal._replace(value=0) for _, signal in script}

    def fit(name: str) -> tuple[int, bool]:
        controller = Controller(name, profiles[name], Controls(), lambda _: None)
        played = filter(None, map(controller.receive, controls))
        return sum(binding.target in EMOTIONS for binding in played), name in (FALLBACK_PROFILE, "nanokontrol2")

    best = max(profiles, key=fit)
    log.warning("the MIDI file names no device, so it is played through the profile %s", best)
    return best


def _played(
    script: list[tuple[int, Signal]], length: int, profile: Profile, recipe: Recipe, progress: Progress
) -> Iterator[Chunk]:
    events: list[Event] = []
    controller, hands = (
        Controller("file", profile, Controls(takeover=False), events.append),
        Hands(recipe.table, seed=0),
    )
    rows, gestures = ChunkMaker(), LiveGestures(seed=0)
    gestures.use(load_gestures())
    waiting, before = script[::-1], hands.layout.rest
    for tick in range(length + _LONGEST_TAIL):
        while waiting and waiting[-1][0] <= tick:
            controller.receive(waiting.pop()[1])
        hands.include(gestures.hear(events, before, recipe) if events else ())
        row = hands.step(events)
        gestures.over(row, hands.layout, moves_on=True)
        events.clear()
        # The take goes on past the file's end until the last release has faded.
        if tick >= length + 2 and np.array_equal(row, before) and not gestures:
            break
        if len(rows) == TICK_RATE:
            yield rows.chunk()
            progress(min(tick / length, 1))
        rows.add(before := row, hands.layout, gestures.sounded)
    yield rows.chunk()
