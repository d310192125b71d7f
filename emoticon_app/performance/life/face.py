"""The held face: a feeling that ebbs and is refreshed, the small beats that go with it, and restless muscles."""

import numpy as np

from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.performance.life.chance import STEP_SECONDS, Chance, Urge
from emoticon_app.performance.life.manners import Beat, Manner, Manners
from emoticon_app.performance.life.score import HELD_PARTS, Score, ease, flick, there_and_back

# The brows start, and the rest follows by these seconds.
_OVERLAP = {"lids": 0.03, "nose": 0.03, "lower": 0.06, "lips": 0.06, "corners": 0.06, "chin": 0.06, "shoulders": 0.08}
_EITHER_WAY = ("gaze.x", "yaw", "roll", "skew")
_ACCENTED = ("brow.inner", "brow.outer", "yaw", "pitch", "roll", "breath")  # what the voice's accents move
_FADING = 0.55  # the last of a beat's repeats, against the first
# The muscles that twitch together, and by how much of `twitch`.
_TWITCHES = (
    {"brow.inner": 1.0, "brow.outer": 1.0},
    {"brow.inner": 0.7, "brow.outer": 0.9, "upper": 1.0},
    {"lower": 1.4},
    {"corners": 0.7, "lower": 0.5},
    {"lips": 0.8, "chin": -0.4},
    {"lids": 1.0, "upper": 0.6},
)
# Those that drift slowly underneath, and about which multiple of `twitch`: a face at rest keeps a little tone.
_DRIFTS = ((("brow.inner", "brow.outer"), 1.0), (("lips",), -1.2), (("corners",), 0.0))
_DRIFT_SIZE = 1.25
_TWITCH_RATE, _DRIFT_RATE, _SKEW_RATE = 330, 130, 14  # a minute
_SIDEDNESS, _SKEW = (0.015, 0.035), 0.018
_EBB = 0.55  # the share of `swell` that lies below the level that is played


class HeldFace:
    def __init__(self, chance: Chance, score: Score) -> None:
        self._chance, self._score = chance, score
        self._refreshes, self._beats, self._skews = Urge(chance, 0.45), Urge(chance), Urge(chance)
        self._twitches, self._drifts = Urge(chance), Urge(chance, 0.3)
        self._pulls, self._tones = [0.0] * len(_TWITCHES), [0.0] * len(_DRIFTS)
        self._seconds, self._busy_until = 0.0, dict[int, float]()
        self._low = self._skew = self._skews.left = 0.0
        self._sidedness = chance.side() * chance.uniform(*_SIDEDNESS)  # a face keeps its stronger side

    def step(self, manners: Manners, manner: Manner, stir: float, *, accented: bool) -> None:
        chance, habits = self._chance, manner.habits
        self._seconds += STEP_SECONDS
        if self._refreshes.comes(habits.refreshes * (0.5 + 0.5 * stir)):
            self._refresh(manner)
        if self._beats.comes(manner.beat_rate * stir):
            beats = manners.beats(manner)
            ((beat, _, level),) = chance.choices(beats, [rate for _, rate, _ in beats])
            if self._seconds >= self._busy_until.get(id(beat), 0):
                self._beat(beat, min(0.4 + level, 1), accented=accented)
        if self._twitches.comes(_TWITCH_RATE):
            muscle = chance.randrange(len(_TWITCHES))
            by = chance.around(habits.twitch * (0.7 + 0.3 * stir)) - 0.7 * self._pulls[muscle]
            self._pulls[muscle] += by
            stroke = flick(chance.about(1.6 * manner.refresh_seconds, 0.5))
            for part, share in _TWITCHES[muscle].items():
                self._score.add(part, share * by, stroke)
        if self._drifts.comes(_DRIFT_RATE):
            stroke = ease(chance.about(0.7))
            for muscle, (parts, tone) in enumerate(_DRIFTS):
                by = chance.around(_DRIFT_SIZE * habits.twitch) + 0.7 * (tone * habits.twitch - self._tones[muscle])
                self._tones[muscle] += by
                for part in parts:
                    self._score.add(part, by, stroke)
        if self._skews.comes(_SKEW_RATE):
            before, self._skew = self._skew, self._sidedness + chance.around(_SKEW)
            self._score.add("skew", self._skew - before, ease(chance.about(1.0)))

    def _refresh(self, manner: Manner) -> None:
        """Quickly back up to its peak, from which it sinks again."""
        chance, score, habits = self._chance, self._score, manner.habits
        lasting = 60 / max(habits.refreshes, 10)
        rise, fall = chance.about(manner.refresh_seconds), chance.about(0.7 * lasting, 0.3)
        stroke = there_and_back(rise, chance.about(0.1 * lasting, 0.6), fall)
        before, self._low = self._low, -_EBB * chance.about(habits.swell, 0.2)
        for part in ("upper", "lower"):
            peak, delay = (1 - _EBB) * chance.about(habits.swell, 0.4), _OVERLAP.get(part, 0)
            score.add(part, max(peak - score.now(part), 0), stroke, delay)
            score.add(part, self._low - before, ease(fall), delay + rise)
        # One side gets there a moment before the other.
        score.add("skew", chance.around(_SKEW), there_and_back(rise / 2, 0, rise), _OVERLAP["lower"])

    def _beat(self, beat: Beat, strength: float, *, accented: bool) -> None:
        chance, score = self._chance, self._score
        size, side, pace = chance.about(strength, 0.3), chance.side(), chance.about(1, 0.15)
        repeats = chance.randint((beat.repeats + 1) // 2, beat.repeats)
        stroke = np.concatenate(
            [
                _FADING ** (turn / max(repeats - 1, 1))
                * there_and_back(pace * beat.rise, chance.about(beat.stay, 0.5), pace * chance.about(beat.fall, 0.2))
                for turn in range(repeats)
            ]
        )
        self._busy_until[id(beat)] = self._seconds + len(stroke) / TICK_RATE - beat.fall / 2
        for part, amount in beat.moves.items():
            if amount and not (accented and part in _ACCENTED):
                aim = size * chance.about(amount, 0.15) * (side if part in _EITHER_WAY else 1)
                # Of the face, only what is missing, so that beats never pile up into another expression.
                in_full = beat.repeats > 1 or part not in HELD_PARTS
                missing = 1 if in_full else min(max(1 - score.now(part) / aim, 0.25), 1)
                score.add(part, aim * missing, stroke, _OVERLAP.get(part, 0))
