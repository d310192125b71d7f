"""Shots, lighting moods, backdrops and the blackout: what is saved of them, and where they stand."""
