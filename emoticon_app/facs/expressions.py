"""The expression table: how each feeling, at each level, sets the action units."""

import itertools
from functools import cached_property
from typing import Annotated, Literal, Self, get_args

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, model_validator

from emoticon_app.channels.names import EMOTIONS, UNITS, VARIANT_AXES, VISEME_NAMES, Floats
from emoticon_app.emotion.circumplex import FEELINGS, Feeling
from emoticon_app.facs.pose import UNIT_INDEX, SidedUnitName, UnitName, VisemeName, sided_units
from emoticon_app.facs.visibility import even_pace
from emoticon_app.files import asset
from emoticon_app.tables import Share, Table, Versioned, read_table

Form = dict[SidedUnitName, Share]
Shift = dict[SidedUnitName, Annotated[float, Field(ge=-1, le=1)]]
PostureName = Literal["yaw", "pitch", "roll", "lean", "gaze_x", "gaze_y"]
Seconds = Annotated[float, Field(ge=0, le=60)]


class Expression(Table):
    mild: Form
    basic: Form
    intense: Form
    core: tuple[UnitName, ...] = ()
    onset: Seconds = 0.5
    offset: Seconds = 0.8
    posture: dict[PostureName, Annotated[float, Field(ge=-45, le=45)]] = Field(default_factory=dict)  # degrees
    variants: Annotated[dict[str, Shift], Field(max_length=VARIANT_AXES)] = Field(default_factory=dict)

    def forms(self) -> Floats:
        """(level, unit, side), starting from neutral."""
        return np.stack([sided_units(form) for form in ({}, self.mild, self.basic, self.intense)])


class Limit(Table):
    """Units that pull against each other. They shrink together until their weighted sum fits `total`."""

    units: dict[UnitName, Annotated[float, Field(gt=0, le=100)]] = Field(min_length=2)
    total: Annotated[float, Field(ge=0.01)] = 1.0


class ExpressionTable(Versioned):
    feelings: dict[Feeling, Expression]
    limits: Annotated[tuple[Limit, ...], Field(max_length=200)] = ()
    visemes: dict[VisemeName, Form] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if missing := [feeling for feeling in FEELINGS if feeling not in self.feelings]:
            raise ValueError(f"feelings: {missing[0]} is missing")
        return self

    def with_expression(self, feeling: Feeling, expression: Expression) -> Self:
        return self.model_copy(update={"feelings": self.feelings | {feeling: expression}})


class Expressions:
    """An expression table as arrays."""

    def __init__(self, table: ExpressionTable) -> None:
        self._table = table
        forms = np.stack([table.feelings[feeling].forms() for feeling in FEELINGS])
        paces = np.stack([even_pace(each) for each in forms])
        # The faces along each fader, close enough to join with straight lines.
        shares = np.maximum(1 - np.abs(paces[..., None] - np.arange(4)), 0)
        faces = np.einsum("fpl,flus->fpus", shares, forms).astype(np.float32)
        self._steps, self._firsts = paces.shape[1] - 1, np.arange(len(FEELINGS)) * paces.shape[1]
        self._faces = faces.reshape(-1, len(UNITS), 2)
        self._slopes = np.diff(faces, axis=1, append=faces[:, -1:]).reshape(self._faces.shape)
        rows = [table.feelings[feeling] for feeling in FEELINGS]
        degrees = [[row.posture.get(name, 0) for name in get_args(PostureName)] for row in rows]
        self.postures: Floats = np.radians(degrees, dtype=np.float32)  # (feeling, posture)
        self.visemes = np.stack([sided_units(table.visemes.get(name, {})) for name in VISEME_NAMES])
        self._axes = np.zeros((len(EMOTIONS), VARIANT_AXES, len(UNITS) * 2), np.float32)
        for axes, row in zip(self._axes, rows, strict=False):
            for place, shift in enumerate(row.variants.values()):
                axes[place] = sided_units(shift).ravel()

    def units(self, feelings: NDArray[np.floating], variants: Floats | None = None) -> Floats:
        """(..., feeling) and (..., emotion, axis) to (..., unit, side), before limits."""
        along, before = np.modf(feelings * self._steps)
        place = before.astype(np.intp) + self._firsts
        each = self._faces[place] + self._slopes[place] * along.astype(np.float32)[..., None, None]
        if variants is not None:
            # A variant grows with its emotion, so it never shows on a face that does not feel it.
            reach = (
                variants
                * np.sqrt(feelings[..., :-1, None], dtype=np.float32)
                * np.minimum(feelings[..., :-1, None] * 8, 1)
            )
            shifts = (reach[..., None, :] @ self._axes).reshape(*reach.shape[:-1], len(UNITS), 2)
            each[..., :-1, :, :] = np.maximum(each[..., :-1, :, :] + shifts, 0)
        # A 3-norm is nearly a maximum, so shared units do not pile up, but it has no kink where the lead changes.
        units: Floats = np.minimum(np.cbrt((each * each * each).sum(axis=-3)), 1)
        return units

    def limited(self, units: Floats) -> Floats:
        units = units.copy()
        # Units only ever shrink here, so a limit that holds at the start holds throughout.
        strained = (self._strains @ units > 1).reshape(-1, len(self._strains), 2).any(axis=(0, 2))
        for members, shares in itertools.compress(self._limits, np.ravel(strained).tolist()):
            pulling = units.take(members, axis=-2)
            units[..., members, :] = pulling / np.maximum(shares @ pulling, 1)[..., None, :]
        return units

    @cached_property
    def _strains(self) -> Floats:
        strains = np.zeros((len(self._limits) + 1, len(UNITS)), np.float32)
        for row, (members, shares) in zip(strains, self._limits, strict=False):
            row[members] = shares
        return strains

    @cached_property
    def _limits(self) -> list[tuple[NDArray[np.intp], Floats]]:
        return [
            (
                np.array([UNIT_INDEX[unit] for unit in limit.units]),
                np.array([weight / limit.total for weight in limit.units.values()], np.float32),
            )
            for limit in self._table.limits
        ]


def load_expressions() -> ExpressionTable:
    return read_table(ExpressionTable, asset("expressions.toml"))
