"""Reads a table of a time and a column for each channel, or for each of ARKit's shapes."""

import re

from emoticon_app.channels.names import PARTNER, Floats, own_name
from emoticon_app.channels.table import channel_of, is_channel, spelled, table_names
from emoticon_app.errors import suggestion
from emoticon_app.formats.curves.arkit_columns import arkit_name, face_columns, face_curves, is_arkit_shape
from emoticon_app.formats.curves.sheet import Sheet
from emoticon_app.formats.curves.spreadsheet import check_decoded
from emoticon_app.formats.curves.time_column import has_time, time_column
from emoticon_app.formats.curves.timed_table import read_keys

_SYNONYMS = {
    "joy": ("happy", "happiness"),
    "trust": ("content", "contentment"),
    "fear": ("scared", "afraid", "fearful"),
    "surprise": ("surprised",),
    "sadness": ("sad",),
    "disgust": ("disgusted",),
    "anger": ("angry",),
    "anticipation": ("interest", "interested"),
    "viseme.i": ("viseme.ih",),
    "viseme.o": ("viseme.oh",),
    "viseme.u": ("viseme.ou",),
}
_MEANING = {synonym: name for name, synonyms in _SYNONYMS.items() for synonym in synonyms}


def column_name(heading: str) -> str:
    """`Happy` is `joy`, and `AU04 Left` is `au4.left`."""
    if (exact := spelled(heading)) is not None:
        return exact
    whole = ".".join(re.findall(r"[^\W_]+", heading.lower()))
    name = re.sub(r"^au\.?0*", "au", own_name(whole))
    return PARTNER * whole.startswith(PARTNER) + _MEANING.get(name, name)


def channel_in(heading: str) -> str | None:
    return name if is_channel(name := column_name(heading)) else None


def is_channels(header: list[str]) -> bool:
    """Without a time, it takes several of ARKit's names to tell a header from a title."""
    shapes = sum(map(is_arkit_shape, header))
    return shapes >= 3 or (has_time(header) and (shapes > 0 or any(map(channel_in, header))))


def read_channels(sheet: Sheet) -> tuple[dict[str, Floats], dict[str, Floats]]:
    """The channels; and apart from them ARKit's shapes, with the head's angles."""
    has_shapes = any(is_arkit_shape(heading) and not spelled(heading) for heading in sheet.header)
    has_channels = any(channel_in(heading) and not arkit_name(heading) for heading in sheet.header)

    def face_name(heading: str) -> str | None:
        """`head_yaw` is a channel among channels, and an angle in a capture."""
        ours = spelled(heading) or (has_channels and channel_in(heading))
        return arkit_name(heading) if has_shapes and not ours else None

    face = sheet.places(face_name)
    channels = sheet.places(lambda heading: None if face_name(heading) else channel_in(heading))
    for place in channels.values():
        check_decoded(sheet.header[place])
    time = time_column(sheet)
    sheet.note_unread(
        {time.place, *face.values(), *channels.values()},
        lambda heading: suggestion(column_name(heading), table_names()),
    )
    columns = {name: (place, (channel_of(name).floor, 1.0)) for name, place in channels.items()}
    keys = read_keys(sheet, time, columns | face_columns(face), may_be_nan=face)
    return keys.curves(channels), face_curves(keys, face, sheet.notes)
