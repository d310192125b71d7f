"""The tables that turn channels into a face. A take carries its own, so it outlives the defaults."""

from dataclasses import dataclass
from functools import cached_property

from emoticon_app.emotion.circumplex import Circumplex, load_circumplex
from emoticon_app.facs.expressions import Expressions, ExpressionTable, load_expressions


@dataclass(frozen=True)
class Recipe:
    table: ExpressionTable
    circumplex: Circumplex

    @cached_property
    def expressions(self) -> Expressions:
        return Expressions(self.table)


def default_recipe() -> Recipe:
    return Recipe(load_expressions(), load_circumplex())
