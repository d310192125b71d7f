"""Keys: from a curve, and edits of the chosen ones."""

from functools import partial

import numpy as np

from emoticon_app.errors import EmoticonError
from emoticon_app.takes import key_sets, keys
from emoticon_app.takes.curves import Interpolation
from emoticon_app.takes.fitting import fitted, fitted_on_frames
from emoticon_app.takes.key_sets import Transform
from emoticon_app.takes.layering import with_layer
from emoticon_app.takes.take import Layer
from emoticon_app.workspace.commands.command import Section
from emoticon_app.workspace.commands.edits import edit_chosen
from emoticon_app.workspace.workspace import Workspace

KEYS, CHOSEN, INTERPOLATIONS = Section("Edit"), Section("Edit", "Ch&osen keys"), Section("Edit", "Inte&rpolation")


@KEYS.command("key.fit", "&Curves to keys", "Shift+K")
def to_keys(workspace: Workspace) -> None:
    def keyed(layer: Layer, channels: tuple[str, ...], *_: object) -> Layer:
        for name in (layer.curves.keys() - layer.keyed.keys()) & set(channels):
            curve = fitted_on_frames(layer.curves[name], layer.length, frame, layer.start) if frame else None
            layer = keys.with_curve(layer, name, curve or fitted(layer.samples(name)))
        return layer

    frame = workspace.keys.frame
    edit_chosen(workspace, "Curves to keys", keyed)


@KEYS.command("key.add", "&Add a key at the playhead", "Insert", remote=True)
def add_key(workspace: Workspace) -> None:
    editor = workspace.editor
    layer, here = editor.layer, workspace.keys.snapped(editor.here)
    if not (keyed := [name for name in editor.selection.channels if name in layer.keyed]) or here < layer.start:
        raise EmoticonError("Turn the curve into keys first, and put the playhead on its layer.")
    for name in keyed:
        if keys.key_of(layer, name, here) is None:
            layer = keys.with_keys(layer, name, [(here, *layer.curves[name].at(np.array([here - layer.start], float)))])
    editor.apply("Add key", with_layer(editor.take, layer))
    workspace.keys.choose_all(keyed, (here - 1e-3, here + 1e-3))


@KEYS.command("key.all", "Choose all keys, or the range's", "Ctrl+A")
def choose_all(workspace: Workspace) -> None:
    workspace.keys.choose_all(workspace.editor.selection.channels, workspace.editor.marked or (-np.inf, np.inf))


KEYS.add("key.snap", "Snap to &frames", lambda each: each.keys.toggle_snapping(), checked=lambda each: each.keys.snaps)


@CHOSEN.command("keys.move", "&Move by frames…")
def move(workspace: Workspace) -> None:
    drag = workspace.keys.drag("Move keys")
    frames = workspace.user.ask.number("Move by how many frames? Below 0 is earlier.", -3, -1e6, 1e6)
    drag.transform(Transform(frames * workspace.editor.frame))


@CHOSEN.command("keys.stretch", "Scale in &time…")
def stretch(workspace: Workspace) -> None:
    drag, pivot = workspace.keys.drag("Scale keys"), workspace.keys.pivot
    factor = workspace.user.ask.number("Scale their times by", 1.5, 0.01, 100)
    drag.transform(Transform(time_scale=factor, pivot=pivot, frame=workspace.keys.frame))


@CHOSEN.command("keys.scale", "Scale in &value…")
def scale(workspace: Workspace) -> None:
    drag = workspace.keys.drag("Scale keys")
    drag.transform(Transform(value_scale=workspace.user.ask.number("Scale their values by", 0.8, -10, 10)))


@CHOSEN.command("keys.reverse", "&Reverse in time")
def reverse(workspace: Workspace) -> None:
    drag = workspace.keys.drag("Reverse keys")
    drag.transform(Transform(time_scale=-1, pivot=sum(key_sets.extent(drag.chosen)) / 2))


CHOSEN.add(
    "keys.mirror", "Mirror &left and right", lambda each: each.keys.edit("Mirror keys", key_sets.with_sides_swapped)
)


@CHOSEN.command("keys.snap", "Put on whole &frames")
def snap(workspace: Workspace) -> None:
    workspace.keys.edit("Snap keys", partial(key_sets.snapped, frame=workspace.editor.frame))


@CHOSEN.command("delete", "&Delete")
def delete(workspace: Workspace) -> None:
    if workspace.editor.selection.keys:
        workspace.keys.edit("Delete keys", key_sets.without_keys)
    else:
        workspace.editor.delete_piece()


def interpolate(workspace: Workspace, interpolation: Interpolation) -> None:
    workspace.keys.edit("Interpolation", partial(key_sets.with_interpolation, interpolation=interpolation))


INTERPOLATIONS.add("key.smooth", "S&mooth", partial(interpolate, interpolation=Interpolation.SMOOTH))
INTERPOLATIONS.add("key.linear", "&Linear", partial(interpolate, interpolation=Interpolation.LINEAR))
INTERPOLATIONS.add("key.stepped", "&Stepped", partial(interpolate, interpolation=Interpolation.STEPPED))


@INTERPOLATIONS.command("key.flat", "&Flat tangents")
def flatten(workspace: Workspace) -> None:
    workspace.keys.edit("Flat tangents", partial(key_sets.with_tangents, slope_in=0, slope_out=0))
