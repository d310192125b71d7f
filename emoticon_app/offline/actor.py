"""A character made ready to be drawn. This is the slow part of showing one, and it may run on any thread."""

from dataclasses import dataclass

from emoticon_app.formats.character import Character, open_character
from emoticon_app.render.morph import Morpher
from emoticon_app.rig.mapping import OwnMapping


@dataclass(frozen=True)
class Actor:
    character: Character
    morpher: Morpher

    def mapped(self, own: OwnMapping) -> "Actor":
        return Actor(self.character.mapped(own), self.morpher)


def open_actor(name_or_path: str | None = None) -> Actor:
    character = open_character(name_or_path)
    return Actor(character, Morpher(character.rig))
