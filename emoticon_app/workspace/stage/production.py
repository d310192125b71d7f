"""All that the audience's picture needs besides the engine's snapshots."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from emoticon_app.facs.recipe import Recipe
from emoticon_app.formats.rigs.names import DEFAULT_RIG
from emoticon_app.live.cue_media import needs_of
from emoticon_app.live.cue_staging import cued_backdrops, uses_moods
from emoticon_app.live.guests import present
from emoticon_app.live.setup import Setup
from emoticon_app.live.show import Stage
from emoticon_app.rig.mapping import OwnMapping
from emoticon_app.rig.staging import View
from emoticon_app.takes.take import Take
from emoticon_app.workspace.show.cast import Cast


class GuestPart(NamedTuple):
    """A character that a cue can put on. What is None is read from its files."""

    source: str
    mapping: OwnMapping | None = None
    recipe: Recipe | None = None


@dataclass(frozen=True)
class Production:
    stage: Stage
    cast: tuple[tuple[str, OwnMapping | None], ...]  # None keeps the mapping that is saved beside the rig
    recipe: Recipe
    take_recipe: Recipe
    view: View
    quality: str | None  # None chooses by the rasteriser
    # What is made ready before the curtain.
    guests: tuple[GuestPart, ...] = ()
    cued_backdrops: frozenset[str] = frozenset()
    has_moods: bool = False

    @classmethod
    def of(cls, setup: Setup, quality: str | None = None) -> Self:
        """Without a window."""
        show = setup.show
        return cls(
            show.stage,
            tuple((present(rig) or DEFAULT_RIG, None) for rig in show.rigs),
            setup.recipe,
            setup.recipe,
            show.partner.view if show.partner else "facing",
            quality,
            tuple(GuestPart(need.source) for need in needs_of(show.cues)[0] if need.kind == "character"),
            cued_backdrops(show),
            uses_moods(show),
        )

    @classmethod
    def on_stage(cls, setup: Setup, cast: Cast, take: Take | None, quality: str | None) -> Self:
        """With the workspace's take, and its mappings, which may not be saved yet."""
        return replace(
            cls.of(setup, quality),
            cast=tuple((actor.character.source, actor.character.own) for actor in cast.starting),
            take_recipe=take.recipe if take else setup.recipe,
            guests=tuple(
                GuestPart(source, actor.character.own, cast.guest_tables[source].recipe)
                for source, actor in cast.guests.items()
            ),
        )
