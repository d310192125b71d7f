"""What an edit of a long take costs."""

import time
import tracemalloc
from contextlib import closing
from dataclasses import replace

import numpy as np

from emoticon_app.facs.recipe import default_recipe
from emoticon_app.live.setup import Setup
from emoticon_app.takes.curves import TICK, Keyed
from emoticon_app.takes.fitting import fitted
from emoticon_app.takes.take import Take
from emoticon_app.workspace.takes.open_take import OpenTake
from emoticon_app.workspace.workspace import Workspace
from tools.performances import fader_performance

_MOVES = 100


def keyed_hour() -> Take:
    take = fader_performance(default_recipe(), 3600)
    (layer,) = take.layers
    curves = {name: fitted(layer.samples(name)) for name in layer.curves}
    # As dense as speech.
    curves["jaw"] = Keyed.through(np.column_stack([ticks := np.arange(0, layer.length, 12), ticks % 36 / 36]))
    return replace(take, layers=(replace(layer, curves=curves),))


def key_edit(rig: str | None) -> dict[str, float]:
    """Moving one key of an hour of eight keyed faders: the edit, its undo step, and handing it to a real engine."""
    curves = (take := keyed_hour()).layers[0].keyed
    figures = {"keys_in_the_take": float(sum(map(len, curves.values())))}
    with closing(Workspace(Setup())) as workspace:
        workspace.takes.add(OpenTake("hour", take))
        while not workspace.engine.devices:
            workspace.poll()
            time.sleep(0.05)

        def move(channel: str, tick: float) -> float:
            workspace.editor.selection.choose_keys({channel: np.array([tick])})
            before, began = workspace.editor.take, time.perf_counter()
            workspace.keys.move(0.25, 0.02)
            spent = time.perf_counter() - began
            assert workspace.editor.take is not before
            time.sleep(0.016)
            return 1000 * spent

        for name, channel in (("key", "joy"), ("dense_key", "jaw")):
            chosen = np.random.default_rng(0).choice(curves[channel].keys[:, TICK], 2 * _MOVES, replace=False).tolist()
            times = [move(channel, tick) for tick in chosen[:_MOVES]]
            tracemalloc.start()
            for tick in chosen[_MOVES:]:
                move(channel, tick)
            held, _ = tracemalloc.get_traced_memory()
            tracemalloc.stop()
            figures |= {
                f"move_{name}_ms": float(np.median(times)),
                f"move_{name}_p95_ms": float(np.quantile(times, 0.95)),
                f"move_{name}_undo_kb": held / _MOVES / 1000,
            }
    return figures
