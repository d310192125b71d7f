"""The running instrument: engine, devices and clock. The window runs it in a child process, `live` in its own."""

from collections.abc import Callable, Iterable

import numpy as np

from emoticon_app.channels.events import Event
from emoticon_app.live.clock import paced
from emoticon_app.live.devices import Devices
from emoticon_app.live.engine import Engine
from emoticon_app.live.journals import JournalWriter
from emoticon_app.live.messages import Command, DevicesChanged, LoadTake, Notify, Quit, UseRecipe
from emoticon_app.live.setup import Setup
from emoticon_app.live.snapshot import Snapshot
from emoticon_app.takes.take import Layer

_STATUS_TICKS = 12


def run(
    setup: Setup, inbox: Callable[[], Iterable[Event | Command]], notify: Notify, show: Callable[[Snapshot], None]
) -> None:
    """Until `inbox` says `Quit`. The first notice, `DevicesChanged`, means that the devices are open."""
    # The journals close before the ports do, in case a driver hangs.
    with Devices(setup.profiles) as devices, JournalWriter(notify) as journals:
        engine, reported, mapped = Engine(setup.recipe, journals, notify), None, None
        try:
            for tick, now in enumerate(paced()):
                events = devices.poll(now)
                if tick % _STATUS_TICKS == 0 and (statuses := devices.statuses()) != reported:
                    notify(DevicesChanged(reported := statuses))
                for message in inbox():
                    match message:
                        case Quit():
                            return
                        case LoadTake(curves, channels):
                            engine.load(Layer(channels, np.load(curves, mmap_mode="r")) if curves else None)
                            if mapped:
                                mapped.unlink(missing_ok=True)
                            mapped = curves
                        case UseRecipe(recipe):
                            engine.use_recipe(recipe)
                        case _:
                            events.append(message)
                show(engine.tick(events))
        finally:
            engine.stop()
