import numpy as np


def run(engine, script, ticks):
    return np.stack([engine.tick(script.get(tick, [])).channels for tick in range(ticks)])


def load(engine, take, file=None):
    engine.load(take.audible, take.length, take.recipe, file)
