"""The partner and PVL, on generated material."""

import time

from emoticon_app.facs.recipe import default_recipe
from emoticon_app.formats.rigs.names import bundled_people
from emoticon_app.offline.duets import duet_of
from emoticon_app.partner.learning import learn
from emoticon_app.partner.network import NetworkReaction
from tools.performances import duet
from tools.variety_study import OTHER_HEADS, comparison, spreads


def partner(rig: str | None) -> dict[str, float]:
    figures = {}
    for name, related in (("related", True), ("unrelated", False)):
        duets, began = (
            [duet_of(duet(default_recipe(), 300, seed, related=related)) for seed in range(10, 14)],
            time.perf_counter(),
        )
        network, verdict = learn(duets)
        figures[f"{name}_training_s"] = time.perf_counter() - began
        figures |= {f"{name}_{key}": getattr(verdict, key) for key in ("error", "error_of_mean", "error_of_mirror")}
    reaction, began = NetworkReaction(network), time.perf_counter()
    for row in duets[0][0]:
        reaction.advance(row)
    return figures | {"reaction_ms_a_tick": 1000 * (time.perf_counter() - began) / len(duets[0][0])}


def variety(rig: str | None) -> dict[str, float]:
    figures = spreads()
    for name, heads, count in (("other", OTHER_HEADS, 40), ("bundled", bundled_people(), 24)):
        figures |= {f"{name}_{key}": value for key, value in comparison(heads, count).items()}
    return figures
