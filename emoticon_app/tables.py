"""Editable TOML tables, validated with errors that name the file and the key."""

import tomllib
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self, TypeVar, cast

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from emoticon_app.errors import EmoticonError
from emoticon_app.files import blaming, check_size

MOST_TABLE_BYTES = 4 << 20
Upgrader = Callable[[dict[str, Any]], dict[str, Any]]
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
    """The top level of a file. Its newest version is the default of `version`."""

    # The first leads from version 1 to 2, and so on. Each works on plain data, before validation.
    upgraders: ClassVar[tuple[Upgrader, ...]] = ()

    version: int = 1

    @field_validator("version")
    @classmethod
    def _known(cls, version: int) -> int:
        if version != (newest := len(cls.upgraders) + 1):
            known = f"up to version {newest}" if cls.upgraders else "version 1"
            raise ValueError(f"version {version} needs a newer EmotiCon; this one reads {known}")
        return version

    @classmethod
    def upgraded(cls, content: Any) -> Any:
        """A file that states no version is of version 1."""
        while isinstance(content, dict) and (version := content.get("version", 1)) in range(1, len(cls.upgraders) + 1):
            try:
                content = cls.upgraders[int(version) - 1](content) | {"version": int(version) + 1}
            except (LookupError, TypeError, AttributeError, ValueError) as error:
                raise EmoticonError(f"damaged: not laid out as version {version} is ({error!r})") from error
        return content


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
        content = tomllib.loads(text)
        return validated(kind, kind.upgraded(content) if issubclass(kind, Versioned) else content)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise EmoticonError(f"not valid TOML: {error}") from error
