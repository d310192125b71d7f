"""How a take was last exported from the window, kept with it so that one key can do so again."""

from collections.abc import Callable
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field

from emoticon_app.channels.ticks import MOST_TICKS, TICK_RATE, parse_rate
from emoticon_app.files import plain_text
from emoticon_app.tables import Table

_Name = Annotated[str, Field(min_length=1, pattern=r"^[^\x00]*$")]
_Seconds = Annotated[float, Field(ge=0, le=MOST_TICKS / TICK_RATE)]
_Count = Annotated[int, Field(ge=1, le=10**9)]


class ExportSettings(Table):
    path: _Name
    ticket: str  # drawn when the user names the path; only that user's computer knows the two together
    format: str
    rig: _Name | None = None
    partner: _Name | None = None
    fps: Annotated[str, AfterValidator(lambda text: str(parse_rate(text)))] | None = None  # None: the take's own
    start: _Seconds = 0.0
    end: _Seconds | None = None
    size: tuple[_Count, _Count] = (1280, 720)
    max_shapes: _Count | None = None
    who: Literal["lead", "partner", "both"] | None = None
    view: Literal["side-by-side", "facing", "leads-eyes", "partners-eyes"] = "facing"
    curves: Literal["linear", "bezier"] = "linear"
    animation_only: bool = False
    burn_in: bool = False

    def with_files(self, renamed: Callable[[str], str], is_bundled: Callable[[str], bool]) -> Self:
        rigs = {role: rig for role in ("rig", "partner") if (rig := getattr(self, role)) and not is_bundled(rig)}
        return self.changed(**{key: plain_text(renamed(name)) for key, name in (rigs | {"path": self.path}).items()})
