"""Trains the network on duets by back-propagation through time, and tests it on stretches that it never saw."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from emoticon_app.channels.names import Floats
from emoticon_app.errors import EmoticonError
from emoticon_app.partner.network import HIDDEN, HIDDEN_SECONDS, INPUT_SECONDS, SHAPES, UNITS_A_MEMORY, Network, leak

RATE = 10  # samples a second
LEAST_SECONDS, MOST_HOURS = 60, 4
_ROUNDS, _CHECK_EVERY = 750, 15
_LONGEST_STRETCH, _LONGEST_MIRROR = 20 * RATE, 6 * RATE
# Of every seven stretches, one tests the result and one decides when to stop.
_TESTS, _STOPS, _CYCLE = 3, 6, 7
_SPARSENESS = 1.2e-4
_CLEAR_WIN = 0.9
_MEMORIES = [(slice(at * UNITS_A_MEMORY, (at + 1) * UNITS_A_MEMORY), each) for at, each in enumerate(HIDDEN_SECONDS)]

Duet = tuple[Floats, Floats]  # the lead's and the partner's (sample, emotion)


@dataclass(frozen=True)
class Verdict:
    """Root-mean-square errors on the held-out stretches."""

    error: float
    error_of_mean: float
    error_of_mirror: float
    seconds: float

    @property
    def learned(self) -> bool:
        return self.error < _CLEAR_WIN * min(self.error_of_mean, self.error_of_mirror)

    def __str__(self) -> str:
        errors = (
            f"Held-out error {self.error:.3f}; the mean pose has {self.error_of_mean:.3f}, "
            f"and the best delayed mirror {self.error_of_mirror:.3f}."
        )
        if self.learned:
            return f"It learned from {self.seconds / 60:.1f} minutes. {errors}"
        if self.error_of_mirror < _CLEAR_WIN * self.error_of_mean:
            return f"It learned nothing that the mirror rule does not do. {errors}"
        return f"It learned nothing: record more duets, in which the partner answers the lead. {errors}"


def learn(duets: Sequence[Duet], progress: Callable[[float], None] = lambda _: None) -> tuple[Network, Verdict]:
    lengths = [len(lead) for lead, _ in duets]
    if not LEAST_SECONDS <= (seconds := sum(lengths) / RATE) <= MOST_HOURS * 3600:
        amount = "too little" if seconds < LEAST_SECONDS else "too much"
        raise EmoticonError(
            f"{amount} material: {seconds:.0f} s of duet; it needs from {LEAST_SECONDS} s to {MOST_HOURS} hours"
        )
    partner, cuts = np.concatenate([each for _, each in duets]), np.cumsum(lengths)[:-1]
    stretch = np.arange(len(partner)) // min(len(partner) // (2 * _CYCLE), _LONGEST_STRETCH) % _CYCLE
    tests, stops = stretch == _TESTS, stretch == _STOPS
    lead = np.concatenate([each for each, _ in duets])
    seen = np.vstack([_remembered(lead.T, each, cuts) for each in INPUT_SECONDS])
    network, made = _trained(seen, partner.T.copy(), ~(tests | stops), stops, cuts, progress)
    mean = partner[~tests].mean(axis=0)
    error, of_mean, of_mirror = (
        _error(each, partner, tests)
        for each in (made.T.clip(0, 1), np.broadcast_to(mean, partner.shape), _mirror(duets, partner, ~tests))
    )
    return network, Verdict(error, of_mean, of_mirror, seconds)


def _error(made: Floats, partner: Floats, where: NDArray[np.bool_]) -> float:
    return float(np.sqrt(np.square(made - partner)[where].mean()))


def _mirror(duets: Sequence[Duet], partner: Floats, known: NDArray[np.bool_]) -> Floats:
    """The lead, at the delay and the strength that fit best."""
    best: tuple[float, Floats] | None = None
    for delay in range(_LONGEST_MIRROR + 1):
        late = np.concatenate([np.pad(lead, ((delay, 0), (0, 0)))[: len(lead)] for lead, _ in duets])
        made = (late * (late * partner)[known].sum() / max(np.square(late[known]).sum(), 1e-9)).clip(0, 1)
        if best is None or _error(made, partner, known) < best[0]:
            best = _error(made, partner, known), made
    assert best
    return best[1]


def _remembered(rows: Floats, seconds: float, cuts: NDArray[np.intp], *, backwards: bool = False) -> Floats:
    """(unit, sample) through a leaky memory, which starts empty in each take. Backwards, it carries gradients."""
    from scipy.signal import lfilter  # slow to import

    share, step = leak(seconds, RATE), -1 if backwards else 1
    poles = np.array([share], np.float32), np.array([1, share - 1], np.float32)
    # The tiny offset keeps an emptying memory out of subnormal numbers, which are many times slower.
    return np.hstack(
        [lfilter(*poles, take[:, ::step] + np.float32(1e-20))[:, ::step] for take in np.split(rows, cuts, axis=1)]
    )


def _trained(
    seen: Floats,
    wanted: Floats,
    trains: NDArray[np.bool_],
    stops: NDArray[np.bool_],
    cuts: NDArray[np.intp],
    progress: Callable[[float], None],
) -> tuple[Network, Floats]:
    """Adam on the whole material at once. Returns the network that did best on `stops`, and what it makes."""
    random = np.random.default_rng(0)
    spreads = {"into": 0.25, "thresholds": 0.8, "out_of": 0.0, "resting": 0.0}
    weights = [random.normal(0, spreads[name], shape).astype(np.float32) for name, shape in SHAPES.items()]
    into, thresholds, out_of, resting = weights
    resting += wanted[:, trains].mean(axis=1)
    means, squares = [np.zeros_like(each) for each in weights], [np.zeros_like(each) for each in weights]
    best: tuple[float, Network, Floats] | None = None
    scale = trains.astype(np.float32) / trains.sum(dtype=np.float32)
    active, drive = np.empty((2, HIDDEN, len(trains)), np.float32)
    for done in range(_ROUNDS):
        np.matmul(into.T, seen, out=active)
        active += thresholds[:, None]
        active, calm = np.tanh(active, out=active), np.tanh(thresholds)
        # Memories are linear, so it is the same, and cheaper, to read the units out first and remember that.
        made = resting[:, None] + sum(
            _remembered(out_of[units].T @ active[units] - (calm[units] @ out_of[units])[:, None], seconds, cuts)
            for units, seconds in _MEMORIES
        )
        if done % _CHECK_EVERY == 0:
            progress(done / _ROUNDS)
            error = _error(made.T.clip(0, 1), wanted.T, stops)
            if best is None or error < best[0]:
                best = error, Network(*(each.copy() for each in weights)), made
        # Below 0 or above 1 is no mistake where the partner is at that end, since the output is clipped.
        miss = np.where(((made < 0) & (wanted <= 0)) | ((made > 1) & (wanted >= 1)), 0, made - wanted) * scale
        slopes = [np.empty_like(each) for each in weights[:3]] + [miss.sum(axis=1)]
        for units, seconds in _MEMORIES:
            back = _remembered(miss, seconds, cuts, backwards=True)
            total = back.sum(axis=1)
            drive[units] = (out_of[units] @ back) * (1 - np.square(active[units]))
            slopes[1][units] = drive[units].sum(axis=1) - (out_of[units] @ total) * (1 - np.square(calm[units]))
            slopes[2][units] = active[units] @ back.T - np.outer(calm[units], total)
        slopes[0] = seen @ drive.T
        pace = 0.04 * min((done + 1) / 20, 1, 0.05 + 2 * (1 - done / _ROUNDS))
        for weight, slope, mean, square in zip(weights, slopes, means, squares, strict=True):
            pulled = slope + _SPARSENESS * np.sign(weight) * (weight.ndim == 2)
            mean += 0.1 * (pulled - mean)
            square += 0.01 * (pulled * pulled - square)
            weight -= (
                np.float32(pace * (0.2 if weight is out_of or weight is resting else 1))
                * mean
                / (np.sqrt(square / (1 - 0.99 ** (done + 1))) + 1e-8)
            )
    assert best
    return best[1:]
