"""The tables that turn channels into a face. A take carries its own, so it outlives the defaults."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from emoticon_app.emotion.circumplex import Circumplex, load_circumplex
from emoticon_app.facs.displays import Displays, DisplayTable, load_displays
from emoticon_app.facs.expressions import Expressions, ExpressionTable, load_expressions
from emoticon_app.files import settings_folder
from emoticon_app.tables import read_table


@dataclass(frozen=True)
class Recipe:
    table: ExpressionTable
    circumplex: Circumplex
    partner_table: ExpressionTable | None = None
    display_table: DisplayTable = field(default_factory=load_displays)

    @property
    def partner(self) -> "Recipe":
        return self._other or self

    @cached_property
    def _other(self) -> "Recipe | None":
        """Never itself, which would leave every outworn recipe to the garbage collector."""
        return Recipe(self.partner_table, self.circumplex, None, self.display_table) if self.partner_table else None

    @cached_property
    def expressions(self) -> Expressions:
        return Expressions(self.table)

    @cached_property
    def displays(self) -> Displays:
        return Displays(self.display_table)


def default_recipe() -> Recipe:
    return Recipe(table := load_expressions(), load_circumplex(), None, load_displays(table))


def table_path(character: str) -> Path:
    """Where a character's own expression table is kept."""
    return settings_folder() / "characters" / f"{character.lower()}.toml"


def table_of(character: str) -> ExpressionTable:
    own = table_path(character)
    return read_table(ExpressionTable, own) if own.exists() else load_expressions()


def recipe_of(character: str, partner: str | None = None) -> Recipe:
    table = table_of(character)
    partners = table_of(partner) if partner else table
    return Recipe(table, load_circumplex(), None if partners == table else partners, load_displays(table, partners))
