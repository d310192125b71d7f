"""A character made ready to be drawn. This is the slow part of showing one, and it may run on any thread."""

from dataclasses import dataclass

from emoticon_app.formats.rigs.character import Character, open_character
from emoticon_app.render.morph import Morpher
from emoticon_app.rig.anatomy.face import EYES, centres
from emoticon_app.rig.mapping import OwnMapping


@dataclass(frozen=True)
class Actor:
    character: Character
    morpher: Morpher

    def mapped(self, own: OwnMapping) -> "Actor":
        character = self.character.mapped(own)
        if character.rig.eyes is None and centres(character.rig, character.mapping, EYES) is not None:
            character = character.surveyed(own)  # its first blink says where its eyes are, and so its neck
        return Actor(character, self.morpher if character.rig is self.character.rig else Morpher(character.rig))


def open_actor(name_or_path: str | None = None) -> Actor:
    character = open_character(name_or_path)
    return Actor(character, Morpher(character.rig))
