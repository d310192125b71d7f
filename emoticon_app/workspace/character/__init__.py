"""Tuning the character that the controls are on: its expressions, mapping, variety and reactions."""
