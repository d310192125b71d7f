"""Making clips, and placing them. Times are the take's."""

from dataclasses import replace

import numpy as np

from emoticon_app.channels.names import own_name
from emoticon_app.channels.table import channel_of
from emoticon_app.channels.ticks import MOST_HOURS, MOST_TICKS
from emoticon_app.channels.tracked import FOUND, is_trackers
from emoticon_app.errors import EmoticonError
from emoticon_app.takes.layering import with_layer
from emoticon_app.takes.mix import sample
from emoticon_app.takes.ranges import trimmed
from emoticon_app.takes.take import MOST_GAIN, SPEEDS, Clip, Layer, Span, Take, layer_of_curves

CLIP_LAYER, GESTURE_LAYER = "Clips", "Gestures"
MOST_CLIPS = 20_000  # on one layer


def performed_in(take: Take) -> list[str]:
    """The channels that somebody played, by hand or by a tracked face."""
    channels = take.channels
    has_face = any(own_name(each) == FOUND for each in channels)
    return [each for each in channels if channel_of(each).overdubbed or (has_face and is_trackers(each))]


def clip_of(take: Take, name: str, span: Span | None = None) -> Clip:
    """Without the take's sound, manners and generated motion: the face that it plays over has its own."""
    take = trimmed(take, span) if span else take
    if not (played := performed_in(take)) or take.length < 2:
        raise EmoticonError(f"{name} has no motion to play as a clip.")
    layers = take.audible
    if any(layer.clips for layer in layers):
        layers = (layer_of_curves(dict(zip(played, sample(layers, np.arange(take.length), played).T, strict=True))),)
    kept = (
        replace(layer, curves={each: layer.curves[each] for each in played if each in layer.curves}, words=None)
        for layer in layers
    )
    return Clip(tuple(layer for layer in kept if layer.curves), take.length, name)


def find_clip(take: Take, clip_id: int) -> tuple[Layer, Clip] | None:
    return next(((layer, clip) for layer in take.layers for clip in layer.clips if clip.id == clip_id), None)


def with_clip(take: Take, clip: Clip, tick: int, layer_name: str = CLIP_LAYER) -> Take:
    """In place of the clip with its id, or else on the topmost layer if that has this name, or else on a new one."""
    if not (0 <= clip.gain <= MOST_GAIN and SPEEDS[0] <= clip.speed <= SPEEDS[1]):
        raise EmoticonError(f"a clip's gain is from 0 to {MOST_GAIN}, and its speed from {SPEEDS[0]} to {SPEEDS[1]}")
    tops = [layer for layer in take.layers[-1:] if layer.name == layer_name and layer in take.audible]
    new = Layer({}, 1, layer_name)
    layer = found[0] if (found := find_clip(take, clip.id)) else (*tops, new)[0]
    clips = (*(each for each in layer.clips if each.id != clip.id), replace(clip, start=tick - layer.start))
    if tick + clip.duration > MOST_TICKS or len(clips) > MOST_CLIPS:
        raise EmoticonError(f"a take lasts {MOST_HOURS} hours at most, and a layer holds {MOST_CLIPS} clips")
    return with_layer(take, _holding(layer, clips))


def without_clip(take: Take, clip_id: int) -> Take:
    if not (found := find_clip(take, clip_id)):
        return take
    return with_layer(take, _holding(found[0], tuple(each for each in found[0].clips if each.id != clip_id)))


def _holding(layer: Layer, clips: tuple[Clip, ...]) -> Layer:
    """A layer of clips alone ends with its last one."""
    length = max([layer.length if layer.curves else 1, *(clip.end for clip in clips)])
    return replace(layer, clips=tuple(sorted(clips, key=lambda clip: clip.start)), length=length)
