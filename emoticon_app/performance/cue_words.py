"""What a cue does, in plain words; and a mix as text that can be typed."""

import re
from collections.abc import Mapping
from pathlib import Path

from emoticon_app.channels.durations import seconds_in_words
from emoticon_app.channels.table import check_channel, is_channel
from emoticon_app.emotion.plutchik import WORDS
from emoticon_app.errors import EmoticonError
from emoticon_app.performance.cues import STARTING_CHARACTER, Cue

_PART = re.compile(r"[\s,;]*(.+?)(?:\s*[=:]\s*|\s+)([-+]?(?:[0-9]+(?:[.,][0-9]+)?|\.[0-9]+))\s*(%?)\s*(?:[,;]|$)")
_MOST_TYPED = 20_000


def summary_of(cue: Cue, staging: str = "") -> str:
    words = [*_what_plays(cue), *_what_is_set(cue), *[staging] * bool(staging)]
    return " · ".join(words) or "Nothing"


def title_of(cue: Cue) -> str:
    return " ".join(filter(None, ("Cue", cue.number, cue.name and f"({cue.name})")))


def character_title(source: str) -> str:
    if source == STARTING_CHARACTER:
        return "the starting character"
    return Path(source).stem if Path(source).is_absolute() else source.capitalize()


def mix_in_words(mix: Mapping[str, float]) -> str:
    return ", ".join(f"{name} {round(100 * value, 1):g}%" for name, value in mix.items())


def parse_mix(text: str) -> dict[str, float]:
    """Such as `joy 80%, gaze.x -0.3`. A word of the flower's stands for its channels."""
    mix, text = {}, text.strip(" ,;")
    while text:
        if len(text) > _MOST_TYPED or not (part := _PART.match(text)):
            raise EmoticonError(f"{text.strip()[:40]!r} needs a channel and its level, such as joy 80%")
        level = float(part[2].replace(",", ".")) / (100 if part[3] else 1)
        if 1 < abs(level) <= 100 and not part[3]:
            raise EmoticonError(f"a level goes up to 1, or 100%: did you mean {part[1]} {part[2]}%?")
        word = None if is_channel(part[1].lower()) else WORDS.get(part[1].lower())
        for channel, full in (word or {check_channel(part[1]): 1}).items():
            mix[channel] = full if word and channel == "fuse" else round(full * level, 6)
        text = text[part.end() :]
    return mix


def _what_plays(cue: Cue) -> list[str]:
    words = (
        cue.stops and "Stop takes and sounds",
        cue.character and f"Change to {character_title(cue.character)}",
        cue.take and f"Play {Path(cue.take).stem}",
        cue.sound and f"Sound {Path(cue.sound).stem}",
        cue.gesture and f"Gesture {cue.gesture}",
    )
    return [each for each in words if each]


def _what_is_set(cue: Cue) -> list[str]:
    if cue.sets == "named" and not cue.mix:
        return []
    strongest = dict(sorted(cue.mix.items(), key=lambda item: -abs(item[1])))
    levels = ", ".join(f"{name} {value:.0%}" for name, value in strongest.items()) or "neutral"
    scope = {"all": "Whole face", "face": "Face", "named": "Only"}[cue.sets]
    return [f"{scope} {levels}" + (f" in {seconds_in_words(cue.fade)}" if cue.fade else "")]
