"""Says where the time went between two ticks that came far apart."""

import json
import os
import time
from collections.abc import Iterator
from pathlib import Path

from emoticon_app.live.engine import instrument
from emoticon_app.live.engine.clock import Clock

_STALL_MS = 40


def account_for_stalls(ledger: Path) -> None:
    """In the engine's process. Each adds a line of JSON to `ledger`."""

    class AccountedClock(Clock):
        def __iter__(self) -> Iterator[float]:
            scheduling, before = os.open("/proc/thread-self/schedstat", os.O_RDONLY), dict[str, float]()
            for now in super().__iter__():
                totals = {
                    "ms": now,
                    "computing_ms": (own := time.thread_time()),
                    "other_threads_ms": time.process_time() - own,
                    "waiting_for_a_core_ms": int(os.pread(scheduling, 64, 0).split()[1]) / 1e9,
                }
                if before and now - before["ms"] > _STALL_MS / 1000:
                    spent = {key: round(1000 * (totals[key] - then), 1) for key, then in before.items()}
                    with ledger.open("a") as lines:
                        print(json.dumps(spent | {"at": round(now, 2)}), file=lines)
                before = totals
                yield now

    vars(instrument)["Clock"] = AccountedClock


def stalls_in(ledger: Path) -> list[dict[str, float]]:
    return [json.loads(line) for line in ledger.read_text().splitlines()] if ledger.exists() else []
