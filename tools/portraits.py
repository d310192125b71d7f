"""python -m tools.portraits   Draws each bundled character's portrait for the Character menu, beside its rig."""

from emoticon_app.files import bundled
from emoticon_app.formats.rigs.character import open_character
from emoticon_app.formats.rigs.names import bundled_rigs
from emoticon_app.offline.portrait import portrait_of

if __name__ == "__main__":
    for name in bundled_rigs():
        portrait_of(open_character(name)).save(bundled(f"rigs/{name}.webp"), quality=90)
