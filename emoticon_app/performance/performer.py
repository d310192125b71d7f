"""`step`: from input events to one more tick of the live layer. The only stage with memory."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from emoticon_app.channels.events import Action, Event, WearVariant
from emoticon_app.channels.names import EMOTIONS, LEADS, PARTNERS, VISEMES, Floats, columns_of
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
            if event == Action("reroll"):
                self._cast[self.hands.on_partner].variation.reroll()
            elif isinstance(event, WearVariant):
                self._cast[event.partner].variation.wear(EMOTIONS.index(event.emotion), event.variant)
        live = self.hands.step(events)
        if voice is not None:
            live[_VISEMES] = np.minimum(live[_VISEMES] + voice, 1)
        if self._roles > 1:
            self._react(live[PARTNERS], reacting, moves_on)
        for role, half in enumerate((LEADS, PARTNERS)[: self._roles]):
            if moves_on:
                self._made[role] = self._cast[role].advance(self._as_seen(live, half))
            live[half][UNBIDDEN] = self._made[role]
        return live

    def see(self, channels: Floats, shows_take: bool) -> None:
        """What reached the face, which over a take is more than the live layer."""
        self._seen, self._over_take = channels, shows_take

    def _as_seen(self, live: Floats, half: slice) -> Floats:
        return (self._seen if self._over_take else live)[half]

    def _react(self, partner: Floats, reacting: bool, moves_on: bool) -> None:
        if moves_on:
            target = 0 * self._reacted
            if self._reaction:
                made = self._reaction.advance(feelings_of(self._seen, self._recipe)[:-1].astype(np.float32))
                target = np.where(made > _FAINTEST, made, 0) * np.float32(self._strength * reacting)
            self._reacted = np.clip(target, self._reacted - _REACTION_FADE, self._reacted + _REACTION_FADE)
        partner[_EMOTIONS] = np.minimum(partner[_EMOTIONS] + self._reacted, 1)
