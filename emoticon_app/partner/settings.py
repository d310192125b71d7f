"""A show's second character."""

from typing import Annotated

from pydantic import Field

from emoticon_app.rig.staging import View
from emoticon_app.tables import Table

BY_HAND, BY_MODEL = "hand", "model"


class Partner(Table):
    rig: str = "kofi"
    view: View = "facing"
    reacts: str = BY_HAND  # or BY_MODEL, or the name of a rule
    delay: Annotated[float, Field(ge=0, le=10)] = 0.5
    strength: Annotated[float, Field(ge=0, le=2)] = 0.8
    model: str | None = None
