import pickle
import tracemalloc

import numpy as np

from emoticon_app.channels.names import CHANNELS, REST
from emoticon_app.takes.stretch import joined, stretch_of_rows


def rows_moving(columns, seed=0):
    rows = np.tile(REST, (12, 1))
    rows[:, columns] = np.random.default_rng(seed).uniform(0.1, 0.9, (12, len(columns)))
    return rows


def test_stretches_of_different_channels_join_with_the_others_at_rest():
    parts = [rows_moving(np.random.default_rng(seed).choice(len(CHANNELS), 5 * seed), seed) for seed in range(6)]
    layer = joined([stretch_of_rows(rows) for rows in parts], also=["master"])
    assert "master" in layer.curves
    for name, played, rest in zip(CHANNELS, np.concatenate(parts).T, REST, strict=True):
        assert (layer.curves.get(name, rest) == played).all()


def test_stretches_from_the_engine_weigh_little_more_than_their_values():
    sent = pickle.dumps(stretch_of_rows(rows_moving(range(60))))
    tracemalloc.start()
    arrived = [pickle.loads(sent) for _ in range(200)]
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 1.5 * sum(stretch.values.nbytes for stretch in arrived)
