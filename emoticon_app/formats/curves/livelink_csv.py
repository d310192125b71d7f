"""The CSV that the Live Link Face app records, in and out."""

from collections.abc import Callable, Iterable
from typing import BinaryIO

from emoticon_app.channels.names import ARKIT_SHAPES, Floats
from emoticon_app.formats.curves.arkit_columns import arkit_name
from emoticon_app.formats.curves.sheet import Sheet, plain
from emoticon_app.formats.curves.time_column import TimeColumn
from emoticon_app.formats.curves.timecodes import TIMECODE
from emoticon_app.formats.curves.timed_table import read_keys
from emoticon_app.rig.arkit import ARKIT_ANGLES, capitalised

LIVELINK_RATE = 60
# The app's header swaps these labels against the order of its packets.
_SWAPPED = {"jawLeft": "jawRight", "jawRight": "jawLeft", "mouthLeft": "mouthRight", "mouthRight": "mouthLeft"}
_LABELS = [*(capitalised(_SWAPPED.get(name, name)) for name in ARKIT_SHAPES), *ARKIT_ANGLES]


def is_livelink(sheet: Sheet) -> bool:
    """Audio2Face has a `timeCode` too, but in seconds."""
    names = [*map(plain, sheet.header)]
    if "timecode" not in names:
        return False
    timecodes = (TIMECODE.fullmatch(cells[names.index("timecode")]) for _, cells in sheet.peek(20))
    return "blendshapecount" in names or ("jawopen" in map(str.lower, sheet.header) and any(timecodes))


def write_livelink(file: BinaryIO, blocks: Iterable[Floats]) -> None:
    """Unreal takes a file for 30 fps unless a frame number passes 30, so the last pose is held to a full second."""
    file.write((",".join(["Timecode", "BlendShapeCount", *_LABELS]) + "\n").encode())
    pattern, frame = "%02d:%02d:%02d:%02d.000,61" + ",%.10f" * len(_LABELS) + "\n", 0

    def write_row(frame: int, values: list[float]) -> None:
        seconds, within = divmod(frame, LIVELINK_RATE)
        file.write((pattern % (seconds // 3600, seconds // 60 % 60, seconds % 60, within, *values)).encode())

    for block in blocks:
        for values in (block + 0.0).tolist():
            write_row(frame, values)
            frame += 1
    for held in range(frame, LIVELINK_RATE + 1):
        write_row(held, values)


def read_livelink(sheet: Sheet) -> dict[str, Floats]:
    """ARKit's shapes and the head's angles, by their names in a packet."""
    place = {plain(cell): column for column, cell in enumerate(sheet.header)}
    limits = dict.fromkeys(ARKIT_SHAPES, (-0.1, 1.5)) | dict.fromkeys(ARKIT_ANGLES[:3], (-4, 4))
    labelled = sheet.places(arkit_name)
    labels = {name: _SWAPPED.get(name, name) for name in limits}
    columns = {name: (labelled[labels[name]], limit) for name, limit in limits.items() if labels[name] in labelled}
    known = {place.get(name.lower()) for name in ("Timecode", "BlendShapeCount", *ARKIT_ANGLES)}
    sheet.note_unread(known | {column for column, _ in columns.values()})

    def dropped(cells: list[str], number: Callable[[str], float]) -> str | None:
        return "without a face" if "blendshapecount" in place and not number(cells[place["blendshapecount"]]) else None

    time = TimeColumn(place["timecode"], rate=sheet.rate, usual_base=LIVELINK_RATE, from_first_row=True)
    return read_keys(sheet, time, columns, dropped).curves()
