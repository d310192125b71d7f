"""Each word's own face, and the tears, blush and shoulders that feelings bring."""

from typing import Annotated, Self, get_args

import numpy as np
from numpy.typing import NDArray
from pydantic import AfterValidator, Field

from emoticon_app.channels.names import EMOTIONS, SIGNS, UNITS, Floats
from emoticon_app.easing import clamped, smoothstep
from emoticon_app.emotion.circumplex import FEELINGS
from emoticon_app.emotion.plutchik import DYADS, INTENSITY_NAMES, LEVELS
from emoticon_app.facs.expressions import ExpressionTable, Form, PostureName
from emoticon_app.facs.pose import among, sided_units
from emoticon_app.files import bundled, settings_folder
from emoticon_app.tables import Share, Table, Versioned, read_table

# Each mild and intense word's emotion and level.
_LEVEL_WORDS = {
    word: (emotion, level)
    for emotion, words in INTENSITY_NAMES.items()
    for word, level in zip(words, LEVELS, strict=True)
    if level != "basic"
}
DISPLAYED_WORDS = (*_LEVEL_WORDS, *DYADS)
_POSTURE = get_args(PostureName)


def _not_basic(word: str) -> str:
    if word in EMOTIONS:
        raise ValueError(f"{word} has its face in expressions.toml")
    return word


Word = Annotated[str, AfterValidator(_not_basic), among(DISPLAYED_WORDS)]
Swing = Annotated[float, Field(ge=-1, le=1)]


class Signs(Table):
    tears: Share = 0
    blush: Swing = 0  # below 0, pallor
    shoulders: Swing = 0

    def row(self) -> list[float]:
        return [getattr(self, sign) for sign in SIGNS]


class Display(Table):
    units: Form
    posture: dict[Annotated[str, among(_POSTURE)], Annotated[float, Field(ge=-45, le=45)]] = Field(default_factory=dict)
    signs: Signs = Signs()

    def row(self) -> Floats:
        """Units, posture in radians and signs, end to end."""
        posture = np.radians([self.posture.get(name, 0) for name in _POSTURE])
        return np.concatenate([sided_units(self.units).ravel(), posture, self.signs.row()], dtype=np.float32)


class DisplayTable(Versioned):
    """A word that it leaves out shows as the plain sum."""

    signs_from: Annotated[float, Field(ge=0, le=0.95)] = 0.7
    signs: dict[Annotated[str, among(FEELINGS)], Signs] = Field(default_factory=dict)
    words: dict[Word, Display] = Field(default_factory=dict)

    def without_signs(self) -> Self:
        """For a take from before feelings brought any."""
        words = {word: display.model_copy(update={"signs": Signs()}) for word, display in self.words.items()}
        return self.model_copy(update={"signs": {}, "words": words})


def load_displays(*characters: ExpressionTable) -> DisplayTable:
    """The bundled displays under the user's own. A form that a character has changed takes its word's place."""
    table = read_table(DisplayTable, bundled("assets/displays.toml"))
    changed = _changed_words(characters)
    words = {word: display for word, display in table.words.items() if word not in changed}
    path = settings_folder() / "displays.toml"
    own = read_table(DisplayTable, path) if path.exists() else DisplayTable()
    signs_from = (own if "signs_from" in own.model_fields_set else table).signs_from
    return DisplayTable(signs_from=signs_from, signs=table.signs | own.signs, words=words | own.words)


def _changed_words(characters: tuple[ExpressionTable, ...]) -> set[str]:
    usual = read_table(ExpressionTable, bundled("assets/expressions.toml"))
    return {
        word
        for table in characters
        for feeling, expression in table.feelings.items()
        for word, (emotion, level) in _LEVEL_WORDS.items()
        if emotion == feeling and getattr(expression, level) != getattr(usual.feelings[feeling], level)
    }


def _eased(stops: list[float], values: list[float]) -> NDArray[np.float64]:
    """A curve over `_ALONG` that comes to rest at each stop."""
    before, through = np.divmod(np.interp(_ALONG, stops, range(len(stops))), 1)
    return np.asarray(np.interp(before + smoothstep(through), range(len(stops)), values))


_ALONG = np.linspace(0, 1, 121)
_MILD, _BASIC, _INTENSE = LEVELS.values()
# By an emotion's share of the lead. Half way is where `name_mix` begins to name the dyad.
_PAIRED = _eased([0.1, 0.9], [0, 1])
# By the lead's level: the mild display gives way to the table's basic form, and that to the intense display.
_ALONE = _eased([_MILD, _BASIC, _INTENSE], [1, 0, 1])
# A dyad goes this much past its display when both emotions are full.
_BEYOND = 0.15
# A variant moves the units that the display uses, and brings in little of others: anger's teeth would undo pride.
_VARIED_LEAST, _VARIED_SLOPE = 0.3, 3
_UNITS_END = 2 * len(UNITS)
_POSTURE_END = _UNITS_END + len(_POSTURE)
_LOWEST = np.repeat(np.array([0, -1], np.float32), [_UNITS_END, len(_POSTURE) + len(SIGNS)])
_HIGHEST = np.ones_like(_LOWEST)
_SINGLE_GAIN = np.minimum(_ALONG / _MILD, 1)
_DYAD_GAIN = np.interp(_ALONG, [0, _BASIC, 1], [0, 1, 1 + _BEYOND])


