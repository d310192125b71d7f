"""The expression table: how each feeling, at each level, sets the action units."""

from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, model_validator

from emoticon_app.channels.mixes import within_one
from emoticon_app.channels.names import EMOTIONS, UNITS, VARIANT_AXES, VISEME_NAMES, Floats
from emoticon_app.emotion.circumplex import FEELINGS, Feeling
from emoticon_app.facs.pose import UNIT_INDEX, SidedUnitName, UnitName, VisemeName, sided_units
from emoticon_app.facs.visibility import even_pace
from emoticon_app.files import asset
from emoticon_app.tables import Share, Table, Upgrader, Versioned, read_table

Form = dict[SidedUnitName, Share]
Shift = dict[SidedUnitName, Annotated[float, Field(ge=-1, le=1)]]
PostureName = Literal["yaw", "pitch", "roll", "lean", "gaze_x", "gaze_y"]
Posture = dict[PostureName, Annotated[float, Field(ge=-45, le=45)]]  # degrees
Seconds = Annotated[float, Field(ge=0, le=60)]
WayName = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_-]*$")]

# An emotion's first `variant.` channels are its details, and the rest its ways.
DETAILS, WAYS = 5, 5
# The powers of the emotion's level by which a variant's parts grow: its face, its peak, and its hold on the plain face.
_GROWTH = np.array([[0.5], [2], [0]], np.float32)
# On a tick's small arrays, a product is quicker than `sum`, and so is an array than a Python number.
_EVERY_FEELING = np.ones(len(FEELINGS), np.float32)
_ZERO, _LEAST_ROOM, _ONE, _EIGHT = (np.array(number, np.float32) for number in (0, 1e-4, 1, 8))


class Way(Table):
    """Another way to feel an emotion. It takes the place of the plain face and posture."""

    face: Form
    peak: Form = Field(default_factory=dict)  # joins the face late on the fader, so that annoyance does not shout
    posture: Posture = Field(default_factory=dict)


class Expression(Table):
    mild: Form
    basic: Form
    intense: Form
    core: tuple[UnitName, ...] = ()
    onset: Seconds = 0.5
    offset: Seconds = 0.8
    posture: Posture = Field(default_factory=dict)
    variants: Annotated[dict[str, Shift], Field(max_length=DETAILS)] = Field(default_factory=dict)
    ways: Annotated[dict[WayName, Way], Field(max_length=WAYS)] = Field(default_factory=dict)

    def forms(self) -> Floats:
        """(level, unit, side), starting from neutral."""
        return np.stack([sided_units(form) for form in ({}, self.mild, self.basic, self.intense)])


class Limit(Table):
    """Units that pull against each other. They shrink together until their weighted sum fits `total`."""

    units: dict[UnitName, Annotated[float, Field(gt=0, le=100)]] = Field(min_length=2)
    total: Annotated[float, Field(ge=0.01)] = 1.0


def _to_version_2(table: dict[str, Any]) -> dict[str, Any]:
    """Version 1 has no ways. It is given none, so that it looks as it did."""
    return table


