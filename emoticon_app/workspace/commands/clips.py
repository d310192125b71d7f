"""Clips: on the timeline, and over live play."""

from dataclasses import replace

from emoticon_app.channels.names import PARTNER
from emoticon_app.errors import EmoticonError
from emoticon_app.formats.native.take_file import TAKE_SUFFIX, read_take
from emoticon_app.takes import blinks
from emoticon_app.takes.clips import clip_of, with_clip
from emoticon_app.takes.take import MOST_GAIN, SPEEDS, Clip, new_id
from emoticon_app.workspace.commands.command import Section
from emoticon_app.workspace.workspace import Workspace

COPYING, CLIPS, LIVE = Section("Edit"), Section("Edit", "Cli&p"), Section("Play")


def _current_as_clip(workspace: Workspace) -> Clip:
    entry = workspace.takes.required()
    return clip_of(entry.take, entry.name, workspace.editor.marked)


@COPYING.command("clip.copy", "&Copy the chosen keys or clip, or the range", "Ctrl+C")
def copy(workspace: Workspace) -> None:
    workspace.keys.copy()
    if workspace.keys.clipboard:
        workspace.user.tell("Copied. Ctrl+V puts the keys at the playhead, on the chosen layer.")
        return
    workspace.clipboard = (chosen := workspace.editor.chosen_clip) or _current_as_clip(workspace)
    what = chosen.name if chosen else "the range" if workspace.editor.marked else "the whole take"
    workspace.user.tell(f"Copied {what}. Ctrl+V puts it at the playhead of any take, as a clip.")


@COPYING.command("clip.paste", "&Paste at the playhead", "Ctrl+V")
def paste(workspace: Workspace) -> None:
    if workspace.keys.clipboard:
        workspace.keys.paste()
        return
    if not workspace.clipboard:
        raise EmoticonError("Copy some keys or a range of a take first, with Ctrl+C.")
    workspace.editor.start_take()
    workspace.editor.place_clip("Paste clip", replace(workspace.clipboard, id=new_id()), workspace.editor.here)


@COPYING.command("blink.add", "Add a &blink at the playhead", "Ctrl+Shift+B", remote=True)
def add_blink(workspace: Workspace) -> None:
    editor, clip = workspace.editor, blinks.new_blink(PARTNER * workspace.console.role)
    tick = max(round(workspace.keys.snapped(editor.here)) - blinks.SHUT_AT, 0)
    editor.apply("Add a blink", with_clip(editor.take, clip, tick, blinks.BLINK_LAYER))
    editor.selection.choose_clip(clip.id)


@CLIPS.command("clip.insert", "&Insert a saved take as a clip…")
def insert(workspace: Workspace) -> None:
    entry, here = workspace.takes.required(), workspace.editor.here
    path = workspace.user.ask.file("Insert a take as a clip", f"Takes (*{TAKE_SUFFIX})")
    workspace.jobs.start(
        "Opening",
        lambda _: clip_of(read_take(path), path.stem),
        lambda clip: workspace.editor.commit(entry, "Insert clip", with_clip(entry.take, clip, here)),
    )


def _change(workspace: Workspace, what: str, least: float, most: float) -> None:
    if not (chosen := workspace.editor.selection.clip):
        raise EmoticonError("Click a clip on the timeline first.")
    entry, (layer, clip) = workspace.takes.required(), chosen
    number = workspace.user.ask.number(f"The clip's {what}", getattr(clip, what), least, most)
    changed = replace(clip, **{what: number})  # type: ignore[arg-type]
    workspace.editor.commit(entry, f"Clip's {what}", with_clip(entry.take, changed, layer.start + clip.start))


CLIPS.add("clip.gain", "&Gain…", lambda workspace: _change(workspace, "gain", 0, MOST_GAIN))
CLIPS.add("clip.speed", "&Speed…", lambda workspace: _change(workspace, "speed", *SPEEDS))


@LIVE.command("clip.play", "Play the take &over the live face", "Shift+Space", remote=True)
def play_over_live(workspace: Workspace) -> None:
    workspace.engine.link.play_clip(clip := _current_as_clip(workspace))
    workspace.user.tell(f"{clip.name} plays over the face. Esc fades it out.")