class Displays:
    """A display table as arrays."""

    def __init__(self, table: DisplayTable) -> None:
        self._signs_from = np.full(len(FEELINGS), table.signs_from, np.float32)
        at_full = np.array([table.signs.get(feeling, Signs()).row() for feeling in FEELINGS], np.float32)
        self._sign_slopes = at_full / (1 - self._signs_from[:, None])
        # After each face comes a 1 if the table has it, and for a dyad a 1 in any case, to total the pairs' weights.
        count, width = len(FEELINGS), len(_LOWEST)
        self._singles = np.zeros((count, 2, width + 1), np.float32)
        dyads = np.zeros((count, count, width + 2), np.float32)
        dyads[..., -1] = 1 - np.eye(count)
        for word, display in table.words.items():
            if word in DYADS:
                first, second = map(EMOTIONS.index, DYADS[word])
                dyads[[first, second], [second, first], :-1] = [*display.row(), 1]
            else:
                emotion, level = _LEVEL_WORDS[word]
                self._singles[EMOTIONS.index(emotion), int(level == "intense")] = [*display.row(), 1]
        self._dyads = dyads.reshape(count * count, -1)

    def signs(self, feelings: Floats) -> Floats:
        """(..., feeling) to (..., sign). They stay within 1, so that a hand can always take them away."""
        signs: Floats = (np.maximum(feelings, self._signs_from) - self._signs_from).dot(self._sign_slopes)
        if np.count_nonzero(signs):
            signs = clamped(signs, _LOWEST[_POSTURE_END:], _HIGHEST[_POSTURE_END:])
        return signs

    def fused(
        self,
        feelings: Floats,
        fuse: Floats,
        units: Floats,
        posture: Floats,
        signs: Floats,
        unvaried: Floats | None = None,
    ) -> tuple[Floats, Floats, Floats]:
        """The plain sum's units, posture and signs, moved towards the word's own.

        `unvaried` is what the units would be without their variants, if they wear any.
        """
        shown, kept = self._shown(feelings, fuse)
        flat = (*units.shape[:-2], _UNITS_END)
        if unvaried is not None:
            own, share = shown[..., :_UNITS_END], 1 - kept
            reach = np.minimum(_VARIED_LEAST * share + _VARIED_SLOPE * own, share)
            own += reach * (units - unvaried).reshape(flat)
        shown += kept * np.concatenate([units.reshape(flat), posture, signs], axis=-1)
        shown = clamped(shown, _LOWEST, _HIGHEST)
        units = shown[..., :_UNITS_END].reshape(units.shape)
        return units, shown[..., _UNITS_END:_POSTURE_END], shown[..., _POSTURE_END:]

    def _shown(self, feelings: Floats, fuse: Floats) -> tuple[Floats, Floats]:
        """What the words give, and the share that they leave to the plain sum."""
        # One row is worked as scalars, which cost a tenth of what arrays do.
        shape = fuse.shape
        feelings, fuse = feelings.reshape(-1, len(FEELINGS)).squeeze(), fuse.ravel().squeeze()[()]
        ranked = np.sort(feelings).T.astype(np.float64)
        first, second = ranked[-1] + 1e-9, ranked[-2]
        paired = np.interp(second / first, _ALONG, _PAIRED)

        # The lead's own word is gone before another emotion can take the lead.
        single = self._singles[feelings.argmax(axis=-1), np.intp(first > _BASIC)].T
        alone = fuse * (1 - paired) * np.interp(first, _ALONG, _ALONE)

        # Every pair counts by how near both are to the lead, so three emotions show the mean of their three dyads.
        near = np.interp(feelings.T / first, _ALONG, _PAIRED).T.astype(np.float32)
        dyad = (near[..., None] * near[..., None, :]).reshape(*near.shape[:-1], -1).dot(self._dyads).T
        gain = np.interp((first + second) / 2, _ALONG, _DYAD_GAIN)
        # A faint dyad needs less `fuse`. Otherwise the sum would show through when both fade in or out together.
        together = fuse / np.maximum(np.minimum(gain, 1), fuse + 1e-9) * paired / (dyad[-1] + 1e-9)

        shown = single[:-1] * np.float32(alone * np.interp(first, _ALONG, _SINGLE_GAIN))
        shown += dyad[:-2] * np.float32(together * gain)
        kept = np.asarray(1 - alone * single[-1] - together * dyad[-2], np.float32)
        return shown.T.reshape(*shape, len(_LOWEST)), kept.reshape(*shape, 1)
