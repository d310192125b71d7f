"""One tick of the running instrument with everything on."""

import socket
import time
from collections.abc import Iterable

import numpy as np

from emoticon_app.channels.events import Action, MoveFader, PlayGesture
from emoticon_app.channels.names import ARKIT_SHAPES, EMOTIONS
from emoticon_app.channels.ticks import TICK_RATE
from emoticon_app.live.engine.clock import Clock
from emoticon_app.live.engine.instrument import Instrument
from emoticon_app.live.setup import Setup, called_for_by, pools_for
from emoticon_app.live.show import Show
from emoticon_app.partner.settings import Partner
from emoticon_app.streams.network import Outputs
from emoticon_app.tracking.settings import Tracker
from tools import phones

OSC_PORT, PHONE = "47311", ("127.0.0.1", 47312)
EVERYTHING = {
    prefix + name: 0.6 for prefix in ("", "partner.") for name in ("idle", "variety", "fuse", "tears", "blush")
}
PACED_TICKS = 1200


def _tick_times(ticks: Iterable[int], *, tracked: bool) -> list[float]:
    """Recording, both streams, OSC, variety, idle life, displays, a gesture every two seconds, a reacting partner,
    and eight faders moving on every tick."""
    faces = [phones.livelink(dict.fromkeys(ARKIT_SHAPES, level)) for level in np.linspace(0.05, 0.3, 15).tolist()]
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sink:
        sink.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{sink.getsockname()[1]}"
        show = Show(
            partner=Partner(reacts="comfort"),
            outputs=Outputs(livelink=address, vmc=address, osc_in=OSC_PORT),
            tracker=Tracker(livelink_in=str(PHONE[1]) if tracked else None),
        )
        parts = called_for_by(show)
        setup = Setup(**parts, pools=pools_for(show, parts["recipe"]), start=EVERYTHING, seed=0)
        with Instrument(setup, lambda _: None) as instrument:
            instrument.tick(0, [Action("record")])
            times = []
            for number in ticks:
                levels = np.maximum(np.sin(number / 60 + np.arange(8)), 0).tolist()
                moves = [MoveFader(emotion, emotion, level) for emotion, level in zip(EMOTIONS, levels, strict=True)]
                gestures = [PlayGesture("laugh" if number % 480 else "nod")] * (number % 240 == 0)
                if tracked and number % 2:
                    sink.sendto(faces[number % len(faces)], PHONE)
                began = time.perf_counter()
                instrument.tick(number / TICK_RATE, [*moves, *gestures])
                times.append(time.perf_counter() - began)
    return times


def tick(rig: str | None) -> dict[str, float]:
    """Paced as in a show, where each tick finds the caches cold; also with a simulated phone, and in a hot loop."""
    paced, tracked = (
        _tick_times((number for number, _ in zip(range(PACED_TICKS), Clock(), strict=False)), tracked=on)
        for on in (False, True)
    )
    return {
        "tick_share": float(np.mean(paced)) * TICK_RATE,
        "tick_p99_ms": 1000 * float(np.quantile(paced, 0.99)),
        "tick_share_with_tracker": float(np.mean(tracked)) * TICK_RATE,
        "tick_share_in_a_hot_loop": float(np.mean(_tick_times(range(4000), tracked=False))) * TICK_RATE,
    }
