"""What an engine runs with. The workspace reads the files, so that their errors reach the user."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from emoticon_app.errors import EmoticonError, suggestion
from emoticon_app.facs.recipe import Recipe, default_recipe, recipe_of
from emoticon_app.formats.native.partner_model import read_model
from emoticon_app.formats.native.rated_sets import Pools, load_pools
from emoticon_app.formats.rigs.character import avatar_of, character_name
from emoticon_app.gestures.table import GestureTable, load_gestures
from emoticon_app.inputs.profiles import Profile, load_profiles
from emoticon_app.live.show import Show
from emoticon_app.partner.network import Network
from emoticon_app.partner.rules import Rule, load_rules
from emoticon_app.partner.settings import BY_HAND, BY_MODEL
from emoticon_app.performance.life.manners import MannerTable, load_manners
from emoticon_app.rig.avatar import Avatar
from emoticon_app.rig.naming.shape_names import ShapeTable, load_shape_table


@dataclass(frozen=True, eq=False)
class Setup:
    recipe: Recipe = field(default_factory=default_recipe)
    show: Show = field(default_factory=Show)
    reaction: Rule | Network | None = None
    pools: tuple[Pools, Pools] = ((), ())  # the lead's and the partner's
    start: dict[str, float] = field(default_factory=dict)  # the desk's first values
    start_cues: tuple[str, str] = ("", "")  # the ids of the current cue and of the one on standby
    start_character: str = ""  # the guest who is on
    seed: int | None = None
    profiles: dict[str, Profile] = field(default_factory=load_profiles)
    shapes: ShapeTable = field(default_factory=load_shape_table)
    gestures: dict[str, GestureTable] = field(default_factory=load_gestures)
    avatars: tuple[Avatar, ...] = ()  # of the cast, for VMC's bones
    manners: MannerTable = field(default_factory=load_manners)
    start_staging: dict[str, Any] | None = None  # from `snapshot.staging.stored()`; None is as the show opens
    swaying: frozenset[str] = frozenset()  # the guests with whom the cast has follow-through; "" is with none
    only_actions: frozenset[str] | None = None  # in show mode, those that a device or OSC may set off


def called_for_by(show: Show) -> dict[str, Any]:
    """The parts of a setup that a show's cast decides, but for the pools, which are slower to make."""
    names = [character_name(rig) for rig in show.rigs]
    avatars = tuple(map(avatar_of, show.rigs))
    return {"show": show, "recipe": recipe_of(*names), "reaction": _reaction(show), "avatars": avatars}


def pools_for(show: Show, recipe: Recipe) -> tuple[Pools, Pools]:
    lead, *partner = (
        load_pools(character_name(rig), each.table)
        for rig, each in zip(show.rigs, (recipe, recipe.partner), strict=False)
    )
    return lead, partner[0] if partner else ()


def _reaction(show: Show) -> Rule | Network | None:
    if show.partner is None or show.partner.reacts == BY_HAND:
        return None
    if show.partner.reacts == BY_MODEL:
        if not show.partner.model:
            raise EmoticonError("the partner has no model yet: press Learn, or open one")
        return read_model(Path(show.partner.model))
    if (name := show.partner.reacts) not in (rules := load_rules()):
        raise EmoticonError(f"no rule for the partner is called {name!r}{suggestion(name, rules)}")
    return rules[name]
