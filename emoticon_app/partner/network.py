"""The learned partner: a small recurrent network whose only loops are leaky memories.

The lead's emotions fill memories of several lengths; a hidden layer reads them; each hidden unit has a memory of its
own; the partner's emotions are read from those. A memory only ever moves towards its input, so the network cannot
oscillate or run away, and it behaves the same at any tick rate.
"""

from dataclasses import dataclass

import numpy as np

from emoticon_app.channels.names import EMOTIONS, Floats
from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.easing import clamped

INPUT_SECONDS = (0.05, 0.3, 0.8, 2.0, 5.0, 12.0)
HIDDEN_SECONDS = (0.15, 0.5, 1.5, 4.0, 10.0)
UNITS_A_MEMORY = 12
INPUTS, HIDDEN = len(INPUT_SECONDS) * len(EMOTIONS), len(HIDDEN_SECONDS) * UNITS_A_MEMORY


@dataclass(frozen=True, eq=False)
class Network:
    into: Floats  # (input, hidden)
    thresholds: Floats  # (hidden)
    out_of: Floats  # (hidden, emotion)
    resting: Floats  # (emotion)


SHAPES = {
    "into": (INPUTS, HIDDEN),
    "thresholds": (HIDDEN,),
    "out_of": (HIDDEN, len(EMOTIONS)),
    "resting": (len(EMOTIONS),),
}


def leak(seconds: float | tuple[float, ...], rate: float) -> Floats:
    return np.asarray(1 - np.exp(-1 / (np.array(seconds) * rate)), np.float32)


class NetworkReaction:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._seen = np.zeros((len(INPUT_SECONDS), len(EMOTIONS)), np.float32)
        self._calm = np.tanh(network.thresholds)
        self._hidden = np.zeros(HIDDEN, np.float32)
        self._seen_leak = leak(INPUT_SECONDS, TICK_RATE)[:, None]
        self._hidden_leak = np.repeat(leak(HIDDEN_SECONDS, TICK_RATE), UNITS_A_MEMORY)

    def advance(self, lead: Floats) -> Floats:
        network = self._network
        self._seen += (lead - self._seen) * self._seen_leak
        change = np.tanh(self._seen.ravel() @ network.into + network.thresholds) - self._calm
        self._hidden += (change - self._hidden) * self._hidden_leak
        return clamped(self._hidden @ network.out_of + network.resting, 0, 1)
