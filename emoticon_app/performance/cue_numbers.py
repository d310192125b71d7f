"""A number for a cue that is put between others. The others keep theirs, since scripts and people call them."""

import re
from collections.abc import Sequence
from decimal import Decimal

from emoticon_app.performance.cues import Cue

_DECIMAL = re.compile(r"[0-9]{1,5}(\.[0-9]+)?")
_STEPS = [Decimal(lead).scaleb(-places) for places in range(1, 7) for lead in (5, 1)]


def number_at(cues: Sequence[Cue], place: int) -> str:
    """The next whole number if there is room, and otherwise the shortest one between its neighbours."""
    labels = [cue.number or str(position) for position, cue in enumerate(cues, 1)]
    numbers = [Decimal(label) if _DECIMAL.fullmatch(label) else None for label in labels]
    before = next((each for each in reversed(numbers[:place]) if each is not None), Decimal(0))
    limit = min((each for each in numbers if each is not None and each > before), default=None)
    for step in (Decimal(1), *_STEPS):
        if limit is None or (before // step + 1) * step < limit:
            return f"{((before // step + 1) * step).normalize():f}"
    return str(int(max(filter(None, numbers))) + 1)
