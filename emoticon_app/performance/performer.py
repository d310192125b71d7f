"""`step`: from input events to one more tick of the live layer. The only stage with memory."""

from collections.abc import Mapping, Sequence
from typing import Protocol

import numpy as np

from emoticon_app.channels.events import Action, Event, WearVariant
from emoticon_app.channels.layout import LEAD, SECOND, column_of, columns_of
from emoticon_app.channels.names import ACCENTS, EMOTIONS, VISEMES, Floats
from emoticon_app.channels.ticks import to_ticks
from emoticon_app.channels.tracked import FOUND, TRACKED
from emoticon_app.easing import clamped
from emoticon_app.facs.recipe import Recipe
from emoticon_app.performance.evaluate import feelings_of
from emoticon_app.performance.generated_motion import GENERATED, GeneratedMotion
from emoticon_app.performance.hands import PANIC_SECONDS, Hands
from emoticon_app.performance.life.manners import MannerTable
from emoticon_app.performance.live_clips import LiveClips
from emoticon_app.variety.pool import Pool

_EMOTIONS, _VOICED, _GENERATED = map(columns_of, (EMOTIONS, (*VISEMES, *ACCENTS), GENERATED))
_TRACKED, _FOUND = columns_of(TRACKED), column_of(FOUND)
_REACTION_FADE = 1 / 48
_FAINTEST = 0.002


class Reaction(Protocol):
    def advance(self, lead: Floats) -> Floats: ...


class Performer:
    def __init__(
        self, recipe: Recipe, start: Mapping[str, float], seed: int | None = None, manners: MannerTable | None = None
    ) -> None:
        self.hands = Hands(recipe.table, start, seed)
        self._cast = [GeneratedMotion(None if seed is None else (seed, role), manners) for role in range(2)]
        self._made = np.zeros((2, len(GENERATED)), np.float32)
        self._reaction: Reaction | None = None
        self._reacted, self._strength = np.zeros(len(EMOTIONS), np.float32), 1.0
        self._seen, self._over_take = self.hands.layout.rest, False
        self.clips = LiveClips()
        self.tracked_role = LEAD

    def use(self, recipe: Recipe, pools: Sequence[Sequence[Pool | None]]) -> None:
        """One set of pools for each character on stage."""
        self._recipe, self._roles = recipe, len(pools)
        self.reaction = np.zeros(len(EMOTIONS), np.float32)  # its share in the partner's emotions on the last step
        self.hands.use_timing(recipe.table, recipe.partner.table)
        for motion, own_recipe, own_pools in zip(self._cast, (recipe, recipe.partner), pools, strict=False):
            motion.use(own_recipe, own_pools)

    def react_by(self, reaction: Reaction | None, strength: float) -> None:
        self._reaction, self._strength = reaction, strength

    def step(
        self,
        events: Sequence[Event],
        voice: Floats | None,
        face: Floats | None = None,
        *,
        reacting: bool,
        moves_on: bool,
    ) -> Floats:
        """At half or quarter speed, only the ticks that move on in the take also move what is generated."""
        for event in events:
            if isinstance(event, Action) and event.name == "reroll":
                self._cast[self.hands.on_partner].variation.reroll()
            elif isinstance(event, Action) and event.name == "panic":
                self.clips.fade_out(to_ticks(PANIC_SECONDS))
            elif isinstance(event, WearVariant):
                self._cast[event.partner].variation.wear(EMOTIONS.index(event.emotion), event.variant)
        played = self.hands.step(events)
        live = self.clips.over(played, self.hands.layout, moves_on=moves_on)
        if voice is not None:
            live[LEAD, _VOICED] = clamped(live[LEAD, _VOICED] + voice, -1, 1)
        if face is not None:
            # A clip's own tracked face takes the place of the performer's.
            tracked = live[self.tracked_role]
            tracked[_TRACKED] = clamped(tracked[_TRACKED] + face * (1 - tracked[_FOUND]), -1, 1)
        if moves_on:
            seen = (self._seen if self._over_take else live)[: self._roles]
            feelings = feelings_of(seen, self._recipe)
            if self._roles > 1:
                self._react(feelings[0, :-1], reacting)
                if not self._over_take:
                    feelings[1, :-1] += self._reacted
            for role, own in enumerate(seen):
                self._made[role] = self._cast[role].advance(own, feelings[role])
        live[: self._roles, _GENERATED] = self._made[: self._roles]
        if self._roles > 1:
            partner = live[SECOND]
            by_hand = partner[_EMOTIONS]
            partner[_EMOTIONS] = both = np.minimum(by_hand + self._reacted, 1)
            self.reaction = both - by_hand
        return live

    def see(self, channels: Floats, shows_take: bool) -> None:
        """What reached the face, which over a take is more than the live layer."""
        self._seen, self._over_take = channels, shows_take

    def _react(self, lead: Floats, reacting: bool) -> None:
        made = self._reaction.advance(lead) if self._reaction else 0 * lead
        target = made * (made > _FAINTEST) * np.float32(self._strength * reacting)
        self._reacted = clamped(target, self._reacted - _REACTION_FADE, self._reacted + _REACTION_FADE)
