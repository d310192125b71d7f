"""The one line that says when a rig can show little, why, and where to mend it."""

import logging
from pathlib import Path

from emoticon_app.facs.recipe import default_recipe
from emoticon_app.formats.rigs.character import Character, open_character
from emoticon_app.rig.report import open_guesses, shortcomings

log = logging.getLogger(__name__)


def guesses_of(character: Character) -> list[str]:
    return open_guesses(character.mapping, character.guessed, character.own)


def warning_of(character: Character) -> str:
    """Empty for a well-mapped rig."""
    found = shortcomings(character.rig, character.mapping, default_recipe().table, guesses_of(character))
    return f"{Path(character.source).name}: {'; '.join(found)}." if found else ""


def warn_about(character: Character) -> None:
    if warning := warning_of(character):
        log.warning("%s To map it, open it in the window and choose Panels > Rig", warning)


def open_with_warning(name_or_path: str | None = None) -> Character:
    warn_about(character := open_character(name_or_path))
    return character
