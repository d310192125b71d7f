"""A partner that follows a simple rule: what the lead felt a moment ago, through a table."""

from collections import deque
from typing import Annotated

import numpy as np

from emoticon_app.channels.names import EMOTIONS, Floats
from emoticon_app.channels.ticks import TICK_RATE, to_ticks
from emoticon_app.facs.pose import among
from emoticon_app.files import asset
from emoticon_app.tables import Share, Versioned, read_table

Emotion = Annotated[str, among(EMOTIONS)]
Rule = dict[Emotion, dict[Emotion, Share]]  # the lead's emotion, to the partner's
_EASE = 1 - np.exp(-1 / (0.25 * TICK_RATE), dtype=np.float32)


class RuleTable(Versioned):
    rules: dict[str, Rule]


def load_rules() -> dict[str, Rule]:
    return read_table(RuleTable, asset("reactions.toml")).rules


class RuleReaction:
    def __init__(self, rule: Rule, delay: float) -> None:
        self._gains = np.array(
            [[rule.get(felt, {}).get(made, 0) for made in EMOTIONS] for felt in EMOTIONS], np.float32
        )
        self._shown: Floats = np.zeros(len(EMOTIONS), np.float32)
        self._seen = deque([self._shown] * (to_ticks(delay) + 1), maxlen=to_ticks(delay) + 1)

    def advance(self, lead: Floats) -> Floats:
        self._seen.append(lead)
        self._shown = self._shown + (np.minimum(self._seen[0] @ self._gains, 1) - self._shown) * _EASE
        return np.asarray(self._shown, np.float32)
