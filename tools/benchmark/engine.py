"""One tick of the running instrument with everything on."""

import socket
import time

import numpy as np

from emoticon_app.channels.events import Action, MoveFader
from emoticon_app.channels.names import EMOTIONS
from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.live.loop import Instrument
from emoticon_app.live.setup import Setup, called_for_by, pools_for
from emoticon_app.live.show import Show
from emoticon_app.partner.settings import Partner
from emoticon_app.streams.network import Outputs

OSC_PORT = "47311"
EVERYTHING = {prefix + name: 0.6 for prefix in ("", "partner.") for name in ("idle", "variety")}


def tick(rig: str | None) -> dict[str, float]:
    """Recording, both streams, OSC, variety, idle life, a reacting partner, and eight faders moving on every tick."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sink:
        sink.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{sink.getsockname()[1]}"
        show = Show(partner=Partner(reacts="comfort"), outputs=Outputs(livelink=address, vmc=address, osc_in=OSC_PORT))
        parts = called_for_by(show)
        setup = Setup(**parts, pools=pools_for(show, parts["recipe"]), start=EVERYTHING, seed=0)
        with Instrument(setup, lambda _: None) as instrument:
            instrument.tick(0, [Action("record")])
            times = []
            for number in range(4000):
                levels = np.maximum(np.sin(number / 60 + np.arange(8)), 0).tolist()
                moves = [MoveFader(emotion, emotion, level) for emotion, level in zip(EMOTIONS, levels, strict=True)]
                began = time.perf_counter()
                instrument.tick(number / TICK_RATE, moves)
                times.append(time.perf_counter() - began)
    return {"tick_share": float(np.mean(times)) * TICK_RATE, "tick_p99_ms": 1000 * float(np.quantile(times, 0.99))}