class ExpressionTable(Versioned):
    upgraders: ClassVar[tuple[Upgrader, ...]] = (_to_version_2,)

    version: int = 2
    feelings: dict[Feeling, Expression]
    limits: Annotated[tuple[Limit, ...], Field(max_length=200)] = ()
    visemes: dict[VisemeName, Form] = Field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _upgraded_inside_a_take(cls, content: Any) -> Any:
        return cls.upgraded(content)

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
        self._faces = faces.reshape(-1, len(UNITS) * 2)
        self._slopes = np.diff(faces, axis=1, append=faces[:, -1:]).reshape(self._faces.shape)
        rows = [table.feelings[feeling] for feeling in FEELINGS]
        self.postures = np.stack([_radians(row.posture) for row in rows])  # (feeling, posture)
        self.visemes = np.stack([sided_units(table.visemes.get(name, {})) for name in VISEME_NAMES])
        # What each channel adds to the units, and in a last column what it takes from the plain face.
        shifts = np.zeros((len(EMOTIONS), len(_GROWTH), VARIANT_AXES, len(UNITS) * 2 + 1), np.float32)
        turns = np.zeros((len(EMOTIONS), VARIANT_AXES, self.postures.shape[1]), np.float32)
        for (face, peak, hold), turn, row in zip(shifts, turns, rows, strict=False):
            for axis, shift in enumerate(row.variants.values()):
                face[axis, :-1] = sided_units(shift).ravel()
            for axis, way in enumerate(row.ways.values(), DETAILS):
                face[axis, :-1], peak[axis, :-1] = sided_units(way.face).ravel(), sided_units(way.peak).ravel()
                hold[axis, -1], turn[axis] = 1, _radians(way.posture) - _radians(row.posture)
        self._shifts = shifts.reshape(len(EMOTIONS), -1, shifts.shape[-1])
        self._turns = turns.reshape(-1, turns.shape[-1])

    def posture(self, feelings: Floats, variants: Floats | None = None) -> Floats:
        """(..., feeling) and (..., emotion, axis) to (..., posture)"""
        shares = within_one(feelings)
        posture: Floats = shares @ self.postures
        if variants is not None:
            posture += (shares[..., :-1, None] * variants).reshape(*shares.shape[:-1], -1) @ self._turns
        return posture

    def units(self, feelings: NDArray[np.floating], variants: Floats | None = None) -> Floats:
        """(..., feeling) and (..., emotion, axis) to (..., unit, side), before limits."""
        along, before = np.modf(feelings * self._steps)
        place = before.astype(np.intp) + self._firsts
        each = self._slopes.take(place, axis=0)
        each *= along[..., None]
        each += self._faces.take(place, axis=0)
        if variants is not None:
            # A variant grows with its emotion, so it never shows on a face that does not feel it.
            levels, varied = feelings[..., :-1, None, None], each[..., :-1, :]
            reach = levels**_GROWTH * np.minimum(levels * _EIGHT, _ONE) * variants[..., None, :]
            shifts = (reach.reshape(*reach.shape[:-2], 1, -1) @ self._shifts)[..., 0, :]
            np.maximum(varied * (_ONE - shifts[..., -1:]) + shifts[..., :-1], _ZERO, out=varied)
        # A 3-norm is nearly a maximum, so shared units do not pile up, but it has no kink where the lead changes.
        units: Floats = np.minimum(np.cbrt(_EVERY_FEELING @ (each * each * each)), _ONE)
        return units.reshape(*units.shape[:-1], len(UNITS), 2)

    def limited(self, units: Floats) -> Floats:
        units = units.copy()
        # Units only ever shrink here, so a limit that holds at the start holds throughout.
        for strained in sorted(set((self._strains @ units > _ONE).nonzero()[-2].tolist())):
            shares, members = self._limits[strained]
            np.divide(units, np.maximum(shares @ units, _ONE), out=units, where=members)
        return units

    def limited_beside(self, units: Floats, fixed: Floats) -> Floats:
        """Only `units` shrink, into what the `fixed` ones leave of each limit."""
        units, rooms = units.copy(), np.maximum(_ONE - self._strains @ fixed, _LEAST_ROOM)
        for strained in sorted(set((self._strains @ units > rooms).nonzero()[-2].tolist())):
            shares, members = self._limits[strained]
            np.divide(units, np.maximum(shares @ units / rooms[..., strained, None, :], _ONE), out=units, where=members)
        return units

    @cached_property
    def _strains(self) -> Floats:
        strains = np.zeros((len(self._table.limits), len(UNITS)), np.float32)
        for row, limit in zip(strains, self._table.limits, strict=True):
            for unit, weight in limit.units.items():
                row[UNIT_INDEX[unit]] = weight / limit.total
        return strains

    @cached_property
    def _limits(self) -> list[tuple[Floats, NDArray[np.bool_]]]:
        return [(shares[None], shares[:, None] > 0) for shares in self._strains]


def _radians(posture: Posture) -> Floats:
    return np.radians([posture.get(name, 0) for name in get_args(PostureName)], dtype=np.float32)


def load_expressions() -> ExpressionTable:
    return read_table(ExpressionTable, asset("expressions.toml"))
