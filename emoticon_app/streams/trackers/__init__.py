"""Faces that arrive from phones and other programs."""
