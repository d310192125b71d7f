"""Edits to a take's stack of layers, each of which is known by its id. Each returns a new take."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from emoticon_app.channels.names import Floats
from emoticon_app.errors import EmoticonError
from emoticon_app.takes.take import CROSSFADE_TICKS, MOST_LAYERS, Layer, Take, layer_of_curves


def with_layer(take: Take, layer: Layer) -> Take:
    """In place of the layer with its id, or else on top, where it joins any solo so that it is seen."""
    if any(each.id == layer.id for each in take.layers):
        return replace(take, layers=tuple(layer if each.id == layer.id else each for each in take.layers))
    if len(take.layers) >= MOST_LAYERS:
        raise EmoticonError(f"a take holds {MOST_LAYERS} layers at most; delete some")
    return replace(take, layers=(*take.layers, replace(layer, soloed=any(each.soloed for each in take.layers))))


def with_changed_layer(take: Take, layer_id: int, **changes: Any) -> Take:
    return with_layer(take, replace(take.layer(layer_id), **changes))


def without_layer(take: Take, layer_id: int) -> Take:
    return replace(take, layers=tuple(each for each in take.layers if each.id != layer_id))


def with_moved_layer(take: Take, layer_id: int, by: int) -> Take:
    layers = list(take.layers)
    place = layers.index(take.layer(layer_id))
    layers.insert(min(max(place + by, 0), len(layers) - 1), layers.pop(place))
    return replace(take, layers=tuple(layers))


def crossfades(start: int, end: int, take_length: int) -> tuple[int, int]:
    """A layer fades at each end that lies inside the take."""
    return CROSSFADE_TICKS * (start > 0), CROSSFADE_TICKS * (end < take_length)


def patched(take: Take, start: int, curves: Mapping[str, Floats], name: str) -> Take:
    """With a layer on top that replaces these channels from `start`."""
    layer = layer_of_curves(curves, name)
    fade_in, fade_out = crossfades(start, start + layer.length, take.length)
    return with_layer(take, replace(layer, start=start, fade_in=fade_in, fade_out=fade_out, replaces=frozenset(curves)))
