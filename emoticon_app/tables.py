"""Editable TOML tables, validated with errors that name the file and the key."""

import tomllib
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar, cast

import tomli_w
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from emoticon_app.errors import EmoticonError
from emoticon_app.files import blaming, check_size, replacing

MOST_TABLE_BYTES = 4 << 20
Share = Annotated[float, Field(ge=0, le=1)]


class Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    def __eq__(self, other: object) -> bool:
        """By fields alone: pydantic's own also compares cached properties, which may be arrays."""
        return type(other) is type(self) and all(
            getattr(self, name) == getattr(other, name) for name in type(self).model_fields
        )

    def changed(self, **changes: Any) -> Self:
        """A validated copy."""
        return validated(type(self), {name: getattr(self, name) for name in type(self).model_fields} | changes)


class Versioned(Table):
    """The top level of a file. A format that moves past version 1 overrides the check with its upgrade."""

    version: int = 1

    @field_validator("version")
    @classmethod
    def _known(cls, version: int) -> int:
        if version != 1:
            raise ValueError(f"version {version} needs a newer EmotiCon; this one reads version 1")
        return version


T = TypeVar("T", bound=Table)


def validated(kind: type[T], content: Any) -> T:
    try:
        return kind.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(str(part) for part in first["loc"] if part != "[key]")
        cause = first["msg"].removeprefix("Value error, ")
        raise EmoticonError(f"{key}: {cause}" if key else cause) from error


def read_table(kind: type[T], path: Path) -> T:
    with blaming(path):
        check_size(path, MOST_TABLE_BYTES)
        return cast(T, _parsed(kind, path.read_text(encoding="utf-8-sig")))


@lru_cache(32)
def _parsed(kind: type[Table], text: str) -> Table:
    """Tables are read again for every rig, in case they were edited, and seldom are."""
    try:
        return validated(kind, tomllib.loads(text))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise EmoticonError(f"not valid TOML: {error}") from error


def write_table(table: Table, path: Path) -> None:
    with blaming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        tomli_w.dump(table.model_dump(mode="json", exclude_none=True), file)
