"""The `[tracker]` of a show."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field

from emoticon_app.channels.names import PARTNER
from emoticon_app.channels.tracked import TRACKER_MIX
from emoticon_app.facs.pose import among
from emoticon_app.tables import Share, Table
from emoticon_app.tracking.calibration import USUAL_FOR_A_CAMERA, Calibration

Kind = Literal["livelink_in", "ifacialmocap", "vtube_studio", "vmc_in", "camera"]
KINDS: tuple[Kind, ...] = get_args(Kind)
TITLES = dict(zip(KINDS, ("Live Link Face", "iFacialMocap", "VTube Studio", "VMC", "Webcam"), strict=True))
CAMERA_SMOOTHING = 0.5
_Name = Annotated[str, Field(min_length=1, max_length=1000, pattern=r"^[^\x00]*$", coerce_numbers_to_str=True)]


class Tracker(Table):
    livelink_in: _Name | None = None
    ifacialmocap: _Name | None = None
    vtube_studio: _Name | None = None
    vmc_in: _Name | None = None
    camera: _Name | None = None
    plays: Literal["lead", "partner"] = "lead"
    mirror: bool = False
    smoothing: Share | None = None
    mix: dict[Annotated[str, among(TRACKER_MIX)], Share] = Field(default_factory=dict)  # the desk's values at the start
    calibrations: dict[Kind, Calibration] = Field(default_factory=dict)

    @property
    def kinds(self) -> list[Kind]:
        """Those that are on."""
        return [kind for kind in KINDS if getattr(self, kind)]

    @property
    def prefix(self) -> str:
        return PARTNER * (self.plays == "partner")

    @property
    def desk(self) -> dict[str, float]:
        return {self.prefix + name: value for name, value in self.mix.items()}

    def smoothing_of(self, kind: str) -> float:
        """Unless it is set, a phone gets none, since it does its own."""
        return CAMERA_SMOOTHING * (kind == "camera") if self.smoothing is None else self.smoothing

    def calibration_of(self, kind: Kind) -> Calibration:
        return self.calibrations.get(kind) or (USUAL_FOR_A_CAMERA if kind == "camera" else _AS_IT_COMES)

    def calibrated(self, kind: Kind, calibration: Calibration) -> Self:
        return self.changed(calibrations=self.calibrations | {kind: calibration})


_AS_IT_COMES = Calibration()
