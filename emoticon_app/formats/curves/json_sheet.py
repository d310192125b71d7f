"""Animation in JSON as a sheet: a list of frames, names beside rows of weights, or a list for each name."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from emoticon_app.channels.ticks import parse_rate
from emoticon_app.errors import EmoticonError
from emoticon_app.files import check_size
from emoticon_app.formats.curves.sheet import MOST_COLUMNS, Sheet, plain
from emoticon_app.formats.curves.time_column import has_time

MOST_JSON_BYTES = 256 << 20
_DEEPEST = 6
_RATE_KEYS = ("exportfps", "fps", "framerate", "framespersecond")
_NAME_KEYS, _VALUE_KEYS = ("categoryname", "name", "key", "k"), ("score", "value", "weight", "v")
_NUMERAL = re.compile(r"\d+(\.\d+)?")


def read_json(path: Path) -> Any:
    check_size(path, MOST_JSON_BYTES)
    data = path.read_bytes()
    try:
        return json.loads(data)
    except UnicodeDecodeError:
        raise
    except (ValueError, RecursionError) as error:
        raise EmoticonError(f"not valid JSON ({error})") from error


def sheets_in(content: Any) -> Iterator[Sheet]:
    """Each way in which it can be seen as a table. Its headings will tell whether one is an animation."""
    members = dict(_members(content, "", 0))
    rates = [value for key, value in members.items() if plain(key.rpartition(".")[2]) in _RATE_KEYS]
    rate = next((float(parse_rate(str(each))) for each in rates if isinstance(each, int | float | str) and each), None)
    lists = {key: value for key, value in members.items() if isinstance(value, list) and value}
    names = {len(value): value for value in reversed(lists.values()) if all(isinstance(each, str) for each in value)}
    columns = {key: value for key, value in lists.items() if not isinstance(value[0], dict | list)}
    clocks = {key: value for key, value in columns.items() if has_time([key.rpartition(".")[2]])}
    clock_of_length = {len(value): key for key, value in reversed(clocks.items())}
    for frames in lists.values():
        if _is_frame(frames[0], names):
            records = [dict(_cells(frame, "", names, 0)) for frame in frames]
            if key := clock_of_length.get(len(records)):
                for record, time in zip(records, clocks[key], strict=True):
                    record.setdefault(key.rpartition(".")[2], _cell(time))
            yield _sheet(records, rate)
    if isinstance(content, dict) and content and all(map(_NUMERAL.fullmatch, content)):
        heading = "time" if any("." in key for key in content) else "frame"
        ordered = sorted(content, key=float)
        yield _sheet([{heading: key} | dict(_cells(content[key], "", names, 0)) for key in ordered], rate)
    if columns := {key: value for key, value in columns.items() if key in clocks or names.get(len(value)) is not value}:
        records = [{} for _ in range(max(map(len, columns.values())))]
        for key, column in columns.items():
            for record, value in zip(records, column, strict=False):
                record[key.rpartition(".")[2] if key in clocks else key] = _cell(value)
        yield _sheet(records, rate)


def _is_frame(item: Any, names: dict[int, list[str]]) -> bool:
    if isinstance(item, list):
        return len(item) in names or any(map(_named_weight, item))
    return isinstance(item, dict)


def _members(value: Any, path: str, depth: int) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict) and depth < _DEEPEST:
        for key, member in value.items():
            yield from _members(member, _joined(path, key), depth + 1)
    else:
        yield path, value


def _cells(value: Any, path: str, names: dict[int, list[str]], depth: int) -> Iterator[tuple[str, str]]:
    """One frame, flat. A list is either named weights, or as long as a list of names elsewhere in the file."""
    for key, member in _members(value, path, depth):
        if not isinstance(member, list):
            yield key, _cell(member)
        elif pairs := [pair for each in member if (pair := _named_weight(each))]:
            yield from ((_joined(key, name), _cell(weight)) for name, weight in pairs)
        elif len(member) in names:
            yield from zip(names[len(member)], map(_cell, member), strict=True)
        elif len(member) == 1 and isinstance(member[0], dict | list) and depth < _DEEPEST:
            yield from _cells(member[0], key, names, depth + 1)
        elif member and not key:
            raise EmoticonError(f"a frame has {len(member)} weights, and no list has as many names")
        elif member:
            yield key, "a list"


def _named_weight(item: Any) -> tuple[str, Any] | None:
    fields = {plain(key): value for key, value in item.items()} if isinstance(item, dict) else {}
    name, weight = (next((key for key in keys if key in fields), None) for keys in (_NAME_KEYS, _VALUE_KEYS))
    return (str(fields[name]), fields[weight]) if name and weight else None


def _joined(path: str, key: str) -> str:
    return f"{path[-100:]}.{key}" if path else key


def _cell(value: Any) -> str:
    if isinstance(value, dict | list):
        return "a list"
    return "" if value is None else str(int(value) if isinstance(value, bool) else value).strip()


def _sheet(records: list[dict[str, str]], rate: float | None) -> Sheet:
    header = list(dict.fromkeys(key for record in records for key in record))
    if len(header) > MOST_COLUMNS:
        raise EmoticonError(f"its frames have more keys than the limit of {MOST_COLUMNS:,}")
    rows = ((number, [record.get(key, "") for key in header]) for number, record in enumerate(records, 1))
    return Sheet(header, rows, rate)
