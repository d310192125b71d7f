"""Recording, and moving about a take: frame steps, markers and the range."""

from dataclasses import replace
from functools import partial
from typing import Any

from emoticon_app.channels.events import Arm
from emoticon_app.channels.ticks import TICK_RATE, USUAL_RATES, parse_rate
from emoticon_app.takes.take import MOST_FIRST_FRAME, Marker
from emoticon_app.workspace.commands.command import Section
from emoticon_app.workspace.workspace import Workspace

ROLLING, ARMING, PLACES = (Section("Transport") for _ in range(3))
COUNT_IN, SPEED, RATE = (Section("Transport", each) for each in ("&Count-in", "Recording &speed", "&Frames a second"))

ROLLING.add_actions("rewind", "play", "stop", "record", "overdub", "forward", "loop", "keep")


@ARMING.command(
    "punch", "&Punch in and out at the range", "P", remote=True, checked=lambda each: each.engine.plan.punch
)
def punch(workspace: Workspace) -> None:
    workspace.engine.change_plan(punch=not workspace.engine.plan.punch)
    workspace.user.tell(f"Punching is {'on' if workspace.engine.plan.punch else 'off'}")


@ARMING.command("arm", "&Arm the chosen curves", "A", remote=True)
def arm(workspace: Workspace) -> None:
    _ = workspace.editor.layer  # without one, it says why nothing is armed
    for name in workspace.editor.selection.channels:
        workspace.engine.send(Arm(name, True))


@ARMING.command("disarm", "&Disarm all", "Shift+A", remote=True)
def disarm(workspace: Workspace) -> None:
    snapshot = workspace.engine.snapshot()
    for name in snapshot.layout.named(snapshot.armed):
        workspace.engine.send(Arm(name, False))


def _add_setting(section: Section, title: str, setting: str, value: Any) -> None:
    section.add(
        f"{setting.replace('_', '-')}.{title.split()[0].lower()}",
        title,
        lambda workspace: workspace.engine.change_plan(**{setting: value}),
        checked=lambda workspace: getattr(workspace.engine.plan, setting) == value,
    )


def _add_rate(name: str) -> None:
    rate = parse_rate(name)
    RATE.add(
        f"rate.{name}", name, lambda each: each.editor.choose_rate(rate), checked=lambda each: each.editor.rate == rate
    )


for _title, _seconds in {"None": 0, "2 seconds": 2, "4 seconds": 4}.items():
    _add_setting(COUNT_IN, _title, "count_in", _seconds * TICK_RATE)
for _title, _speed in {"Full": 1.0, "Half": 0.5, "Quarter": 0.25}.items():
    _add_setting(SPEED, _title, "speed", _speed)
for _title in USUAL_RATES:
    _add_rate(_title)


@PLACES.command("frame.first", "Number the first frame…")
def number_first_frame(workspace: Workspace) -> None:
    entry, question = (
        workspace.takes.required(),
        "The first frame's number on the ruler, in movies and for Maya",
    )
    number = round(workspace.user.ask.number(question, entry.take.first_frame or 1001, 0, MOST_FIRST_FRAME, whole=True))
    workspace.editor.commit(entry, "First frame", replace(entry.take, first_frame=number))


def step(workspace: Workspace, frames: int) -> None:
    frame = workspace.editor.frame
    workspace.editor.seek(round((round(workspace.editor.here / frame) + frames) * frame))


PLACES.add("frame.back", "Frame back", partial(step, frames=-1), ",", remote=True)
PLACES.add("frame.on", "Frame on", partial(step, frames=1), ".", remote=True)


@PLACES.command("range.in", "Range from here", "I", remote=True)
def range_in(workspace: Workspace) -> None:
    editor = workspace.editor
    (_, last), here = editor.span, editor.here
    editor.mark((here, last if last > here else max(editor.take.length - 1, here + 1)))


@PLACES.command("range.out", "Range to here", "O", remote=True)
def range_out(workspace: Workspace) -> None:
    (first, _), here = workspace.editor.span, workspace.editor.here
    workspace.editor.mark((first if first < here else 0, here) if here else None)


PLACES.add("range.clear", "Clear the range", lambda workspace: workspace.editor.mark(None), "Shift+I", remote=True)


@PLACES.command("marker", "Add or rename a &marker", "M", remote=True)
def marker(workspace: Workspace) -> None:
    """Adds one at the playhead. On a marker, it renames it, and an empty name removes it."""
    if (recording := workspace.takes.recording) and not recording.opening.overdub:
        workspace.takes.check_stopped("mark a new take")
    entry, here = workspace.takes.required(), workspace.editor.here
    there = next((each.text for each in entry.take.markers if each.tick == here), None)
    text = str(len(entry.take.markers) + 1)
    if there is not None:
        text = workspace.user.ask.text("Marker (leave it empty to remove it)", there)
    markers = [each for each in entry.take.markers if each.tick != here] + [Marker(here, text)] * bool(text)
    workspace.editor.commit(entry, "Marker", replace(entry.take, markers=tuple(sorted(markers))))


def to_marker(workspace: Workspace, direction: int) -> None:
    take, here = workspace.editor.take, workspace.editor.here
    ticks = (0, *(each.tick for each in take.markers), take.length - 1)
    if ahead := [tick for tick in ticks if (tick - here) * direction > 0]:
        workspace.editor.seek(min(ahead, key=lambda tick: tick * direction))


PLACES.add("marker.previous", "Previous marker", partial(to_marker, direction=-1), "[", remote=True)
PLACES.add("marker.next", "Next marker", partial(to_marker, direction=1), "]", remote=True)
