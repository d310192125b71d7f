"""Gestures: keyed clips that are a little different each time, and take the colour of what the face feels."""
