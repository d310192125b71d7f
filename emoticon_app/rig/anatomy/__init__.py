"""Finds a character's front, face, bones and framing from its geometry, with names as further evidence."""
