"""`take.json`, the index of a take's archive."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field

from emoticon_app.channels.fields import ChannelName
from emoticon_app.channels.ticks import MOST_TICKS
from emoticon_app.emotion.circumplex import Circumplex
from emoticon_app.facs.displays import DisplayTable, load_displays
from emoticon_app.facs.expressions import ExpressionTable
from emoticon_app.facs.recipe import Recipe
from emoticon_app.formats.native.stored_reference import StoredReference
from emoticon_app.formats.native.stored_words import StoredWords
from emoticon_app.tables import Table, Upgrader, Versioned
from emoticon_app.takes.clips import MOST_CLIPS
from emoticon_app.takes.export_settings import ExportSettings
from emoticon_app.takes.take import MOST_FIRST_FRAME, MOST_GAIN, MOST_LAYERS, SPEEDS

Ticks = Annotated[int, Field(ge=0, le=MOST_TICKS)]
Length = Annotated[int, Field(ge=1, le=MOST_TICKS)]
Gain = Annotated[float, Field(ge=0, le=MOST_GAIN)]


class StoredRecipe(Table):
    expressions: ExpressionTable
    circumplex: Circumplex
    partner: ExpressionTable | None = None
    displays: DisplayTable | None = None

    @classmethod
    def of(cls, recipe: Recipe) -> Self:
        return cls(
            expressions=recipe.table,
            circumplex=recipe.circumplex,
            partner=recipe.partner_table,
            displays=recipe.display_table,
        )

    def restored(self) -> Recipe:
        displays = load_displays().without_signs() if self.displays is None else self.displays
        return Recipe(self.expressions, self.circumplex, self.partner, displays)


class StoredCurve(Table):
    """A layer's curves lie in its member of the archive, one after another."""

    channel: ChannelName
    kind: Literal["samples", "keys"]
    count: Length
    # Samples that are drawn through smooth keys at these ticks, and are read as those keys.
    drawn_through: Annotated[list[Ticks], Field(min_length=1)] | None = None

    @property
    def size(self) -> int:
        return self.count * (4 if self.kind == "samples" else 40)


class StoredClip(Table):
    source: Annotated[int, Field(ge=0)]
    name: str
    start: Annotated[int, Field(ge=-10 * MOST_TICKS, le=MOST_TICKS)]
    gain: Gain
    speed: Annotated[float, Field(ge=SPEEDS[0], le=SPEEDS[1])]


class StoredLayer(Table):
    member: str
    curves: tuple[StoredCurve, ...]
    length: Length
    name: str
    start: Ticks
    fade_in: Ticks
    fade_out: Ticks
    replaces: frozenset[ChannelName]
    relative: bool = False
    gain: Gain
    muted: bool
    soloed: bool
    journal: str
    words: StoredWords | None = None
    clips: Annotated[tuple[StoredClip, ...], Field(max_length=MOST_CLIPS)] = ()


Layers = Annotated[tuple[StoredLayer, ...], Field(max_length=MOST_LAYERS)]


class StoredSource(Table):
    """What clips play. Many may share one."""

    layers: Layers
    length: Length


class StoredSound(Table):
    name: str
    length: Length
    skip: Ticks


def _to_version_2(take: dict[str, Any]) -> dict[str, Any]:
    """Version 1 has samples of every channel, and lists the ticks of the keys that some were drawn through."""

    def upgraded(number: int, layer: dict[str, Any]) -> dict[str, Any]:
        curves = [
            {"channel": name, "kind": "samples", "count": layer["length"], "drawn_through": layer["keys"].get(name)}
            for name in layer["channels"]
        ]
        kept = {name: value for name, value in layer.items() if name not in ("channels", "keys")}
        return kept | {"member": f"layers/{number}.f32", "curves": curves}

    return take | {"layers": [upgraded(*each) for each in enumerate(take["layers"])]}


class StoredTake(Versioned):
    upgraders: ClassVar[tuple[Upgrader, ...]] = (_to_version_2,)

    version: int = 2
    tick_rate: Literal[120] = 120
    recipe: StoredRecipe
    layers: Layers
    sources: tuple[StoredSource, ...] = ()
    sound: StoredSound | None
    markers: tuple[tuple[Ticks, str], ...]
    starred: bool
    transcript: str = ""
    reference: StoredReference | None = None
    rig: Annotated[str, Field(pattern=r"^[^\x00]*$")] | None = None
    rate: str | None = None
    first_frame: Annotated[int, Field(ge=0, le=MOST_FIRST_FRAME)] = 0
    export: ExportSettings | None = None

    @property
    def every_layer(self) -> list[StoredLayer]:
        return [*self.layers, *(layer for source in self.sources for layer in source.layers)]
