"""Plays a Standard MIDI File through a controller profile, as if the device were plugged in."""

import logging
from collections.abc import Iterator
from pathlib import Path

import mido
import numpy as np

from emoticon_app.channels.events import Event
from emoticon_app.channels.names import EMOTIONS, REST, Floats
from emoticon_app.channels.ticks import MOST_HOURS, MOST_TICKS, TICK_RATE, to_ticks
from emoticon_app.errors import EmoticonError, suggestion
from emoticon_app.facs.recipe import Recipe
from emoticon_app.files import check_size
from emoticon_app.inputs.controller import Controller
from emoticon_app.inputs.controls import Controls
from emoticon_app.inputs.profiles import FALLBACK_PROFILE, Profile, choose_profile, load_profiles
from emoticon_app.inputs.signals import Signal, signal_of
from emoticon_app.offline.frames import Progress
from emoticon_app.performance.hands import Hands
from emoticon_app.takes.stretch import Stretch, joined, stretch_of_rows

log = logging.getLogger(__name__)

_MOST_BYTES = 32 << 20
_LONGEST_TAIL = 2 * TICK_RATE


def play_midi_file(path: Path, profile_name: str | None, recipe: Recipe, progress: Progress) -> dict[str, Floats]:
    check_size(path, _MOST_BYTES)
    script, names, length = _read(path)
    profiles = load_profiles()
    if profile_name and profile_name.lower() not in profiles:
        raise EmoticonError(f"no profile is called {profile_name!r}{suggestion(profile_name, profiles)}")
    chosen = profile_name.lower() if profile_name else _fitting_profile(script, names, profiles)
    curves = dict(joined(list(_played(script, length, profiles[chosen], recipe, progress))).curves)
    if not curves:
        raise EmoticonError(f"it plays nothing through the profile {chosen}; choose one of {', '.join(profiles)}")
    return curves


def _read(path: Path) -> tuple[list[tuple[int, Signal]], str, int]:
    script, names, seconds = [], "", 0.0
    with path.open("rb") as file:
        try:
            messages = list(mido.MidiFile(file=file, clip=True))
        except Exception as error:  # mido raises whatever its parser trips over
            raise EmoticonError(f"damaged, or not a MIDI file of type 0 or 1 ({error or 'cut short'})") from error
    for message in messages:
        if not 0 <= (seconds := seconds + message.time) * TICK_RATE < MOST_TICKS - _LONGEST_TAIL:
            raise EmoticonError(f"it is longer than the limit of {MOST_HOURS} hours, or is timed in SMPTE frames")
        names += " " + message.name if hasattr(message, "name") else ""
        if signal := signal_of(message):
            script.append((to_ticks(seconds), signal))
    return script, names, to_ticks(seconds) + 1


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
) -> Iterator[Stretch]:
    events: list[Event] = []
    controller, hands = (
        Controller("file", profile, Controls(takeover=False), events.append),
        Hands(recipe.table, seed=0),
    )
    rows: list[Floats] = []
    waiting, before = script[::-1], REST
    for tick in range(length + _LONGEST_TAIL):
        while waiting and waiting[-1][0] <= tick:
            controller.receive(waiting.pop()[1])
        row = hands.step(events)
        events.clear()
        # The take goes on past the file's end until the last release has faded.
        if tick >= length + 2 and np.array_equal(row, before):
            break
        if len(rows) == TICK_RATE:
            yield stretch_of_rows(np.stack(rows))
            rows.clear()
            progress(min(tick / length, 1))
        rows.append(before := row)
    yield stretch_of_rows(np.stack(rows))
