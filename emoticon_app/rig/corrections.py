"""What a user may say about a rig's anatomy, where its geometry misled us."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from emoticon_app.tables import Table

Axis = Literal["+x", "-x", "+y", "-y", "+z", "-z"]  # of the file


class Corrections(Table):
    front: Axis | None = None
    up: Axis | None = None
    head: str | None = None  # a bone's name
    zoom: Annotated[float, Field(ge=0.25, le=4)] = 1.0
    lift: Annotated[float, Field(ge=-1, le=1)] = 0.0  # of the camera, in heights of the picture

    @model_validator(mode="after")
    def _square(self) -> Self:
        if self.front and self.up and self.front[1] == self.up[1]:
            raise ValueError("front and up lie along the same axis")
        return self
