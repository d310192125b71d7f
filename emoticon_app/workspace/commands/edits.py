"""Undo, and edits of a range or of the whole take."""

from collections.abc import Callable
from functools import partial
from typing import Any

from emoticon_app.channels.ticks import MOST_TICKS, TICK_RATE, to_ticks
from emoticon_app.offline.generating import generated
from emoticon_app.offline.lead_in import with_lead_in
from emoticon_app.takes import layering, ranges
from emoticon_app.takes.take import Layer, Span, Take
from emoticon_app.workspace.commands.command import Section
from emoticon_app.workspace.workspace import Workspace

UNDO, RANGES, GENERATING = (Section("Edit") for _ in range(3))
LAYERS = Section("Edit", "La&yer")
LayerEdit = Callable[[Layer, tuple[str, ...], Span, Any], Layer]


def _step(workspace: Workspace, step: Callable[[], str | None], deed: str) -> None:
    before, title = workspace.takes.current, step()
    where = f", in {now.name}" if (now := workspace.takes.current) and now is not before else ""
    workspace.user.tell(f"{deed.capitalize()}ne: {title}{where}" if title else f"Nothing more to {deed}")


UNDO.add("undo", "&Undo", lambda each: _step(each, each.history.undo, "undo"), "Ctrl+Z", remote=True)
UNDO.add("redo", "&Redo", lambda each: _step(each, each.history.redo, "redo"), "Ctrl+Shift+Z", remote=True)


def edit_chosen(workspace: Workspace, title: str, edit: LayerEdit, *question: Any) -> None:
    """What is chosen is noted before the question, since a recording may end while it is on the screen."""
    editor = workspace.editor
    entry, layer_id, channels, span = (
        workspace.takes.required(),
        editor.layer.id,
        editor.selection.channels,
        editor.span,
    )
    marked = editor.marked
    answer = workspace.user.ask.number(*question) if question else None

    def edited(take: Take, _: object) -> Take:
        layer = ranges.reaching(take.layer(layer_id), span, take.length) if marked else take.layer(layer_id)
        return layering.with_layer(take, edit(layer, channels, span, answer))

    editor.apply_slowly(entry, title, edited)


@RANGES.command("smooth", "S&mooth…")
def smooth(workspace: Workspace) -> None:
    edit_chosen(workspace, "Smooth", ranges.smoothed, "Smooth over how many seconds?", 0.25, 0.02, 10)


@RANGES.command("scale", "&Scale…")
def scale(workspace: Workspace) -> None:
    edit_chosen(workspace, "Scale", ranges.scaled, "Scale the values by", 0.8, 0, 10)


@RANGES.command("raise", "Shift &values…")
def raise_values(workspace: Workspace) -> None:
    edit_chosen(workspace, "Shift values", ranges.raised, "Add to the values", 0.1, -2, 2)


@RANGES.command("shift", "S&hift in time…")
def shift(workspace: Workspace) -> None:
    def shifted(layer: Layer, channels: tuple[str, ...], span: Span, frames: float) -> Layer:
        return ranges.shifted(layer, channels, span, frames * frame)

    frame = workspace.editor.frame
    edit_chosen(workspace, "Shift in time", shifted, "Shift by how many frames? Below 0 is earlier.", -3, -9999, 9999)


@RANGES.command("retime", "R&etime the range…")
def retime(workspace: Workspace) -> None:
    entry, (first, last) = workspace.takes.required(), workspace.editor.span
    question = "The range's new duration in seconds"
    ticks = to_ticks(workspace.user.ask.number(question, (last - first) / TICK_RATE, 0.01, MOST_TICKS / TICK_RATE))
    workspace.takes.check_stopped("retime the take")
    workspace.editor.commit(entry, "Retime", ranges.retimed(entry.take, (first, last), ticks))
    if entry is workspace.takes.current:
        workspace.editor.mark((first, first + ticks))


@RANGES.command("trim", "&Trim to the range")
def trim(workspace: Workspace) -> None:
    workspace.takes.check_stopped("trim the take")
    workspace.editor.apply("Trim", ranges.trimmed(workspace.editor.take, workspace.editor.span))
    workspace.editor.mark(None)


@RANGES.command("lead-in", "Add frames &before the start…")
def lead_in(workspace: Workspace) -> None:
    entry, frame = workspace.takes.required(), workspace.editor.frame
    ticks = round(
        frame * workspace.user.ask.number("How many frames, ahead of the sound and all else?", 24, 1, 9999, whole=True)
    )
    workspace.takes.check_stopped("add frames")
    workspace.editor.apply_slowly(entry, "Add frames", lambda take, _: with_lead_in(take, ticks))


def move_layer(workspace: Workspace, by: int) -> None:
    workspace.editor.apply(
        "Move layer", layering.with_moved_layer(workspace.editor.take, workspace.editor.layer.id, by)
    )


LAYERS.add("layer.up", "Move layer &up", partial(move_layer, by=1))
LAYERS.add("layer.down", "Move layer &down", partial(move_layer, by=-1))


@LAYERS.command("layer.delete", "De&lete layer")
def delete_layer(workspace: Workspace) -> None:
    workspace.editor.apply("Delete layer", layering.without_layer(workspace.editor.take, workspace.editor.layer.id))


def generate(workspace: Workspace, kind: str) -> None:
    role, span = workspace.console.role, workspace.editor.marked
    make = partial(generated, kind=kind, pools=workspace.engine.setup.pools[role], partner=bool(role), span=span)
    workspace.editor.apply_slowly(
        workspace.takes.required(), kind, lambda take, progress: make(take, otherwise=0.5, progress=progress)
    )


GENERATING.add("lip-sync", "&Lip-sync the sound", lambda workspace: workspace.speech.lip_sync())
GENERATING.add("generate.life", "Generate &idle life", partial(generate, kind="Idle life"))
GENERATING.add("generate.variants", "Rer&oll the range's variants", partial(generate, kind="Variants"))
