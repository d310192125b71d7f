"""When a rig gets guesses, which of them stand, and how they reach its mapping."""

from collections.abc import Mapping, Sequence

import numpy as np

from emoticon_app.channels.names import ARKIT_SHAPES, EMOTIONS, SIDES
from emoticon_app.rig.guessing.doses import HALF, SCREWED_SHUT
from emoticon_app.rig.guessing.feelings import FEELING_OF
from emoticon_app.rig.guessing.naming import guess_names
from emoticon_app.rig.guessing.parts import PART_OF
from emoticon_app.rig.guessing.sketches import references
from emoticon_app.rig.mapping import TELLING_UNITS, OwnMapping, RigMapping, map_shapes
from emoticon_app.rig.naming.controls import CONTROL_INDEX, CONTROLS, place_of, rows_of
from emoticon_app.rig.naming.helper_shapes import find_helper_shapes
from emoticon_app.rig.naming.presets import Preset
from emoticon_app.rig.naming.shape_names import ShapeTable, spellings
from emoticon_app.rig.structure.model import Rig

_TELLING_ROWS = [CONTROL_INDEX[unit] for unit in TELLING_UNITS]
_ALIVE = 0.4  # the mean likeness of those units, or of the whole emotions
_NAMED = 0.75  # a control with this likeness is not missing
_MAIN_GAIN = 0.45


def guesses_for(rig: Rig, named: RigMapping, table: ShapeTable, presets: Sequence[Preset]) -> dict[str, str]:
    """Nothing unless the mapping by names alone leaves the face mostly dead, and then only what fills a gap."""
    names = rig.shape_names
    if max(named.likeness[_TELLING_ROWS].mean(), named.likeness[rows_of(EMOTIONS)].mean()) >= _ALIVE:
        return {}
    if not (unknown := _unknown(named, table)):
        return {}
    guessed, settled = guess_names(rig, unknown), named.likeness >= _NAMED
    while guessed:
        gains = map_shapes(names, table, presets=with_guesses(presets, names, guessed, OwnMapping())).gains
        intruding = {names[place] for place in np.flatnonzero(gains[settled].any(axis=(0, 1)))} & guessed.keys()
        if not intruding:
            driven = {names[place] for place in np.flatnonzero(gains.any(axis=(0, 1)))}
            return {name: guessed[name] for name in names if name in guessed and name in driven}
        guessed = {name: guess for name, guess in guessed.items() if name not in intruding}
    return {}


def with_guesses(
    presets: Sequence[Preset], names: Sequence[str], guessed: Mapping[str, str], own: OwnMapping
) -> tuple[Preset, ...]:
    """For `map_shapes`: each guess is an expression of that name, so the shapes keep their own."""
    if not guessed:
        return tuple(presets)
    helpers = {names[each.shape] for kind in find_helper_shapes(names) for each in kind}
    others = [Preset(name, {name: 1}) for name in names if name not in guessed and name not in helpers]
    taken = _made_by_hand(own, guessed)
    mixes: dict[str, dict[str, float]] = {}
    for name, guess in guessed.items():
        mixes.setdefault(guess.removeprefix(HALF), {})[name] = 0.5 if guess.startswith(HALF) else 1
    # An overruled guess stays, empty, since the tables find the other side only as one of a pair.
    return (*(presets or others), *(Preset(guess, {} if _job(guess) & taken else mix) for guess, mix in mixes.items()))


def _unknown(named: RigMapping, table: ShapeTable) -> set[str]:
    patterns = {pattern for ways in table.controls.values() for way in ways for pattern in way.shapes | way.also}
    known = {name for pattern in (*patterns, *ARKIT_SHAPES) for side in SIDES for name in spellings(pattern, side)}
    helpers = {each.shape for each in named.in_betweens} | {each.shape for each in named.correctives}
    idle = [named.names[place] for place in np.flatnonzero(~named.gains.any(axis=(0, 1))) if place not in helpers]
    return {name for name in idle if table.plain(name) not in known}


def _made_by_hand(own: OwnMapping, guessed: Mapping[str, str]) -> set[tuple[str, str]]:
    """The controls and sides that the user has given to other shapes. A guess on top would make them twice."""
    gains = np.zeros((len(CONTROLS), len(SIDES)))
    for name in own.shapes.keys() - guessed.keys():
        for control, gain in own.shapes[name].gains.items():
            row, sides = place_of(control)
            gains[row] += gain * sides
    return {(CONTROLS[row], SIDES[side]) for row, side in np.argwhere(gains >= _MAIN_GAIN)}


def _job(guess: str) -> set[tuple[str, str]]:
    guess = guess.replace(SCREWED_SHUT, "cheekSquint")
    jobs = [(each.control, each.side) for each in references() if each.name == guess]
    jobs += [(control, "both") for control, name in FEELING_OF.items() if name == PART_OF.get(guess, guess)]
    return {(control, each) for control, side in jobs for each in SIDES if side in (each, "both")}
