"""Writing a table over a file that a person may have written in, and reading a setting that may be damaged."""

import logging
import re
import tomllib
from collections.abc import MutableMapping
from pathlib import Path
from typing import Any

import tomli_w

from emoticon_app.errors import EmoticonError
from emoticon_app.files import blaming
from emoticon_app.saving import keep_a_copy, replacing
from emoticon_app.tables import MOST_TABLE_BYTES, T, Table, read_table, validated

log = logging.getLogger(__name__)

_STRING_OR_COMMENT = re.compile(r""""(?:\\.|[^"\\\n])*"|'[^'\n]*'|(#.*)""")


def read_setting(kind: type[T], path: Path) -> T | None:
    """For a file that nobody asked for now, which must not keep a show from starting."""
    try:
        return read_table(kind, path)
    except EmoticonError as error:
        log.warning("%s. It is left out", error)
        return None


def write_table(table: Table, path: Path) -> None:
    """Comments stay. Where some cannot, since what they describe has gone, the old file is kept beside the new."""
    content = table.model_dump(mode="json", exclude_none=True)
    with blaming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        fits = path.is_file() and path.stat().st_size <= MOST_TABLE_BYTES
        before = path.read_bytes() if fits else b""
    old = before.decode("utf-8-sig", "replace").replace("\r\n", "\n")
    text = tomli_w.dumps(content)
    if comments := _comments(old):
        text = _edited(old, table, content) or text
        if not comments <= _comments(text):
            log.warning("%s loses a comment, so its earlier text is kept as %s", path.name, keep_a_copy(path))
    with replacing(path) as file:
        file.write(text.replace("\n", "\r\n" if b"\r\n" in before else "\n").encode())


def _comments(text: str) -> set[str]:
    return {comment.strip() for comment in _STRING_OR_COMMENT.findall(text) if comment}


def _edited(old: str, table: Table, content: dict[str, Any]) -> str | None:
    import tomlkit  # slow to import, and only for a file with comments

    needed = table.model_dump(mode="json", exclude_none=True, exclude_defaults=True) | {
        "version": content.get("version")
    }
    try:
        _update(document := tomlkit.parse(old), content, needed)
        text = tomlkit.dumps(document)
        return text if validated(type(table), tomllib.loads(text)) == table else None
    except (EmoticonError, ValueError, TypeError, RecursionError):
        return None


def _update(written: MutableMapping[str, Any], content: dict[str, Any], needed: dict[str, Any]) -> None:
    """Touches only what differs, and adds no key that has its default value."""
    for key in written.keys() - content.keys():
        del written[key]
    for key, value in content.items():
        if key not in written:
            if key in needed:
                written[key] = needed[key]
        elif isinstance(value, dict) and isinstance(written[key], dict):
            _update(written[key], value, needed.get(key, {}))
        elif (
            value and isinstance(written[key], list) and all(isinstance(each, dict) for each in (*value, *written[key]))
        ):
            _update_rows(written[key], value, needed.get(key, value))
        elif written[key] != value:
            written[key] = value


def _update_rows(written: list[Any], rows: list[dict[str, Any]], needed: list[dict[str, Any]]) -> None:
    import tomlkit.items

    # A row that has an id takes its comments along when it moves.
    by_id = {row["id"]: row for row in written if "id" in row}
    unnamed = iter([row for row in written if "id" not in row])
    new_row = tomlkit.table if isinstance(written, tomlkit.items.AoT) else tomlkit.inline_table
    ordered = [by_id[row["id"]] if row.get("id") in by_id else next(unnamed, new_row()) for row in rows]
    for each, row, its_needs in zip(ordered, rows, needed, strict=True):
        _update(each, row, its_needs)
    same = next(
        (place for place, each in enumerate(ordered) if place >= len(written) or written[place] is not each),
        len(ordered),
    )
    while len(written) > same:
        del written[len(written) - 1]
    for each in ordered[same:]:
        written.append(each)
