"""A material's JSON, read forgivingly: a value that makes no sense is reported, and its default stands in."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self, TypeGuard

from emoticon_app.formats.rigs.gltf.document import Json

MOST = 1e6  # leaves a shader room to square it


@dataclass(frozen=True)
class Fields:
    json: Json
    complain: Callable[[str], None]

    def __bool__(self) -> bool:
        return bool(self.json)

    def get(self, key: str) -> Any:
        return self.json.get(key)

    def within(self, *keys: str) -> Self:
        found = self.json
        for key in keys:
            inner = found.get(key)
            if inner is not None and not isinstance(inner, dict):
                self.complain(f"{key} is left out: it is not an object")
            found = inner if isinstance(inner, dict) else {}
        return type(self)(found, self.complain)

    def has_extension(self, name: str) -> bool:
        return name in self.within("extensions").json

    def number(self, key: str, default: float, low: float = 0, high: float = 1) -> float:
        value = self.json.get(key)
        if _is_number(value):
            return float(min(max(value, low), high))
        if value is not None:
            self.complain(f"{key} is left out: it is not a number")
        return default

    def numbers(self, key: str, default: tuple[float, ...], low: float = 0, high: float = MOST) -> tuple[float, ...]:
        values = self.json.get(key)
        if isinstance(values, list) and len(values) >= len(default) and all(map(_is_number, values)):
            return tuple(float(min(max(value, low), high)) for value in values[: len(default)])
        if values is not None:
            self.complain(f"{key} is left out: it is not {len(default)} numbers")
        return default


def _is_number(value: object) -> TypeGuard[float]:
    return isinstance(value, int) or (isinstance(value, float) and math.isfinite(value))
