"""`step`: from input events to one more tick of the live layer. The only stage with memory."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from emoticon_app.channels.events import Action, Event, WearVariant
from emoticon_app.channels.names import EMOTIONS, VISEMES, Floats, columns_of
from emoticon_app.facs.recipe import Recipe
from emoticon_app.performance.evaluate import feelings_of
from emoticon_app.performance.hands import Hands
from emoticon_app.performance.unbidden import UNBIDDEN, Unbidden
from emoticon_app.variety.pool import Pool

_EMOTIONS, _VISEMES = columns_of(EMOTIONS), columns_of(VISEMES)
_REACTION_FADE = 1 / 48
_FAINTEST = 0.002


class Reaction(Protocol):
    def advance(self, lead: Floats) -> Floats: ...


class Performer:
    def __init__(self, recipe: Recipe, start: Floats, seed: int | None = None) -> None:
        self.hands = Hands(recipe.table, start, seed)
        self._cast = [Unbidden(None if seed is None else (seed, role)) for role in range(2)]
        self._made = np.zeros((2, UNBIDDEN.stop - UNBIDDEN.start), np.float32)
        self._reaction: Reaction | None = None
        self._reacted, self._strength = np.zeros(len(EMOTIONS), np.float32), 1.0
        self._seen, self._over_take = start, False

    def use(self, recipe: Recipe, pools: Sequence[Sequence[Pool | None]]) -> None:
        """One set of pools for each character on stage."""
        self._recipe, self._roles = recipe, len(pools)
        self.hands.use_timing(recipe.table, recipe.partner.table)
        for unbidden, own_recipe, own_pools in zip(self._cast, (recipe, recipe.partner), pools, strict=False):
            unbidden.use(own_recipe, own_pools)

    def react_by(self, reaction: Reaction | None, strength: float) -> None:
        self._reaction, self._strength = reaction, strength

    def step(self, events: Sequence[Event], voice: Floats | None, *, reacting: bool, moves_on: bool) -> Floats:
        """At half or quarter speed, only the ticks that move on in the take also move what is generated."""
        for event in events:
            if isinstance(event, Action) and event.name == "reroll":
                self._cast[self.hands.on_partner].variation.reroll()
            elif isinstance(event, WearVariant):
                self._cast[event.partner].variation.wear(EMOTIONS.index(event.emotion), event.variant)
        live = self.hands.step(events)
        if voice is not None:
            live[_VISEMES] = np.minimum(live[_VISEMES] + voice, 1)
        if moves_on:
            seen = (self._seen if self._over_take else live).reshape(2, -1)[: self._roles]
            feelings = feelings_of(seen, self._recipe)
            if self._roles > 1:
                self._react(feelings[0, :-1], reacting)
                if not self._over_take:
                    feelings[1, :-1] += self._reacted
            for role, own in enumerate(seen):
                self._made[role] = self._cast[role].advance(own, feelings[role])
        cast = live.reshape(2, -1)[: self._roles]
        cast[:, UNBIDDEN] = self._made[: self._roles]
        if self._roles > 1:
            cast[1, _EMOTIONS] = np.minimum(cast[1, _EMOTIONS] + self._reacted, 1)
        return live

    def see(self, channels: Floats, shows_take: bool) -> None:
        """What reached the face, which over a take is more than the live layer."""
        self._seen, self._over_take = channels, shows_take

    def _react(self, lead: Floats, reacting: bool) -> None:
        made = self._reaction.advance(lead) if self._reaction else 0 * lead
        target = made * (made > _FAINTEST) * np.float32(self._strength * reacting)
        self._reacted = np.minimum(np.maximum(target, self._reacted - _REACTION_FADE), self._reacted + _REACTION_FADE)
