"""Recognises shapes by how they move the face. The rig must face +Z with Y up, at any scale and position.

SciPy is imported only where it is used: that is slow, and a well-named rig never needs it.
"""

from emoticon_app.rig.guessing.brows import brows_cancel
from emoticon_app.rig.guessing.gaps import guesses_for, with_guesses
from emoticon_app.rig.guessing.naming import guess_names
from emoticon_app.rig.guessing.ranking import likeliest_shapes

__all__ = ["brows_cancel", "guess_names", "guesses_for", "likeliest_shapes", "with_guesses"]
