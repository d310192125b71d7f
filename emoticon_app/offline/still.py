"""One still face, from words and channel values."""

from collections.abc import Iterable
from pathlib import Path

from emoticon_app.channels.names import check_value
from emoticon_app.emotion.plutchik import WORDS
from emoticon_app.errors import EmoticonError, suggestion
from emoticon_app.formats.pictures import save_picture
from emoticon_app.rig.model import Figure, Rig


def parse_terms(terms: Iterable[str]) -> dict[str, float]:
    """Terms such as `rage` and `joy=0.5`. Of two for one channel, the later wins."""
    values: dict[str, float] = {}
    for term in terms:
        name, equals, text = (part.strip() for part in term.lower().partition("="))
        if not equals:
            if name not in WORDS:
                raise EmoticonError(
                    f"{term!r} is neither CHANNEL=VALUE nor one of Plutchik's words{suggestion(name, WORDS)}"
                )
            values |= WORDS[name]
            continue
        try:
            values[name] = check_value(name, float(text.replace(",", ".")))
        except ValueError:
            raise EmoticonError(f"{term!r} needs a number after the equals sign") from None
    return values


def write_picture(rig: Rig, figure: Figure, size: tuple[int, int], path: Path) -> None:
    from emoticon_app.render.headless import Studio  # `pose --json` works without OpenGL

    with Studio([rig], size) as studio:
        save_picture(studio.picture([figure]), path)
