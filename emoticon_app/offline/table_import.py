"""Tables and mouth cues, in CSV, JSON or XML, to a layer. One warning says all that was dropped or guessed."""

import logging
from pathlib import Path

import numpy as np

from emoticon_app.channels.names import Floats
from emoticon_app.errors import EmoticonError
from emoticon_app.facs.recipe import Recipe
from emoticon_app.formats.curves.arkit_columns import is_arkit_shape
from emoticon_app.formats.curves.bezier_json import is_bezier_json
from emoticon_app.formats.curves.channels_csv import is_channels, read_channels
from emoticon_app.formats.curves.json_sheet import read_json, sheets_in
from emoticon_app.formats.curves.livelink_csv import is_livelink, read_livelink
from emoticon_app.formats.curves.openface import is_openface, read_openface
from emoticon_app.formats.curves.py_feat import is_py_feat, read_py_feat
from emoticon_app.formats.curves.rhubarb import cues_in_json, looks_like_cues, read_cues
from emoticon_app.formats.curves.sheet import Sheet
from emoticon_app.formats.curves.spreadsheet import read_sheet
from emoticon_app.offline.captured_face import channels_of_face
from emoticon_app.offline.lip_sync import cue_layer
from emoticon_app.speech.articulation import Spoken
from emoticon_app.takes.take import Layer, layer_of_curves

log = logging.getLogger(__name__)

TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".json", ".xml")


def read_table_layer(path: Path, recipe: Recipe) -> Layer:
    notes: list[str] = []
    if isinstance(content := _content_of(path, notes), Sheet):
        layer, notes = layer_of_curves(_curves_of(content, recipe), path.stem), content.notes
    else:
        layer = cue_layer(content)
    if notes:
        log.warning("%s: %s", path.name, "; ".join(notes))
    return layer


def _content_of(path: Path, notes: list[str]) -> Sheet | list[Spoken]:
    suffix = path.suffix.lower()
    if suffix == ".json":
        if is_bezier_json(content := read_json(path)):
            raise EmoticonError("these are keys for the Blender add-on; open the take that they were exported from")
        tables = (
            each for each in sheets_in(content) if _is_known(each.header) or any(map(is_arkit_shape, each.header))
        )
        if found := cues_in_json(content) or next(tables, None):
            return found
        raise EmoticonError("not a Rhubarb mouth-cue file, nor frames of ARKit's shapes or of `time` and channels")
    if suffix != ".xml" and (sheet := read_sheet(path, _is_known)):
        return sheet
    if suffix == ".xml" or looks_like_cues(path):
        return read_cues(path, notes)
    raise EmoticonError(
        "no header row with `time` or `frame`, and a channel such as `joy` or a shape such as `jawOpen`; "
        "check the headings, and that it is a CSV saved as UTF-8"
    )


def _is_known(header: list[str]) -> bool:
    return is_channels(header) or is_openface(header)


def _curves_of(sheet: Sheet, recipe: Recipe) -> dict[str, Floats]:
    if is_livelink(sheet):
        return channels_of_face(read_livelink(sheet), recipe)
    if is_openface(sheet.header):
        return read_openface(sheet)
    channels, face = read_py_feat(sheet) if is_py_feat(sheet.header) else read_channels(sheet)
    if not channels and not face:
        raise EmoticonError("no values below the header")
    captured = channels_of_face(face, recipe) if face else {}
    both = {name: np.clip(captured[name] + channels[name], -1, 1) for name in channels if name in captured}
    return captured | channels | both
