"""Guests: the characters that cues put in the lead's place. And the stand-in for a rig that is missing."""

from dataclasses import dataclass
from pathlib import Path

from emoticon_app.facs.recipe import Recipe, recipe_of
from emoticon_app.formats.native.rated_sets import Pools, load_pools
from emoticon_app.formats.rigs.character import avatar_of, character_name
from emoticon_app.formats.rigs.names import DEFAULT_RIG, is_bundled
from emoticon_app.live.show import Show
from emoticon_app.rig.avatar import Avatar


@dataclass(frozen=True, eq=False)
class Guest:
    """What the engine needs of one."""

    recipe: Recipe
    pools: Pools
    avatar: Avatar


def open_guest(source: str, show: Show) -> Guest:
    recipe = recipe_of(*map(character_name, (source, *show.rigs[1:])))
    _ = recipe.expressions, recipe.partner.expressions, recipe.displays  # a tick would be slow to work them out
    return Guest(recipe, load_pools(character_name(source), recipe.table), avatar_of(source))


def present(rig: str | None) -> str | None:
    """The rig, or None for the default one if its file is missing."""
    return rig if rig and (is_bundled(rig) or Path(rig).exists()) else None


def missing_cast(show: Show) -> list[str]:
    return [
        f"The {role}'s rig is missing, so {DEFAULT_RIG.capitalize()} stands in: {rig}"
        for role, rig in zip(("lead", "partner"), show.rigs, strict=False)
        if rig and not present(rig)
    ]
