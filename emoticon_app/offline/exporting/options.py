"""The options of an export, whether they come from the command line, the window or Python."""

from dataclasses import dataclass
from fractions import Fraction

from emoticon_app.rig.staging import View

WHO = ("lead", "partner", "both")
CURVES = ("linear", "bezier")


@dataclass(frozen=True)
class ExportOptions:
    rig: str | None = None  # None: the take's own, or else the default head
    partner: str | None = None
    fps: Fraction | None = None  # None: the take's own, or else 30
    format: str | None = None
    start: float = 0.0
    end: float | None = None
    size: tuple[int, int] = (1280, 720)
    max_shapes: int | None = None
    who: str | None = None  # None: both of a duet, where the format holds two
    view: View = "facing"
    curves: str = "linear"  # only `.json` has a choice
    animation_only: bool = False
    burn_in: bool = False
