"""Keys a pose: finds the layer that each channel's key belongs in, and the value that gives the pose in the mix."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from emoticon_app.channels.table import channel_of
from emoticon_app.takes import notes
from emoticon_app.takes.curves import INTERPOLATION, TICK, Interpolation
from emoticon_app.takes.keys import with_curve, with_keys
from emoticon_app.takes.layering import with_layer
from emoticon_app.takes.mix import sample
from emoticon_app.takes.notes import POSE_LAYER
from emoticon_app.takes.take import Layer, Take

Values = Mapping[str, float]
_CLOSE_ENOUGH, _ROUNDS = 1e-3, 4


def with_pose(take: Take, tick: float, values: Values, *, frame: float, chosen: Layer | None = None) -> Take:
    """Each channel goes into the first layer in which it can reach its value: the chosen note, a layer that has it
    keyed, the poses, a note that is there, and at last a new note."""
    left, layers = dict(values), sorted(take.audible, key=lambda each: each is chosen)[::-1]
    here = [each for each in layers if notes.is_note(each) and notes.covers(take, each, tick)]
    keyed = [each for each in layers if _is_there(each, tick) and (not each.relative or each.name == POSE_LAYER)]

    def key_into(layer: Layer, wanted: Values, *, anyhow: bool = False) -> None:
        nonlocal take
        if wanted and layer.gain:
            current = next((each for each in take.layers if each.id == layer.id), layer)
            take, reached = _solved(take, current, tick, wanted, frame, anyhow=anyhow)
            for name in reached:
                del left[name]

    if chosen and chosen in here:
        key_into(chosen, dict(left))
    for layer in (*here, *keyed):
        key_into(layer, {name: value for name, value in left.items() if name in layer.keyed})
    if poses := pose_layer(take):
        played = {name for layer in take.audible for name in layer.curves}
        key_into(poses, {name: value for name, value in left.items() if name not in played})
    for note in here:
        key_into(note, dict(left))
    key_into(notes.new_note(take, notes.around(take, tick, frame), frame), dict(left), anyhow=True)
    return take


def pose_layer(take: Take) -> Layer | None:
    """Of a take that is keyed pose to pose. One that has no performance yet gets a new one."""
    if found := [each for each in take.audible if each.name == POSE_LAYER and not each.start]:
        return found[-1]
    performed = any(channel_of(name).posed for layer in take.audible for name in layer.curves)
    return None if performed else Layer({}, 1, POSE_LAYER)


def keyed_at(take: Take, tick: float, frame: float) -> set[str]:
    """The channels that have a key on this frame."""
    return {
        name
        for layer in take.audible
        for name, curve in layer.keyed.items()
        if len(curve.between(*_frame_around(tick - layer.start, frame)))
    }


def _is_there(layer: Layer, tick: float) -> bool:
    """A key past the end of a layer that fades out would lengthen it over what follows."""
    return layer.start <= tick and (tick < layer.end or not layer.fade_out)


def _frame_around(tick: float, frame: float) -> tuple[float, float]:
    return tick - frame / 2, tick + frame / 2 - 1e-3


def _solved(
    take: Take, layer: Layer, tick: float, wanted: Values, frame: float, *, anyhow: bool
) -> tuple[Take, list[str]]:
    """By trying, since gains, fades, ranges and the layers above all come between a key and the face."""
    names, goals = list(wanted), np.array(list(wanted.values()))
    keyed, own = _with_curves_for(layer, wanted, tick, frame), np.array([tick - layer.start])
    for _ in range(_ROUNDS):
        misses = goals - sample(with_layer(take, keyed).audible, tick, names)[0]
        for name, miss in zip(names, misses.tolist(), strict=True):
            value = float(keyed.curves[name].at(own)[0]) + miss / layer.gain
            keyed = _with_key(keyed, name, tick, round(value, 6), frame)
        misses = goals - sample(with_layer(take, keyed).audible, tick, names)[0]
        if (np.abs(misses) < _CLOSE_ENOUGH).all():
            break
    reached = [name for name, miss in zip(names, misses, strict=True) if anyhow or abs(miss) < _CLOSE_ENOUGH]
    for name in set(names) - set(reached):
        keyed = with_curve(keyed, name, layer.curves.get(name))
    return with_layer(take, keyed) if reached else take, reached


def _with_curves_for(layer: Layer, wanted: Values, tick: float, frame: float) -> Layer:
    if notes.is_note(layer):
        return notes.with_zero_keys(layer, wanted, frame)
    if layer.name == POSE_LAYER and any(value < channel_of(name).lowest for name, value in wanted.items()):
        layer = replace(layer, relative=True)
    if new := wanted.keys() - layer.curves.keys():
        # The other poses stay as they were.
        posed = np.unique(np.concatenate([[tick], *(curve.keys[:, TICK] for curve in layer.keyed.values())]))
        for name in new:
            layer = with_keys(layer, name, [(each, channel_of(name).rest) for each in posed])
    return layer


def _with_key(layer: Layer, channel: str, tick: float, value: float, frame: float) -> Layer:
    """In place of any on that frame. Stepped and linear curves stay so."""
    curve, own = layer.keyed[channel], tick - layer.start
    kind = Interpolation(int(curve.key_at(own)[0, INTERPOLATION]))
    if own > curve.last_tick:
        kind = Interpolation(int(curve.key_at(curve.last_tick)[0, INTERPOLATION]))
    others = curve.spliced(*_frame_around(own, frame), curve.between(own, own))
    cleared = replace(with_curve(layer, channel, others), replaces=layer.replaces)
    return with_keys(cleared, channel, [(tick, value)], kind if kind > Interpolation.BEZIER else Interpolation.SMOOTH)
